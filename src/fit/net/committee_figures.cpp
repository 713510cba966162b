// A committee's pictures: a drawing of one member, and every member's weights.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "widrow/core/figure.h"
#include "widrow/core/names.h"
#include "widrow/fit/committee.h"

namespace widrow {
namespace {

/// The place of one of a network's inputs among all its input columns.
Index first_input_column(const Network& network, Index input) {
  return std::accumulate(network.inputs.begin(), network.inputs.begin() + input, Index{0});
}

/// A name for each unit of a layer: that of its output, or else its number.
std::vector<std::string> unit_names(const Network& network, Index layer, const FigureNames& names) {
  auto first = names.outputs.begin();
  for (const Index output : network.outputs) {
    if (output == layer) return {first, first + network.layers[layer].size};
    first += network.layers[output].size;
  }
  std::vector<std::string> numbers(network.layers[layer].size);
  for (Index unit = 0; std::string & number : numbers) number = std::to_string(++unit);
  return numbers;
}

/// The inputs are one layer of the drawing, and so are all the output layers together.
Diagram diagram_of(const Network& network, const FigureNames& names) {
  Diagram diagram{.layers = {{"Inputs", network.input_count(), names.inputs}}};
  std::vector<std::pair<Index, Index>> places(network.layers.size());  // layer and first unit
  for (Index layer = 0; layer < std::ssize(network.layers); ++layer) {
    if (std::ranges::count(network.outputs, layer) > 0) continue;
    places[layer] = {std::ssize(diagram.layers), 0};
    diagram.layers.push_back({name_of(network.layers[layer].transfer), network.layers[layer].size});
  }
  for (Index first = 0; const Index layer : network.outputs) {
    places[layer] = {std::ssize(diagram.layers), first};
    first += network.layers[layer].size;
  }
  diagram.layers.push_back({name_of(network.layers[network.outputs[0]].transfer),
                            network.output_count(), names.outputs});

  for (const Connection& connection : network.connections) {
    const Source from = connection.from;
    const auto [from_layer, from_first] =
        from.is_input ? std::pair(Index{0}, first_input_column(network, from.number))
                      : places[from.number];
    const auto [to_layer, to_first] = places[connection.to];
    const Matrix& weights = connection.weights.values;
    for (Index i = 0; i < std::min(weights.rows(), Diagram::most_units); ++i)
      for (Index j = 0; j < std::min(weights.cols(), Diagram::most_units); ++j)
        diagram.links.push_back(
            {from_layer, from_first + j, to_layer, to_first + i, weights(i, j)});
  }
  return diagram;
}

/// A row for each unit, and a column for each input or unit that feeds any.
Listing weights_of(const std::vector<Network>& members, const FigureNames& names) {
  Listing::Field networks{"network"};
  Listing::Field layers{"layer"};
  Listing::Field units{"unit"};
  Listing::Field transfers{"transfer"};
  Listing::Field biases{"bias"};
  std::map<std::pair<Index, Index>, Listing::Field> sources;  // by layer (0 for inputs) and unit
  const auto add_weights = [&](const Network& network, const Connection& connection) {
    const Source from = connection.from;
    const Index first = from.is_input ? first_input_column(network, from.number) : 0;
    for (Index j = 0; j < connection.weights.values.cols(); ++j) {
      Listing::Field& field = sources[{from.is_input ? 0 : from.number + 1, first + j}];
      field.name = from.is_input ? "input " + names.inputs[first + j]
                                 : fmt::format("layer {} unit {}", from.number + 1, j + 1);
      const Index top = std::ssize(units.texts);
      field.numbers.resize(top + connection.weights.values.rows(), missing);
      for (Index row = top; const double weight : connection.weights.values.col(j)) {
        double& cell = field.numbers[row++];
        cell = std::isnan(cell) ? weight : cell + weight;  // two connections may join one pair
      }
    }
  };
  for (Index member = 0; const Network& network : members) {
    ++member;
    for (Index number = 0; number < std::ssize(network.layers); ++number) {
      for (const Connection& connection : network.connections)
        if (connection.to == number) add_weights(network, connection);
      const Layer& layer = network.layers[number];
      for (Index unit = 0; const std::string& name : unit_names(network, number, names)) {
        networks.numbers.push_back(member);
        layers.numbers.push_back(number + 1);
        units.texts.push_back(name);
        transfers.texts.push_back(name_of(layer.transfer));
        biases.numbers.push_back(layer.bias ? layer.bias->values(unit++, 0) : missing);
      }
    }
  }
  Listing listing{{networks, layers, units, transfers, biases}};
  for (auto& [place, field] : sources) {
    field.numbers.resize(units.texts.size(), missing);
    listing.fields.push_back(std::move(field));
  }
  return listing;
}

}  // namespace

std::vector<Figure> Committee::figures(const FigureNames& names) const {
  const Network& first = members_.front();
  const bool alone = members_.size() == 1;
  return {{"The network",
           fmt::format("{} {}, with {} weights. A heavier line is a larger weight; biases are not "
                       "drawn.",
                       alone ? "Its shape is"
                             : fmt::format("The model is the mean of {} networks. This is the "
                                           "first, of shape",
                                           members_.size()),
                       first.shape(), first.weight_count()),
           diagram_of(first, names)},
          {"Weights",
           fmt::format("A row for each unit. They act on scaled values{}.",
                       alone ? "" : ", and the networks' outputs are averaged"),
           weights_of(members_, names)}};
}

}  // namespace widrow
