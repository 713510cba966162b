#include <nlohmann/json.hpp>

#include "widrow/core/archive.h"
#include "widrow/core/names.h"
#include "widrow/network/network.h"

namespace widrow {
namespace {

Json weights_to_json(const Weights& weights) {
  return {{"values", to_array(weights.values)}, {"learn", weights.learn}};
}

Weights weights_from_json(const Json& tree) {
  return {from_array(tree.at("values")), tree.at("learn")};
}

}  // namespace

Json Network::to_json() const {
  Json tree{{"inputs", inputs},
            {"layers", Json::array()},
            {"connections", Json::array()},
            {"outputs", outputs}};
  for (const Layer& layer : layers) {
    Json entry{{"name", layer.name},
               {"size", layer.size},
               {"transfer", name_of(layer.transfer)},
               {"net_input", name_of(layer.net_input)}};
    if (layer.bias) entry["bias"] = weights_to_json(*layer.bias);
    if (layer.positions.size() > 0) entry["positions"] = to_array(layer.positions);
    if (layer.cell != Cell::none) entry["cell"] = name_of(layer.cell);
    if (layer.rates.size() > 0) entry["rates"] = to_array(layer.rates);
    tree["layers"].push_back(entry);
  }
  for (const Connection& connection : connections)
    tree["connections"].push_back(
        {{connection.from.is_input ? "from_input" : "from_layer", connection.from.number},
         {"to", connection.to},
         {"delays", connection.delays},
         {"function", name_of(connection.function)},
         {"weights", weights_to_json(connection.weights)}});
  return tree;
}

Network Network::from_json(const Json& tree) {
  Network network{.inputs = tree.at("inputs"), .outputs = tree.at("outputs")};
  for (const Json& entry : tree.at("layers")) {
    Layer layer{.name = entry.at("name"),
                .size = entry.at("size"),
                .transfer = named<Transfer>(entry, "transfer"),
                .net_input = named<NetInput>(entry, "net_input")};
    if (entry.contains("bias")) layer.bias = weights_from_json(entry["bias"]);
    if (entry.contains("positions")) layer.positions = from_array(entry["positions"]);
    if (entry.contains("cell")) layer.cell = named<Cell>(entry, "cell");
    if (entry.contains("rates")) layer.rates = from_array(entry["rates"]);
    network.layers.push_back(layer);
  }
  for (const Json& entry : tree.at("connections")) {
    const bool is_input = entry.contains("from_input");
    network.connections.push_back(
        {.from = {is_input, entry.at(is_input ? "from_input" : "from_layer")},
         .to = entry.at("to"),
         .delays = entry.at("delays"),
         .function = named<WeightFunction>(entry, "function"),
         .weights = weights_from_json(entry.at("weights"))});
  }
  network.check();
  return network;
}

}  // namespace widrow
