#include "widrow/network/dynamic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/core/error.h"

namespace widrow {
namespace {

Index last_layer(const Network& network) { return std::ssize(network.layers) - 1; }

/// The layers, each reading the one before. `delays` are for the first few, and the rest have none.
Network chain_of(const DynamicShape& shape, const std::vector<Delays>& delays,
                 Cell cell = Cell::none) {
  Network network;
  if (shape.inputs != 0) network.add_input(shape.inputs);
  for (const Index size : shape.hidden)
    network.layers[network.add_cells(size, cell)].transfer = shape.transfer;
  network.outputs = {network.add_layer(shape.outputs, shape.output_transfer)};
  const auto delays_of = [&](Index layer) {
    return layer < std::ssize(delays) ? delays[layer] : Delays{0};
  };
  if (shape.inputs != 0) network.connect(Source::input(0), 0, delays_of(0));
  for (Index layer = 1; layer <= last_layer(network); ++layer)
    network.connect(Source::layer(layer - 1), layer, delays_of(layer));
  if (shape.shortcut && shape.inputs != 0 && !shape.hidden.empty())
    network.connect(Source::input(0), last_layer(network), delays_of(0));
  network.check();
  return network;
}

Network self_recurrent(const DynamicShape& shape, const Delays& delays, Cell cell) {
  if (shape.hidden.empty())
    throw InvalidArgument("a recurrent network needs a hidden layer; give a size for one");
  Network network = chain_of(shape, {}, cell);
  for (Index layer = 0; layer < last_layer(network); ++layer)
    network.connect(Source::layer(layer), layer, delays);
  return network;
}

bool is_all_delayed(const Delays& delays) {
  return !delays.empty() && std::ranges::min(delays) > 0;
}

void check_feedback(const Delays& delays) {
  if (!is_all_delayed(delays))
    throw InvalidArgument(
        "feedback needs delays of 1 or more, since an output cannot depend on itself");
}

Matrix& entry_of(std::vector<Matrix>& list, Index number) {
  if (number < 0) throw InvalidArgument(fmt::format("a state has no entry {}", number));
  if (number >= std::ssize(list)) list.resize(number + 1);
  return list[number];
}

}  // namespace

Network time_delay_network(const DynamicShape& shape, const Delays& delays) {
  return chain_of(shape, {delays});
}

Network distributed_delay_network(const DynamicShape& shape, const std::vector<Delays>& delays) {
  if (delays.size() != shape.hidden.size() + 1)
    throw InvalidArgument(fmt::format("there are {} lists of delays for {} layers; give one each",
                                      delays.size(), shape.hidden.size() + 1));
  return chain_of(shape, delays);
}

Network narx_network(const DynamicShape& shape, const Delays& input_delays,
                     const Delays& feedback_delays, Loop loop) {
  check_feedback(feedback_delays);
  Network network = chain_of(shape, {input_delays});
  const Index output = last_layer(network);
  const Source feedback =
      loop == Loop::open ? network.add_input(shape.outputs) : Source::layer(output);
  network.connect(feedback, 0, feedback_delays);
  if (shape.shortcut && output > 0) network.connect(feedback, output, feedback_delays);
  return network;
}

Network nar_network(DynamicShape shape, const Delays& feedback_delays, Loop loop) {
  shape.inputs = 0;
  return narx_network(shape, {}, feedback_delays, loop);
}

Network layer_recurrent_network(const DynamicShape& shape, const Delays& delays) {
  check_feedback(delays);
  return self_recurrent(shape, delays, Cell::none);
}

Network elman_network(const DynamicShape& shape) { return layer_recurrent_network(shape, {1}); }

Network jordan_network(const DynamicShape& shape, double decay) {
  if (std::isnan(decay) || decay < 0 || decay >= 1)
    throw InvalidArgument(fmt::format("decay is {} but must be at least 0 and below 1", decay));
  if (decay == 0) return narx_network(shape, {0}, {1});
  Network network = chain_of(shape, {});
  const Index context = last_layer(network);
  const Index output = context + 1;
  network.layers.insert(network.layers.begin() + context,
                        {.size = shape.outputs,
                         .cell = Cell::leaky,
                         .rates = Matrix::Constant(shape.outputs, 1, 1 - decay)});
  network.outputs = {output};
  for (Connection& connection : network.connections) connection.to += connection.to == context;
  network.connect(Source::layer(output), context, {1}).weights = {
      Matrix::Identity(shape.outputs, shape.outputs), false};
  if (context > 0) network.connect(Source::layer(context), 0);
  if (context == 0 || shape.shortcut) network.connect(Source::layer(context), output);
  return network;
}

Network fully_recurrent_network(const DynamicShape& shape) {
  Network network = chain_of(shape, {});
  network.connections.clear();
  for (Index to = 0; to <= last_layer(network); ++to) {
    if (shape.inputs != 0) network.connect(Source::input(0), to);
    for (Index from = 0; from <= last_layer(network); ++from)
      network.connect(Source::layer(from), to, {1});
  }
  return network;
}

Network continuous_time_network(const DynamicShape& shape, double shortest, double longest) {
  if (!std::isfinite(shortest + longest) || shortest < 1 || longest < shortest)
    throw InvalidArgument(fmt::format(
        "the time constants run from {} to {} steps, but must be finite, in order and 1 or more",
        shortest, longest));
  Network network = self_recurrent(shape, {1}, Cell::continuous);
  for (Layer& layer : network.layers)
    for (Index i = 0; i < layer.rates.size(); ++i)
      layer.rates(i, 0) =
          std::pow(shortest / longest, layer.size == 1 ? 0.5 : i / (layer.size - 1.0)) / shortest;
  return network;
}

Network lstm_network(const DynamicShape& shape) { return self_recurrent(shape, {1}, Cell::lstm); }
Network gru_network(const DynamicShape& shape) { return self_recurrent(shape, {1}, Cell::gru); }

Network close_loop(Network network, Index input, Index layer) {
  network.check();
  const Index size = network.size_of(Source::input(input));
  if (size != network.size_of(Source::layer(layer)))
    throw InvalidArgument(fmt::format("input {} has size {}, so layer {} of size {} cannot feed it",
                                      input, size, layer, network.layers[layer].size));
  for (Connection& connection : network.connections) {
    if (connection.from == Source::input(input)) {
      check_feedback(connection.delays);
      if (connection.to == layer && network.layers[layer].cell == Cell::gru)
        throw InvalidArgument(fmt::format(
            "layer {} is a GRU, which would gate its own feedback; add an output layer", layer));
      connection.from = Source::layer(layer);
    } else if (connection.from.is_input && connection.from.number > input) {
      --connection.from.number;
    }
  }
  network.inputs.erase(network.inputs.begin() + input);
  return network;
}

Network open_loop(Network network, Index layer) {
  network.check();
  const Source input = network.add_input(network.size_of(Source::layer(layer)));
  bool found = false;
  for (Connection& connection : network.connections) {
    if (connection.from != Source::layer(layer) || !is_all_delayed(connection.delays) ||
        (connection.to == layer && network.layers[layer].cell != Cell::none))
      continue;
    connection.from = input;
    found = true;
  }
  if (!found)
    throw InvalidArgument(
        fmt::format("layer {} is not fed back through delays, so there is no loop to open", layer));
  return network;
}

State close_loop(State state, Index input, Index layer) {
  entry_of(state.layers, layer) = std::move(entry_of(state.inputs, input));
  state.inputs.erase(state.inputs.begin() + input);
  return state;
}

State open_loop(State state, Index input, Index layer) {
  entry_of(state.inputs, input) = entry_of(state.layers, layer);
  return state;
}

}  // namespace widrow
