// Predictors that use every part of the graph and of the encoding, and rows to try them on.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "support/plain_transfer.h"
#include "support/support.h"
#include "widrow/fit/committee.h"
#include "widrow/fit/predictor.h"
#include "widrow/network/initialize.h"

namespace widrow::test {

/// Each would end a comment or a string, or run as code, in one of the languages.
inline std::string awkward_name(Index number) {
  static const std::vector<std::string> names{
      "a */ b /* c",    "it's \"so\"", "ends in \\",   "line\nbreak\r", "trigraph ?\?/",
      "T (°C) 温度 😀", "%{ {0} %d",   R"(""" + 1/0)", "REAL $x @",     "right\xe2\x80\xaeto left",
      "names",          "Names",       "# coding: x",  "\x1b[2J"};
  const Index count = std::ssize(names);
  return names[number % count] + std::string(number / count, '!');
}

inline void add_random_input(Encoding& encoding, Index kind, Random& random) {
  const Index j = std::ssize(encoding.inputs);
  Variable& input = encoding.inputs.emplace_back(Variable{.name = awkward_name(j)});
  if (kind % 5 == 2) {
    input.type = ColumnType::text;
    for (Index level = 0; level < 4; ++level) input.levels.push_back(awkward_name(kind + level));
    for (const Index level : {0, 2, 3})
      encoding.features.push_back({j, Feature::Kind::level, level, random.uniform(), 0.5});
  } else if (kind % 5 == 4) {  // an identifier, or a constant
    if (kind % 2 == 0)
      input.type = ColumnType::text;
    else
      input.range = {3, 3};
    return;
  } else {
    input.log = kind % 5 == 3;
    input.range = {random.uniform(1, 2), random.uniform(50, 90)};
    encoding.features.push_back({.variable = j,
                                 .center = input.log ? 3 : random.uniform(20, 40),
                                 .scale = input.log ? 1 : random.uniform(10, 30)});
  }
  if (kind % 3 == 1)
    encoding.features.push_back({.variable = j, .kind = Feature::Kind::missing, .center = 0.1});
}

/// One or two inputs; layers listed out of order, with shortcuts, without bias or without sources.
inline Network random_network(const Encoding& encoding, Transfer transfer, Random& random) {
  Network network;
  const Index features = std::ssize(encoding.features);
  const Index first = 1 + random.below(features);
  std::vector<Source> earlier{network.add_input(first)};
  if (first < features) earlier.push_back(network.add_input(features - first));
  for (const Variable& target : encoding.targets)
    network.outputs.push_back(
        target.levels.empty() ? network.add_layer(1, Transfer::linear)
                              : network.add_layer(std::ssize(target.levels), Transfer::softmax));
  const auto feed = [&](Index layer) {
    for (const Source source : earlier)
      if (source == earlier.back() || random.below(2) == 0) network.connect(source, layer);
  };
  if (random.below(4) == 0)
    earlier.insert(earlier.begin(), Source::layer(network.add_layer(2, Transfer::tanh)));
  for (Index depth = random.below(2); depth >= 0; --depth) {
    const Index layer = network.add_layer(
        1 + random.below(19), depth == 0 ? transfer : Transfer::tanh, random.below(4) > 0);
    feed(layer);
    earlier.push_back(Source::layer(layer));
  }
  for (const Index layer : network.outputs) feed(layer);
  network.set_weights(0.7 * random_matrix(network.weight_count(), 1, random));
  return network;
}

/// Fifteen seeds in a row use every transfer function.
inline Predictor random_predictor(std::uint64_t seed) {
  Random random(seed);
  Encoding encoding{.task = seed % 4 == 3 ? Task::classification : Task::regression};
  add_random_input(encoding, 0, random);
  for (Index j = seed % 7 == 0 ? 15 : random.below(5); j > 0; --j)
    add_random_input(encoding, random.below(30), random);
  std::vector<ErrorBars> bars;
  for (Index j = 0, targets = 1 + random.below(3); j < targets; ++j) {
    Variable& target =
        encoding.targets.emplace_back(Variable{.name = "y " + awkward_name(seed + j)});
    if (encoding.task == Task::classification) {
      for (Index level = 0; level < 2 + j; ++level) {
        target.levels.push_back(awkward_name(seed + level));
        encoding.outputs.push_back({j, Feature::Kind::level, level});
      }
      continue;
    }
    target.log = random.below(3) == 0;
    encoding.outputs.push_back(
        {.variable = j, .center = random.uniform(-2, 2), .scale = target.log ? 0.1 : 1.5});
    if (seed % 5 == 1) continue;
    bars.push_back({.scores = Vector::LinSpaced(20, 0.1, 2), .rows = 20});
    for (Index k = random.below(4); k > 0; --k)
      bars.back().steps.push_back({random.below(std::ssize(encoding.features) + 1) - 1,
                                   random.uniform(-1, 1), random.uniform(1, 3),
                                   random.uniform(-1, 1)});
  }
  std::vector<Network> members;
  for (Index k = random.below(3); k >= 0; --k)
    members.push_back(
        random_network(encoding, all_transfers()[seed % all_transfers().size()], random));
  return {encoding, std::make_shared<const Committee>(members), bars};
}

/// The first half is `tame`: complete and within range. Others have gaps, new categories and
/// numbers beyond the range.
inline Table random_rows(const Encoding& encoding, Index rows, Random& random) {
  Table table;
  for (const Variable& input : encoding.inputs) {
    Column column{.name = input.name, .type = input.type, .levels = input.levels};
    if (input.type == ColumnType::text) column.levels.emplace_back("new");
    for (Index row = 0; row < rows; ++row) {
      const Index fault = row < rows / 2 ? -1 : random.below(3 * std::ssize(encoding.inputs));
      const double usual = input.type == ColumnType::text
                               ? random.below(std::max<Index>(1, std::ssize(input.levels)))
                               : random.uniform(input.range.low, input.range.high);
      const double strange =
          input.type == ColumnType::text ? input.levels.size() : 2 * input.range.high;
      column.values.push_back(fault == 0 ? missing : fault == 1 ? strange : usual);
    }
    table.columns.push_back(column);
  }
  return table;
}

/// Raw rows, and what the library makes of them: y, in_range and any bounds, side by side. The last
/// row is one that it refuses.
struct Example {
  static constexpr Index tame_rows = 12;

  explicit Example(std::uint64_t seed) : predictor(random_predictor(seed)) {
    Random random(seed + 1000);
    const RawInputs raw =
        read_inputs(predictor.encoding(), random_rows(predictor.encoding(), 2 * tame_rows, random));
    x = raw.values;
    const Matrix y = predictor.predict(x);
    expected.resize(x.rows(), 1 + y.cols() * (predictor.error_bars().empty() ? 1 : 3));
    expected.leftCols(y.cols()) = y;
    for (Index row = 0; row < x.rows(); ++row)
      expected(row, y.cols()) = std::isnan(raw.outside.values[row]);
    if (!predictor.error_bars().empty()) {
      const Interval bounds = predictor.interval(x, 0.9);
      expected.rightCols(2 * y.cols()) << bounds.lower, bounds.upper;
    }
    const auto& inputs = predictor.encoding().inputs;
    const auto logged = std::ranges::find(inputs, true, &Variable::log);
    x(x.rows() - 1, logged == inputs.end() ? 0 : logged - inputs.begin()) =
        logged == inputs.end() ? -infinity : -1;
    expected.bottomRows(1).setConstant(missing);
    expected(x.rows() - 1, y.cols()) = 0;
  }

  Predictor predictor;
  Matrix x;
  Matrix expected;
};

/// As gap(), but NaN must meet NaN.
inline double gap_with_nan(const Matrix& got, const Matrix& expected) {
  if (got.rows() != expected.rows() || got.cols() != expected.cols()) return infinity;
  const auto both = got.array().isNaN() && expected.array().isNaN();
  return gap(Matrix(both.select(0, got)), Matrix(both.select(0, expected)));
}

}  // namespace widrow::test
