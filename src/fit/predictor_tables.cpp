// A predictor's dealings with tables: finding its inputs in one, and making the columns to add.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "fit/assessing.h"
#include "widrow/data/wild_cells.h"
#include "widrow/fit/predictor.h"

namespace widrow {
namespace {

/// The rows in which one input has no support in the training data, and a sentence about them. A
/// code for "no reading" becomes missing, as it would have in training.
Rows unsupported_rows(const Variable& input, const Column& column, Vector& raw, bool had_gaps,
                      const char* for_a_gap, std::vector<std::string>& notes) {
  Rows gaps;
  Rows strange;
  Rows codes;
  for (Index row = 0; row < raw.size(); ++row) {
    const double value = raw[row];
    if (std::isnan(value) && !had_gaps) gaps.push_back(row);
    const bool is_outside = input.type == ColumnType::text
                                ? value < 0
                                : value < input.range.low || value > input.range.high;
    if (!is_outside) continue;
    const bool is_code =
        input.type == ColumnType::number && !column.is_vetted && is_sentinel(value, input.range);
    (is_code ? codes : strange).push_back(row);
    if (is_code) raw[row] = missing;
  }
  const auto count = [&](const Rows& rows) {
    return fmt::format("{} of {} rows", rows.size(), raw.size());
  };
  if (!codes.empty())
    notes.push_back(fmt::format(
        "'{}' is a code for no reading in {} (first {} in row {}), and is taken as missing; "
        "if that is a true value, add --valid '{}=:'",
        input.name, count(codes), column.text(codes[0]), codes[0] + 1, input.name));
  if (!gaps.empty())
    notes.push_back(
        fmt::format("'{}' is missing in {} (first in row {}), as it never was in training; {}",
                    input.name, count(gaps), gaps[0] + 1, for_a_gap));
  if (!strange.empty() && input.type == ColumnType::text) {
    notes.push_back(
        fmt::format("'{}' has a category not seen in training in {} (first '{}' in row {}); the "
                    "average category stands in",
                    input.name, count(strange), column.text(strange[0]), strange[0] + 1));
  } else if (!strange.empty()) {
    const Column ends{.type = input.type, .values = {input.range.low, input.range.high}};
    notes.push_back(fmt::format(
        "'{}' is outside its training range, {} to {}, in {} (first {} in row {})", input.name,
        ends.text(0), ends.text(1), count(strange), column.text(strange[0]), strange[0] + 1));
  }
  for (const Rows* more : {&gaps, &codes})
    strange.insert(strange.end(), more->begin(), more->end());
  return strange;
}

Column number_column(std::string name, const Vector& values) {
  return {.name = std::move(name), .values = {values.data(), values.data() + values.size()}};
}

}  // namespace

ReadOptions Predictor::read_options(ReadOptions options) const {
  for (const auto* variables : {&encoding_->inputs, &encoding_->targets})
    for (const Variable& variable : *variables)
      if (variable.type == ColumnType::text) options.known_text.push_back(variable.name);
  return options;
}

RawInputs read_inputs(const Encoding& encoding, const Table& table) {
  const auto& inputs = encoding.inputs;
  std::vector<bool> used(inputs.size());
  const std::vector<bool> had_gaps = encoding.had_gaps();
  std::vector<const char*> for_a_gap(inputs.size(), "its average stands in");
  for (const Feature& feature : encoding.features) {
    used[feature.variable] = true;
    if (std::isnan(feature.gap))
      for_a_gap[feature.variable] =
          encoding.supervised ? "the last reading stands in" : "the other inputs decide";
  }

  RawInputs raw{.values = Matrix::Constant(table.rows(), std::ssize(inputs), missing)};
  std::vector<std::string> outside;
  for (Index j = 0; j < std::ssize(inputs); ++j) {
    const Column* column = used[j] ? &table.at(inputs[j].name) : table.find(inputs[j].name);
    // A number that was constant in training has no feature, but a new value of it deserves a flag.
    if (!column ||
        (!used[j] && (column->type != ColumnType::number || inputs[j].type != ColumnType::number)))
      continue;
    Vector values = inputs[j].read(*column);
    for (const Index row : unsupported_rows(inputs[j], *column, values, had_gaps[j] || !used[j],
                                            for_a_gap[j], raw.notes)) {
      outside.resize(table.rows());
      outside[row] += (outside[row].empty() ? "" : "; ") + inputs[j].name;
    }
    raw.values.col(j) = values;
  }
  raw.outside = Column::from_text("outside_range", outside);
  raw.outside.values.resize(table.rows(), missing);
  return raw;
}

Table Predictor::prediction_columns(MatrixView raw, std::optional<double> level) const {
  const Interval bounds = level ? interval(raw, *level) : Interval();
  return output_columns(*encoding_, predict(raw), bounds);
}

Table output_columns(const Encoding& encoding, const Matrix& outputs, const Interval& bounds) {
  const Matrix chosen = encoding.choose(outputs);
  const std::vector<std::string> names = encoding.output_names();
  Table added;
  for (Index j = 0, output = 0; j < chosen.cols(); ++j) {
    const Variable& target = encoding.targets[j];
    Column predicted =
        number_column(target.name + (encoding.supervised ? "_predicted" : ""), chosen.col(j));
    if (!target.codes.empty()) {
      for (double& value : predicted.values) value = target.codes[static_cast<Index>(value)];
    } else if (!target.levels.empty()) {
      predicted.type = ColumnType::text;
      predicted.levels = target.levels;
    }
    added.columns.push_back(std::move(predicted));
    if (bounds.lower.cols() > 0) {
      added.columns.push_back(number_column(target.name + "_lower", bounds.lower.col(j)));
      added.columns.push_back(number_column(target.name + "_upper", bounds.upper.col(j)));
    }
    for (const Index last = output + std::ssize(target.levels); output < last; ++output)
      added.columns.push_back(number_column(names[output], outputs.col(output)));
  }
  return added;
}

}  // namespace widrow
