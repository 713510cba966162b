// Simulated tables for the tests of fit().
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "support/support.h"
#include "widrow/fit/fit.h"
#include "widrow/fit/net.h"

namespace widrow::test {

inline Column numbers(std::string name, Index rows, const std::function<double(Index)>& cell) {
  Column column{.name = std::move(name)};
  for (Index row = 0; row < rows; ++row) column.values.push_back(cell(row));
  return column;
}

inline Column texts(std::string name, Index rows, const std::function<std::string(Index)>& cell) {
  std::vector<std::string> cells;
  cells.reserve(rows);
  for (Index row = 0; row < rows; ++row) cells.push_back(cell(row));
  return Column::from_text(std::move(name), cells);
}

/// Columns a and b, uniform on [-1, 1), and y = f(a, b) plus normal noise of deviation noise(a, b).
using Surface = std::function<double(double, double)>;
inline Table surface_table(Index rows, std::uint64_t seed, const Surface& f, const Surface& noise) {
  Random random(seed);
  const auto uniform = [&](Index) { return random.uniform(-1, 1); };
  Table table{{numbers("a", rows, uniform), numbers("b", rows, uniform)}};
  table.columns.push_back(numbers("y", rows, [&](Index row) {
    const double a = table.columns[0].values[row];
    const double b = table.columns[1].values[row];
    return f(a, b) + noise(a, b) * random.normal();
  }));
  return table;
}

inline double wave(double a, double b) { return std::sin(3 * a) + b * b; }

inline Table wave_table(Index rows, std::uint64_t seed = 1, double noise = 0.1) {
  return surface_table(rows, seed, wave, [=](double, double) { return noise; });
}

/// As wave_table, but y is "low", "middle" or "high".
inline Table band_table(Index rows, std::uint64_t seed = 1) {
  Table table = wave_table(rows, seed, 0.02);
  const std::vector<double> y = table.columns[2].values;
  table.columns[2] = texts("y", rows, [&](Index row) {
    return y[row] < -0.2 ? "low" : y[row] < 0.8 ? "middle" : "high";
  });
  return table;
}

inline Table with_first(Table table, Column column) {
  table.columns.insert(table.columns.begin(), std::move(column));
  return table;
}

inline Table pick_rows(Table table, const Rows& rows) {
  for (Column& column : table.columns)
    column.values =
        numbers("", std::ssize(rows), [&](Index i) { return column.values[rows[i]]; }).values;
  return table;
}

/// With the kind "net".
inline FitResult quick_fit(const Table& table, FitOptions options = {},
                           const FitSetup& setup = {}) {
  options.effort = Effort::quick;
  return fit(table, NetLearner(), options, setup);
}

inline Matrix predict_table(const Predictor& predictor, const Table& table) {
  return predictor.predict(read_inputs(predictor.encoding(), table).values);
}

inline double rmse_on(const FitResult& result, const Table& table) {
  return evaluate(result.predictor, table)[0].rmse;
}

inline auto has_note(const std::string& part) {
  return testing::Contains(testing::HasSubstr(part));
}

}  // namespace widrow::test
