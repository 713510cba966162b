#include "network/recurrent/graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "widrow/core/error.h"

namespace widrow::recurrent {
namespace {

/// For each layer, whether a path of connections leads to it from each other.
std::vector<std::vector<bool>> ancestors_of(const Network& network) {
  const Index count = std::ssize(network.layers);
  std::vector<Rows> sources(count);
  for (const Connection& connection : network.connections)
    if (!connection.from.is_input) sources[connection.to].push_back(connection.from.number);
  std::vector ancestors(count, std::vector<bool>(count));
  for (Index layer = 0; layer < count; ++layer) {
    for (Rows open = sources[layer]; !open.empty();) {
      const Index source = open.back();
      open.pop_back();
      if (ancestors[layer][source]) continue;
      ancestors[layer][source] = true;
      open.insert(open.end(), sources[source].begin(), sources[source].end());
    }
  }
  return ancestors;
}

}  // namespace

// Kahn's topological sort.
Rows layer_order(const Network& network) {
  network.check();
  if (network.outputs.empty()) throw InvalidArgument("the network has no output; make a layer one");
  Rows waiting(network.layers.size());
  std::vector<Rows> readers(waiting.size());
  for (const Connection& connection : network.connections) {
    if (connection.from.is_input || std::ranges::min(connection.delays) > 0) continue;
    readers[connection.from.number].push_back(connection.to);
    ++waiting[connection.to];
  }
  Rows order;
  for (Index layer = 0; layer < std::ssize(waiting); ++layer)
    if (waiting[layer] == 0) order.push_back(layer);
  for (std::size_t done = 0; done < order.size(); ++done)
    for (const Index reader : readers[order[done]])
      if (--waiting[reader] == 0) order.push_back(reader);
  if (order.size() < waiting.size())
    throw InvalidArgument(
        fmt::format("layer {} depends on a loop that has no delay; remove a connection or delay it",
                    std::ranges::max_element(waiting) - waiting.begin()));
  return order;
}

void refuse_dynamic(const Network& network) {
  if (network.is_dynamic())
    throw InvalidArgument(
        "the network has delayed connections or cells, so the order of the rows matters; simulate "
        "and train it on sequences");
}

std::vector<LayerGroup> layer_groups(const Network& network) {
  Rows order = layer_order(network);
  const auto ancestors = ancestors_of(network);
  // A layer has more ancestors, itself counted, than any before it that is not on its loop. Ties
  // are broken by the loop's first layer.
  std::vector<std::pair<Index, Index>> ranks;
  for (Index layer = 0; layer < std::ssize(order); ++layer) {
    Index first = 0;
    while (first < layer && !(ancestors[layer][first] && ancestors[first][layer])) ++first;
    const auto& own = ancestors[layer];
    ranks.emplace_back(std::count(own.begin(), own.end(), true) + !own[layer], first);
  }
  Rows places(order.size());
  for (Index place = 0; const Index layer : order) places[layer] = place++;
  std::ranges::sort(order, {}, [&](Index layer) { return std::pair(ranks[layer], places[layer]); });
  std::vector<LayerGroup> groups;
  for (const Index layer : order) {
    if (groups.empty() || ranks[groups.back().layers[0]] != ranks[layer])
      groups.push_back({{}, ancestors[layer][layer] || network.layers[layer].cell != Cell::none});
    groups.back().layers.push_back(layer);
  }
  return groups;
}

Vector Line::flat(const State& state) const {
  Vector values = Vector::Zero(depth * size);
  for (Index back = 1; back <= depth; ++back)
    if (const double* row = past(state, back))
      std::copy_n(row, size, &values[(depth - back) * size]);
  return values;
}

Memory::Memory(const Network& network)
    : inputs_(std::ssize(network.inputs)), layers_(std::ssize(network.layers)) {
  network.check();
  for (Index i = 0; i < inputs_; ++i) lines_.push_back({&State::inputs, i, network.inputs[i]});
  for (Index i = 0; const Layer& layer : network.layers)
    lines_.push_back(
        {&State::layers, i++, layer.size, layer.cell == Cell::gru || layer.cell == Cell::leaky});
  for (Index i = 0; const Layer& layer : network.layers)
    lines_.push_back({&State::cells, i++, layer.size,
                      layer.cell == Cell::lstm || layer.cell == Cell::continuous});
  for (const Connection& connection : network.connections) {
    Index& depth = lines_[line_of(connection.from)].depth;
    depth = std::max<Index>(depth, std::ranges::max(connection.delays));
  }
  for (const Line& line : lines_) {
    depth_ = std::max(depth_, line.depth);
    size_ += line.depth * line.size;
  }
  constexpr Index longest_delay = 1'000'000;
  if (depth_ > longest_delay)
    throw InvalidArgument(
        fmt::format("a connection has a delay of {} steps; the most is {}", depth_, longest_delay));
}

void Memory::check(const State& state, bool finite) const {
  if (std::ssize(state.inputs) > inputs_ ||
      std::max(std::ssize(state.layers), std::ssize(state.cells)) > layers_)
    throw InvalidArgument(fmt::format(
        "the state is for {} inputs and {} layers, but the network has {} and {}",
        state.inputs.size(), std::max(state.layers.size(), state.cells.size()), inputs_, layers_));
  for (const Line& line : lines_) {
    if (!line.past(state, 1)) continue;
    const Matrix& rows = (state.*line.list)[line.number];
    const char* what = line.list == &State::inputs ? "input" : "layer";
    if (rows.cols() != line.size)
      throw InvalidArgument(
          fmt::format("the state of {} {} has {} columns but needs {}, with a row for each step",
                      what, line.number, rows.cols(), line.size));
    if (finite && !rows.bottomRows(std::min(rows.rows(), line.depth)).allFinite())
      throw InvalidArgument(fmt::format(
          "the state of {} {} is not finite; fill it in, or start later", what, line.number));
  }
}

}  // namespace widrow::recurrent
