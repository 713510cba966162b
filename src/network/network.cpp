#include "widrow/network/network.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "network/plan.h"
#include "widrow/core/error.h"
#include "widrow/core/names.h"

namespace widrow {
namespace {

/// Calls visit(unit's row of a matrix, offset in the flat vector) for the weights that learn.
template <class Net, class Visit>
void for_each_run(Net& network, const Visit& visit) {
  Index offset = 0;
  for (Index layer = 0; layer < std::ssize(network.layers); ++layer) {
    const auto parts = parts_of(network, layer);
    for (Index unit = 0; unit < network.layers[layer].net_size(); ++unit) {
      for (const auto& part : parts) {
        if (!part.weights->learn) continue;
        visit(part.weights->values.row(unit), offset);
        offset += part.weights->values.cols();
      }
    }
  }
}

void check_number(Index number, std::size_t count, const char* what) {
  if (number < 0 || number >= static_cast<Index>(count))
    throw InvalidArgument(
        fmt::format("the network has no {} {}; it has {}, numbered from 0", what, number, count));
}

void check_size(Index size, const char* what) {
  constexpr Index largest = 1 << 24;
  if (size < 1 || size > largest)
    throw InvalidArgument(
        fmt::format("{} has size {}, which must be from 1 to {}", what, size, largest));
}

void check_shape(const Matrix& values, Index rows, Index columns, const char* what, Index layer) {
  if (values.rows() != rows || values.cols() != columns)
    throw InvalidArgument(fmt::format("{} of layer {} must be {} x {}, not {} x {}", what, layer,
                                      rows, columns, values.rows(), values.cols()));
}

bool has_rates(Cell cell) { return cell == Cell::leaky || cell == Cell::continuous; }

void check_cells(const Layer& layer, Index number) {
  if (layer.gates() > 1 && (layer.transfer != Transfer::tanh || layer.net_input != NetInput::sum))
    throw InvalidArgument(
        fmt::format("layer {} has {} cells, so its transfer must be tanh and its net input a sum",
                    number, name_of(layer.cell)));
  if (!has_rates(layer.cell)) return;
  check_shape(layer.rates, layer.size, 1, "the rates", number);
  for (const double rate : layer.rates.reshaped())
    if (!(rate > 0 && rate <= 1))
      throw InvalidArgument(fmt::format(
          "layer {} has a rate of {}, which must be above 0 and at most 1", number, rate));
}

}  // namespace

Source Network::add_input(Index size) {
  check_size(size, "an input");
  inputs.push_back(size);
  return Source::input(std::ssize(inputs) - 1);
}

Index Network::add_layer(Index size, Transfer transfer, bool has_bias) {
  check_size(size, "a layer");
  layers.push_back({.size = size, .transfer = transfer});
  if (has_bias) layers.back().bias = {Matrix::Zero(size, 1)};
  return std::ssize(layers) - 1;
}

Index Network::add_cells(Index size, Cell cell, double rate) {
  check_size(size, "a layer");
  Layer layer{.size = size, .transfer = Transfer::tanh, .cell = cell};
  layer.bias = {Matrix::Zero(layer.net_size(), 1)};
  if (has_rates(cell)) layer.rates.setConstant(size, 1, rate);
  check_cells(layer, std::ssize(layers));
  layers.push_back(std::move(layer));
  return std::ssize(layers) - 1;
}

Connection& Network::connect(Source from, Index to, std::vector<int> delays) {
  check_number(to, layers.size(), "layer");
  Matrix zeros = Matrix::Zero(layers[to].net_size(), size_of(from) * std::ssize(delays));
  connections.push_back(
      {.from = from, .to = to, .delays = std::move(delays), .weights = {std::move(zeros)}});
  return connections.back();
}

Index Network::size_of(Source source) const {
  check_number(source.number, source.is_input ? inputs.size() : layers.size(),
               source.is_input ? "input" : "layer");
  return source.is_input ? inputs[source.number] : layers[source.number].size;
}

Index Network::input_count() const {
  return std::accumulate(inputs.begin(), inputs.end(), Index{0});
}

Index Network::output_count() const {
  Index count = 0;
  for (const Index layer : outputs) count += size_of(Source::layer(layer));
  return count;
}

bool Network::is_dynamic() const {
  const auto is_delayed = [](const Connection& connection) {
    return std::ranges::any_of(connection.delays, [](int delay) { return delay > 0; });
  };
  return std::ranges::any_of(connections, is_delayed) ||
         std::ranges::any_of(layers, [](const Layer& layer) { return layer.cell != Cell::none; });
}

bool Network::is_plain() const {
  const auto is_dot = [](const Connection& connection) {
    return connection.function == WeightFunction::dot && connection.delays == std::vector{0};
  };
  const auto is_sum = [](const Layer& layer) {
    return layer.net_input == NetInput::sum && layer.cell == Cell::none;
  };
  return std::ranges::all_of(connections, is_dot) && std::ranges::all_of(layers, is_sum);
}

Index Network::weight_count() const {
  Index count = 0;
  for (Index layer = 0; layer < std::ssize(layers); ++layer)
    for (const auto& part : parts_of(*this, layer))
      if (part.weights->learn) count += part.weights->values.size();
  return count;
}

Vector Network::weights() const {
  check();
  Vector flat(weight_count());
  for_each_run(*this, [&](auto run, Index offset) { flat.segment(offset, run.size()) = run; });
  return flat;
}

void Network::set_weights(const Vector& flat) {
  check();
  if (flat.size() != weight_count())
    throw InvalidArgument(
        fmt::format("got {} weights for a network that learns {}", flat.size(), weight_count()));
  for_each_run(*this, [&](auto run, Index offset) { run = flat.segment(offset, run.size()); });
}

void Network::check() const {
  for (const Index size : inputs) check_size(size, "an input");
  for (Index number = 0; const Layer& layer : layers) {
    check_size(layer.size, "a layer");
    if (layer.bias) check_shape(layer.bias->values, layer.net_size(), 1, "the bias", number);
    check_cells(layer, number);
    if (layer.positions.size() > 0)
      check_shape(layer.positions, layer.size, layer.positions.cols(), "the positions", number);
    ++number;
  }
  for (const Connection& connection : connections) {
    if (connection.delays.empty() || *std::ranges::min_element(connection.delays) < 0)
      throw InvalidArgument(
          fmt::format("a connection to layer {} needs delays of 0 or more", connection.to));
    check_number(connection.to, layers.size(), "layer");
    check_shape(connection.weights.values, layers[connection.to].net_size(),
                size_of(connection.from) * std::ssize(connection.delays), "the weights",
                connection.to);
  }
  for (const Index layer : outputs) {
    check_number(layer, layers.size(), "layer");
    if (std::ranges::count(outputs, layer) > 1)
      throw InvalidArgument(fmt::format("layer {} is listed as an output twice", layer));
  }
}

std::string Network::shape() const {
  std::vector<Index> sizes{input_count()};
  for (Index layer = 0; layer < std::ssize(layers); ++layer)
    if (std::ranges::count(outputs, layer) == 0) sizes.push_back(layers[layer].size);
  sizes.push_back(output_count());
  return fmt::to_string(fmt::join(sizes, "-"));
}

Network mlp(Index inputs, const std::vector<Index>& hidden, const std::vector<Index>& heads,
            const MlpOptions& options) {
  Network network;
  std::vector<Source> earlier{network.add_input(inputs)};
  const auto add = [&](Index size, Transfer transfer, bool is_output) {
    const Index layer = network.add_layer(size, transfer);
    for (const Source source : earlier)
      if (source == earlier.back() || options.shortcuts == Shortcuts::all ||
          (options.shortcuts == Shortcuts::output && is_output && source.is_input))
        network.connect(source, layer);
    return layer;
  };
  for (const Index size : hidden)
    earlier.push_back(Source::layer(add(size, options.transfer, false)));
  for (const Index size : heads)
    network.outputs.push_back(add(size, options.output_transfer, true));
  return network;
}

Network mlp(const std::vector<Index>& sizes, const MlpOptions& options) {
  if (sizes.size() < 2)
    throw InvalidArgument(
        "a network needs two sizes or more: the input's first, and the output's last");
  return mlp(sizes.front(), {sizes.begin() + 1, sizes.end() - 1}, {sizes.back()}, options);
}

}  // namespace widrow
