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
    if (variable.had_gaps) entry["had_gaps"] = true;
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
                         .range = {entry.value("low", -infinity), entry.value("high", +infinity)},
                         .had_gaps = entry.value("had_gaps", false)});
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
    if (feature.gap != 0) list.back()["gap"] = std::isnan(feature.gap) ? Json() : Json(feature.gap);
  }
  return list;
}

std::vector<Feature> features_from_json(const Json& list) {
  std::vector<Feature> features;
  for (const Json& entry : list) {
    const Json gap = entry.value("gap", Json(0));
    features.push_back({.variable = entry.at("variable"),
                        .kind = named<Feature::Kind>(entry, "kind"),
                        .level = entry.value("level", Index{0}),
                        .center = entry.at("center"),
                        .scale = entry.at("scale"),
                        .gap = gap.is_null() ? missing : gap.get<double>()});
  }
  return features;
}

}  // namespace

Json Encoding::to_json() const {
  Json tree{{"task", name_of(task)},
            {"inputs", variables_to_json(inputs)},
            {"targets", variables_to_json(targets)},
            {"features", features_to_json(features)},
            {"outputs", features_to_json(outputs)}};
  if (!supervised) tree["supervised"] = false;
  return tree;
}

Encoding Encoding::from_json(const Json& tree) {
  Encoding encoding{.task = named<Task>(tree, "task"),
                    .inputs = variables_from_json(tree.at("inputs")),
                    .targets = variables_from_json(tree.at("targets")),
                    .features = features_from_json(tree.at("features")),
                    .outputs = features_from_json(tree.at("outputs")),
                    .supervised = tree.value("supervised", true)};
  encoding.check();
  return encoding;
}

}  // namespace widrow
