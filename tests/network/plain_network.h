// Random graphs and data, and a slow, plain way to run them.
#pragma once

#include <algorithm>
#include <vector>

#include "support/plain_transfer.h"
#include "support/support.h"
#include "widrow/network/train.h"

namespace widrow::test {

/// One sample's run through a network, by recursion from the outputs.
class PlainRun {
 public:
  PlainRun(const Network& network, const double* sample)
      : network_(network), sample_(sample), values_(network.layers.size()) {}

  const double* values(Source source) {
    if (source.is_input)
      return sample_ + std::accumulate(network_.inputs.data(),
                                       network_.inputs.data() + source.number, Index{0});
    if (values_[source.number].empty()) compute(source.number);
    return values_[source.number].data();
  }

  /// Whether a net input came so near a kink or a tie that finite differences would cross it.
  bool near_kink = false;

 private:
  void compute(Index number) {
    const Layer& layer = network_.layers[number];
    values_[number].resize(layer.size);
    double* net = values_[number].data();
    if (layer.bias) std::copy_n(layer.bias->values.data(), layer.size, net);
    for (const Connection& connection : network_.connections) {
      if (connection.to != number) continue;
      const double* source = values(connection.from);
      const double* weight = connection.weights.values.data();
      const Index width = connection.weights.values.cols();
      for (Index i = 0; i < layer.size; ++i)
        for (Index j = 0; j < width; ++j) net[i] += *weight++ * source[j];
    }
    const auto note = [&](double distance) { near_kink |= std::abs(distance) < 1e-4; };
    for (Index i = 0; i < layer.size; ++i) {
      if (net[i] == 0) continue;  // nothing enters, so small changes do not move it
      if (layer.transfer != Transfer::tanh) note(net[i]), note(std::abs(net[i]) - 1);
      for (Index k = 0; layer.transfer == Transfer::winner && k < i; ++k) note(net[i] - net[k]);
    }
    plain_activate(layer.transfer, net, layer.size);
  }

  const Network& network_;
  const double* sample_;
  std::vector<std::vector<double>> values_;
};

inline Matrix plain_predict(const Network& network, const Matrix& x, Rows* near_kinks = nullptr) {
  Matrix y(x.rows(), network.output_count());
  double* out = y.data();
  for (Index n = 0; n < x.rows(); ++n) {
    PlainRun run(network, x.data() + n * x.cols());
    for (const Index layer : network.outputs)
      out = std::copy_n(run.values(Source::layer(layer)), network.layers[layer].size, out);
    if (near_kinks && run.near_kink) near_kinks->push_back(n);
  }
  return y;
}

/// Frozen weights too.
inline void randomize(Network& network, Random& random) {
  for (Layer& layer : network.layers)
    if (layer.bias) layer.bias->values = random_matrix(layer.size, 1, random);
  for (Connection& connection : network.connections) {
    Matrix& values = connection.weights.values;
    values = random_matrix(values.rows(), values.cols(), random) * (1.5 / std::sqrt(values.cols()));
  }
}

/// Any acyclic graph, with its layers numbered in no order: shortcuts, doubled connections, layers
/// with no source, no bias or no use, frozen weights, and outputs that feed other layers.
inline Network random_graph(Loss loss, Index widest, Random& random) {
  const auto chance = [&](double p) { return random.uniform() < p; };
  Network network;
  std::vector<Source> sources;
  for (Index i = random.below(3); i >= 0; --i)
    sources.push_back(network.add_input(1 + random.below(widest)));
  Rows order = all_rows(1 + random.below(5));
  random.shuffle(order);
  const std::vector<Transfer> transfers = all_transfers();
  while (network.layers.size() < order.size()) {
    const Transfer transfer = transfers[random.below(std::ssize(transfers))];
    network.add_layer(1 + random.below(widest), chance(0.2) ? Transfer::tanh : transfer,
                      chance(0.8));
  }
  for (const Index number : order) {
    Layer& layer = network.layers[number];
    if (layer.bias) layer.bias->learn = chance(0.8);
    if (chance(0.85)) network.connect(sources.back(), number);
    for (const Source source : sources)
      if (chance(0.3)) network.connect(source, number).weights.learn = chance(0.6);
    const bool is_output = number == order.back() || chance(0.3);
    if (is_output) network.outputs.push_back(number);
    if (is_output && loss == Loss::cross_entropy)
      layer.transfer = chance(0.5) ? Transfer::softmax : Transfer::logistic;
    else
      sources.push_back(Source::layer(number));
  }
  random.shuffle(network.outputs);
  randomize(network, random);
  return network.weight_count() > 0 ? network : random_graph(loss, widest, random);
}

/// Targets on [0, 1], some missing, and sample weights of any shape, some zero. Inputs near a kink
/// are drawn again.
inline Dataset random_data(const Network& network, Index rows, Random& random) {
  const Index outputs = network.output_count();
  Dataset data{random_matrix(rows, network.input_count(), random),
               random_matrix(rows, outputs, random).cwiseAbs()};
  for (int tries = 0; tries < 20; ++tries) {
    Rows near_kinks;
    plain_predict(network, data.inputs, &near_kinks);
    if (near_kinks.empty()) break;
    for (const Index n : near_kinks)
      data.inputs.row(n) = random_matrix(1, network.input_count(), random);
  }
  if (const Index shape = random.below(3); shape > 0)
    data.weights = random_matrix(rows, shape == 1 ? 1 : outputs, random).array() + 1;
  for (Index n = 1; n < rows; ++n) {
    if (random.below(4) == 0) data.targets(n, random.below(outputs)) = missing;
    if (random.below(9) == 0 && data.weights.size() > 0) data.weights(n, 0) = 0;
  }
  return data;
}

/// Targets that are smooth functions of the inputs, plus normal noise.
inline Dataset wavy_data(Index rows, Index inputs, Index outputs, double noise) {
  Random random(rows);
  Dataset data{random_matrix(rows, inputs, random), Matrix(rows, outputs)};
  for (Index n = 0; n < rows; ++n)
    for (Index o = 0; o < outputs; ++o)
      data.targets(n, o) = std::sin(2 * data.inputs(n, 0) + o * data.inputs(n, inputs - 1)) +
                           noise * random.normal();
  return data;
}

}  // namespace widrow::test
