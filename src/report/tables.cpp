#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "report/findings.h"
#include "report/svg/text.h"

namespace widrow::report {
namespace {

std::vector<std::string> score_row(const char* model, const Score& score, double spread) {
  const auto with_spread = [&](const std::string& figure, const std::string& size) {
    return std::isnan(spread) ? figure : figure + " ± " + size;
  };
  if (!std::isnan(score.error_rate))
    return {score.name, model, with_spread(percent(1 - score.error_rate), percent(spread)),
            rounded(score.log_loss)};
  return {score.name, model,
          with_spread(rounded(score.rmse), rounded(spread, spread < score.rmse / 30 ? 1 : 2)),
          rounded(score.mae), std::abs(score.r2) < 100 ? fixed(score.r2, 4) : rounded(score.r2)};
}

std::string values_in_words(const Variable& variable) {
  constexpr Index most_named = 8;
  const Index count = std::ssize(variable.levels);
  if (count > 0)
    return fmt::format(
        "{}{}", fmt::join(std::span(variable.levels).first(std::min(count, most_named)), ", "),
        count > most_named ? fmt::format(" and {} more", count - most_named) : "");
  const auto [low, high] = variable.range;
  if (variable.type == ColumnType::text || !std::isfinite(high - low)) return "";
  const Column ends{.type = variable.type, .values = {low, high}};
  if (variable.type == ColumnType::date) return ends.text(0) + " to " + ends.text(1);
  return fmt::format("{:.6g} to {:.6g}", low, high);
}

std::string treatment(const Variable& variable, Index number,
                      const std::vector<Feature>& features) {
  std::vector<std::string> steps;
  Index indicators = 0;
  for (const Feature& feature : features) {
    if (feature.variable != number) continue;
    if (feature.kind == Feature::Kind::level)
      ++indicators;
    else if (feature.kind == Feature::Kind::missing)
      steps.emplace_back("gaps filled and flagged");
    else
      steps.emplace_back(variable.log ? "logarithm, centred and scaled" : "centred and scaled");
  }
  if (indicators > 0)
    steps.insert(steps.begin(),
                 fmt::format("{} indicator{}", indicators, indicators > 1 ? "s" : ""));
  return steps.empty() ? "not used" : fmt::format("{}", fmt::join(steps, "; "));
}

std::string feature_name(const Feature& feature, const Variable& variable) {
  if (feature.kind == Feature::Kind::level)
    return variable.name + " = " + variable.levels[feature.level];
  if (feature.kind == Feature::Kind::missing) return variable.name + " is missing";
  return variable.log ? "ln " + variable.name : variable.name;
}

}  // namespace

Grid error_table(const std::vector<TargetReport>& scores, const std::vector<Score>& quadratic) {
  const bool classes = std::ranges::any_of(
      scores, [](const TargetReport& target) { return !std::isnan(target.model.error_rate); });
  Grid grid{{"Target", "Model", "RMSE", "MAE", "R²"}};
  if (classes) grid = {{"Target", "Model", "Accuracy", "Log loss"}};
  for (std::size_t j = 0; j < scores.size(); ++j) {
    const auto add = [&](const char* model, const Score& score, double spread = missing) {
      if (score.rows == 0) return;
      grid.push_back(score_row(model, score, spread));
      if (&score != &scores[j].model) grid.back()[0].clear();
    };
    add("This model", scores[j].model, scores[j].spread);
    if (!quadratic.empty()) add("Quadratic response surface", quadratic[j]);
    add("Linear model", scores[j].linear);
    add(classes ? "The commonest class" : "The mean", scores[j].mean);
  }
  return grid;
}

Grid column_table(const Encoding& encoding) {
  constexpr Index most_listed = 100;
  Grid grid{{"Column", "Role", "Values in training", "Treatment"}};
  const auto add = [&](const char* role, const std::vector<Variable>& variables,
                       const std::vector<Feature>& features) {
    const Index count = std::ssize(variables);
    for (Index j = 0; j < std::min(count, most_listed); ++j)
      grid.push_back({variables[j].name, role, values_in_words(variables[j]),
                      treatment(variables[j], j, features)});
    if (count > most_listed)
      grid.push_back({fmt::format("and {} more", count - most_listed), role, "", ""});
  };
  add("target", encoding.targets, encoding.outputs);
  add("input", encoding.inputs, encoding.features);
  return grid;
}

FigureNames feature_names(const Encoding& encoding) {
  FigureNames names;
  for (const Feature& feature : encoding.features)
    names.inputs.push_back(feature_name(feature, encoding.inputs[feature.variable]));
  for (const Feature& output : encoding.outputs)
    names.outputs.push_back(feature_name(output, encoding.targets[output.variable]));
  return names;
}

Listing scaling_listing(const Encoding& encoding) {
  const FigureNames names = feature_names(encoding);
  Listing listing{{{"role"}, {"name"}, {"center"}, {"scale"}}};
  const auto add = [&](const char* role, const auto& labels, const auto& features) {
    for (std::size_t j = 0; j < features.size(); ++j) {
      listing.fields[0].texts.emplace_back(role);
      listing.fields[1].texts.push_back(labels[j]);
      listing.fields[2].numbers.push_back(features[j].center);
      listing.fields[3].numbers.push_back(features[j].scale);
    }
  };
  add("input", names.inputs, encoding.features);
  add("output", names.outputs, encoding.outputs);
  return listing;
}

}  // namespace widrow::report
