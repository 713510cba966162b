// Random dynamic graphs and sequences, and a slow, plain way to run them.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "support/plain_transfer.h"
#include "support/support.h"
#include "widrow/network/dynamic.h"
#include "widrow/network/initialize.h"
#include "widrow/network/recurrent.h"

namespace widrow::test {

/// A sequence's run, straight from the equations, by recursion from the outputs.
class PlainSteps {
 public:
  using Values = std::vector<double>;

  PlainSteps(const Network& network, const Sequence& sequence)
      : network_(network), sequence_(sequence) {}

  Matrix outputs() {
    Matrix y(sequence_.steps(), network_.output_count());
    double* out = y.data();
    for (Index t = 0; t < y.rows(); ++t)
      for (const Index layer : network_.outputs) out = std::ranges::copy(at(layer, t).out, out).out;
    return y;
  }

 private:
  struct Step {
    Values out;
    Values cell;
  };

  static double logistic(double n) { return 1 / (1 + std::exp(-n)); }

  static Values before_start(const std::vector<Matrix>& list, Index number, Index size, Index t) {
    if (number >= std::ssize(list) || list[number].rows() + t < 0) return Values(size);
    const double* row = list[number].data() + (list[number].rows() + t) * size;
    return {row, row + size};
  }

  Values read(Source from, Index now, Index delay) {
    const Index size = network_.size_of(from);
    const Index t = now - delay;
    const State& start = sequence_.start;
    if (t < 0)
      return before_start(from.is_input ? start.inputs : start.layers, from.number, size, t);
    if (from.is_input) {
      const double* row =
          sequence_.inputs.data() + t * sequence_.inputs.cols() +
          std::accumulate(network_.inputs.data(), network_.inputs.data() + from.number, Index{0});
      return {row, row + size};
    }
    Values values = at(from.number, t).out;
    if (delay == 0 || t >= sequence_.measured.rows()) return values;
    for (Index column = 0; const Index output : network_.outputs)
      for (Index i = 0; i < network_.layers[output].size; ++i, ++column)
        if (output == from.number && !std::isnan(sequence_.measured(t, column)))
          values[i] = sequence_.measured(t, column);
    return values;
  }

  static double weigh(WeightFunction function, const double* w, const Values& p) {
    double dot = 0;
    double sum = 0;
    double squares = 0;
    for (const double value : p) {
      dot += *w * value;
      sum += value;
      squares += (*w - value) * (*w - value);
      ++w;
    }
    if (function == WeightFunction::dot) return dot;
    if (function == WeightFunction::normalized_dot) return sum == 0 ? dot : dot / sum;
    return function == WeightFunction::distance ? std::sqrt(squares) : -std::sqrt(squares);
  }

  const Step& at(Index number, Index t) {
    if (!steps_.contains({number, t})) {
      Step step = compute(number, t);
      steps_[{number, t}] = std::move(step);
    }
    return steps_[{number, t}];
  }

  Step compute(Index number, Index t) {
    const Layer& layer = network_.layers[number];
    const Index n = layer.size;
    const bool is_product = layer.net_input == NetInput::product;
    Values net(layer.net_size(), is_product ? 1 : 0);
    Values own(net.size());
    if (layer.bias) std::copy_n(layer.bias->values.data(), net.size(), net.data());
    for (const Connection& connection : network_.connections) {
      if (connection.to != number) continue;
      Values p;
      for (const int delay : connection.delays)
        std::ranges::copy(read(connection.from, t, delay), std::back_inserter(p));
      Values& into =
          layer.cell == Cell::gru && connection.from == Source::layer(number) ? own : net;
      for (std::size_t i = 0; i < net.size(); ++i) {
        const double z =
            weigh(connection.function, connection.weights.values.data() + i * p.size(), p);
        into[i] = is_product ? into[i] * z : into[i] + z;
      }
    }
    Step step{net,
              t == 0 ? before_start(sequence_.start.cells, number, n, -1) : at(number, t - 1).cell};
    step.out.resize(n);
    const Values past = read(Source::layer(number), t, 1);
    const double* rate = layer.rates.data();
    for (Index i = 0; i < n; ++i) {
      double& c = step.cell[i];
      if (layer.cell == Cell::continuous) step.out[i] = c = (1 - rate[i]) * c + rate[i] * net[i];
      if (layer.cell == Cell::lstm) {
        c = logistic(net[n + i]) * c + logistic(net[i]) * std::tanh(net[2 * n + i]);
        step.out[i] = logistic(net[3 * n + i]) * std::tanh(c);
      } else if (layer.cell == Cell::gru) {
        const double keep = logistic(net[n + i] + own[n + i]);
        const double fresh = std::tanh(net[2 * n + i] + logistic(net[i] + own[i]) * own[2 * n + i]);
        step.out[i] = keep * past[i] + (1 - keep) * fresh;
      }
    }
    if (layer.gates() == 1) plain_activate(layer.transfer, step.out.data(), n);
    for (Index i = 0; layer.cell == Cell::leaky && i < n; ++i)
      step.out[i] = (1 - rate[i]) * past[i] + rate[i] * step.out[i];
    return step;
  }

  const Network& network_;
  const Sequence& sequence_;
  std::map<std::pair<Index, Index>, Step> steps_;
};

/// Frozen weights too.
inline void draw_weights(Network& network, Random& random) {
  for (Layer& layer : network.layers)
    if (layer.bias) layer.bias->values = random_matrix(layer.net_size(), 1, random);
  for (Connection& connection : network.connections) {
    Matrix& values = connection.weights.values;
    values = random_matrix(values.rows(), values.cols(), random) * (0.7 / std::sqrt(values.cols()));
  }
}

/// Any smooth graph, with its layers numbered in no order: every cell, weight function and net
/// input, frozen weights, no inputs or several. With `longest` = 0 it is static.
inline Network random_dynamic_graph(Loss loss, Index widest, int longest, Random& random) {
  using enum Transfer;
  const auto chance = [&](double p) { return random.uniform() < p; };
  Network network;
  std::vector<Source> earlier;
  for (Index i = random.below(3) + (longest == 0); i > 0; --i)
    earlier.push_back(network.add_input(1 + random.below(widest)));
  Rows order = all_rows(1 + random.below(4));
  random.shuffle(order);
  for (Index number = 0; number < std::ssize(order); ++number) {
    const bool is_output = number == order.back() || chance(0.3);
    const bool is_class = is_output && loss == Loss::cross_entropy;
    const auto cell =
        static_cast<Cell>(longest == 0 || is_class || chance(0.4) ? 0 : 1 + random.below(4));
    Layer& layer = network.layers[network.add_cells(1 + random.below(widest), cell)];
    if (is_output) network.outputs.push_back(number);
    if (layer.rates.size() > 0)
      layer.rates = 0.6 + 0.4 * random_matrix(layer.size, 1, random).array();
    layer.bias->learn = chance(0.8);
    if (layer.gates() > 1) continue;
    const std::array smooth{tanh, logistic, softmax, linear, gaussian, elliott, tanh};
    layer.transfer = smooth[is_class ? 1 + random.below(2) : random.below(smooth.size())];
    if (chance(0.2) && layer.transfer != linear)
      layer.net_input = NetInput::product;
    else if (chance(0.2))
      layer.bias.reset();
  }
  const auto connect = [&](Source from, Index to, int least) {
    Delays delays{least};
    for (int delay = longest; delay > least; --delay)
      if (chance(0.3)) delays.push_back(delay);
    if (delays.size() > 1 && chance(0.3)) delays.erase(delays.begin());
    Connection& connection = network.connect(from, to, delays);
    connection.weights.learn = chance(0.85);
    // A sum near zero would make finite differences useless.
    const bool is_positive = !from.is_input && network.layers[from.number].transfer == logistic;
    if (chance(0.3))
      connection.function = static_cast<WeightFunction>(1 + random.below(is_positive ? 3 : 2));
  };
  for (const Index to : order) {
    for (const Source from : earlier)
      if (chance(from == earlier.back() ? 0.9 : 0.3)) connect(from, to, 0);
    for (Index from = 0; longest > 0 && from < std::ssize(order); ++from)
      if (chance(from == to ? 0.5 : 0.2)) connect(Source::layer(from), to, 1);
    earlier.push_back(Source::layer(to));
  }
  random.shuffle(network.outputs);
  draw_weights(network, random);
  return network.weight_count() > 0 ? network : random_dynamic_graph(loss, widest, longest, random);
}

/// With a random start, and at random a label, missing targets, weights, a warm-up and forcing.
inline Sequence random_sequence(const Network& network, Index steps, Random& random) {
  const auto positive = [&](Index rows, Index columns) -> Matrix {
    return 0.6 + 0.4 * random_matrix(rows, columns, random).array();
  };
  const auto with_gaps = [&](Matrix values) {
    for (Index i = 0; i + 1 < values.size(); ++i)
      if (random.below(4) == 0) values.data()[i] = missing;
    return values;
  };
  const Index outputs = network.output_count();
  const Index rows = random.below(3) == 0 ? 1 : steps;
  Sequence sequence{random_matrix(steps, network.input_count(), random),
                    with_gaps(positive(rows, outputs))};
  if (const Index shape = random.below(3); shape > 0)
    sequence.weights = positive(rows, shape == 1 ? 1 : outputs);
  for (const Index size : network.inputs)
    sequence.start.inputs.push_back(positive(random.below(6), size));
  for (const Layer& layer : network.layers) {
    sequence.start.layers.push_back(positive(random.below(6), layer.size));
    sequence.start.cells.push_back(positive(random.below(2), layer.size));
  }
  sequence.warmup = random.below(std::min<Index>(steps, 3));
  if (random.below(3) == 0) sequence.measured = with_gaps(positive(random.below(steps), outputs));
  return sequence;
}

}  // namespace widrow::test
