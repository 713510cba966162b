#include <cmath>
#include <nlohmann/json.hpp>

#include "widrow/fit/encoding.h"

namespace widrow {
namespace {

Json variables_to_json(const std::vector<Variable>& variables) {
  Json list = Json::array();
  for (const Variable& variable : variables) {
    Json entry{{"name", variable.name}, {"type", name_of(variable.type)}};
    if (!variable.levels.empty()) entry["levels"] = variable.levels;
    if (!variable.codes.empty()) entry["codes"] = variable.codes;
    if (variable.log) entry["log"] = true;
    if (std::isfinite(variable.range.low)) entry["low"] = variable.range.low;
    if (std::isfinite(variable.range.high)) entry["high"] = variable.range.high;
    list.push_back(entry);
  }
  return list;
}

std::vector<Variable> variables_from_json(const Json& list) {
  std::vector<Variable> variables;
  for (const Json& entry : list)
    variables.push_back({.name = entry.at("name"),
                         .type = named<ColumnType>(entry, "type"),
                         .levels = entry.value("levels", std::vector<std::string>()),
                         .codes = entry.value("codes", std::vector<double>()),
                         .log = entry.value("log", false),
                         .range = {entry.value("low", -infinity), entry.value("high", +infinity)}});
  return variables;
}

Json features_to_json(const std::vector<Feature>& features) {
  Json list = Json::array();
  for (const Feature& feature : features) {
    list.push_back({{"variable", feature.variable},
                    {"kind", name_of(feature.kind)},
                    {"center", feature.center},
                    {"scale", feature.scale}});
    if (feature.kind == Feature::Kind::level) list.back()["level"] = feature.level;
  }
  return list;
}

std::vector<Feature> features_from_json(const Json& list) {
  std::vector<Feature> features;
  for (const Json& entry : list)
    features.push_back({.variable = entry.at("variable"),
                        .kind = named<Feature::Kind>(entry, "kind"),
                        .level = entry.value("level", Index{0}),
                        .center = entry.at("center"),
                        .scale = entry.at("scale")});
  return features;
}

}  // namespace

Json Encoding::to_json() const {
  return {{"task", name_of(task)},
          {"inputs", variables_to_json(inputs)},
          {"targets", variables_to_json(targets)},
          {"features", features_to_json(features)},
          {"outputs", features_to_json(outputs)}};
}

Encoding Encoding::from_json(const Json& tree) {
  Encoding encoding{.task = named<Task>(tree, "task"),
                    .inputs = variables_from_json(tree.at("inputs")),
                    .targets = variables_from_json(tree.at("targets")),
                    .features = features_from_json(tree.at("features")),
                    .outputs = features_from_json(tree.at("outputs"))};
  encoding.check();
  return encoding;
}

}  // namespace widrow
