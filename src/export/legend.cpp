#include "export/legend.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <sstream>

#include "export/text.h"
#include "widrow/core/system.h"

namespace widrow::exporting {
namespace {

std::string meaning_of(const Variable& input) {
  if (input.type == ColumnType::text) {
    std::vector<std::string> codes;
    codes.reserve(input.levels.size());
    for (const std::string& level : input.levels)
      codes.push_back(fmt::format("{} = {}", codes.size(), exporting::quoted(level)));
    return fmt::format("a category, {}", fmt::join(codes, ", "));
  }
  std::string meaning =
      input.type == ColumnType::date ? "a date, in seconds since 1970-01-01 00:00" : "a number";
  if (input.log) meaning += " above 0";
  if (std::isfinite(input.range.low) && std::isfinite(input.range.high))
    meaning += fmt::format(", {} to {} in training", input.range.low, input.range.high);
  return meaning;
}

}  // namespace

std::vector<std::string> input_legend(const Encoding& encoding) {
  std::vector<bool> used(encoding.inputs.size());
  for (const Feature& feature : encoding.features) used[feature.variable] = true;
  std::vector<std::string> lines;
  lines.reserve(used.size());
  for (const Variable& input : encoding.inputs)
    lines.push_back(fmt::format("{}: {}", exporting::quoted(input.name),
                                used[lines.size()] ? meaning_of(input) : "not used; NaN will do"));
  return lines;
}

std::vector<std::string> output_legend(const Encoding& encoding) {
  std::vector<std::string> lines;
  for (const Variable& target : encoding.targets) {
    const std::string name = exporting::quoted(target.name);
    if (target.levels.empty()) lines.push_back(name);
    for (const std::string& level : target.levels)
      lines.push_back(fmt::format("the probability that {} is {}", name, exporting::quoted(level)));
  }
  return lines;
}

std::vector<std::string> output_names(const Encoding& encoding) {
  std::vector<std::string> names;
  for (const Variable& target : encoding.targets) {
    if (target.levels.empty()) names.push_back(target.name);
    for (const std::string& level : target.levels)
      names.push_back(fmt::format("{}_probability_{}", target.name, level));
  }
  return names;
}

std::string measured_usage(const Subject& subject) {
  if (subject.measured_count() == 0) return "NaN means missing.\n";
  return "NaN means missing.\n\"measured\" holds the step's true outputs. They bear only on later "
         "steps; where one is NaN,\nthe model goes on from its own prediction.\n";
}

std::string opening_comment(const Subject& subject, std::string_view usage, Subscript subscript,
                            std::string_view margin) {
  std::string text = fmt::format("{} {}: {}.\n\n{}", signature, version(),
                                 subject.predictor.model().summary(), usage);
  const auto list = [&](const char* title, char letter, const std::vector<std::string>& lines) {
    text += fmt::format("\n{}\n", title);
    for (Index number = subscript.first; const std::string& line : lines)
      text += fmt::format("  {}  {}\n",
                          fmt::format(fmt::runtime(subscript.pattern), letter, number++), line);
  };
  list("Inputs, in their own units:", 'x', input_legend(subject.encoding()));
  list("Outputs:", 'y', output_legend(subject.encoding()));

  std::string comment;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
    comment += fmt::format("{}{}{}\n", margin, line.empty() || margin.empty() ? "" : " ", line);
  return comment;
}

}  // namespace widrow::exporting
