// Simulated recordings whose laws are known.
#pragma once

#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "support/support.h"
#include "widrow/fit/fit.h"
#include "widrow/fit/narx.h"
#include "widrow/fit/series.h"

namespace widrow::test {

inline constexpr double hour = 3600;
inline constexpr double day = 24 * hour;
inline constexpr double a_monday = 19723 * day;  // 2024-01-01

inline Column signal_column(std::string name, Index rows, const std::function<double(Index)>& at,
                            ColumnType type = ColumnType::number) {
  Column column{std::move(name), type};
  for (Index row = 0; row < rows; ++row) column.values.push_back(at(row));
  return column;
}

/// y(t) = 0.8 y(t-1) + 0.5 tanh(2 u(t-1-dead)) + a disturbance, where u holds random levels.
inline Table plant(Index rows, std::uint64_t seed, double disturbance = 0.005, Index dead = 0) {
  Random random(seed);
  Column u{"u"};
  Column y{"y"};
  for (Index t = 0; t < rows; ++t) {
    u.values.push_back(t == 0 || random.uniform() < 0.25 ? random.uniform(-1, 1) : u.values.back());
    y.values.push_back(t <= dead
                           ? 0
                           : 0.8 * y.values[t - 1] + 0.5 * std::tanh(2 * u.values[t - 1 - dead]) +
                                 disturbance * random.normal());
  }
  return {{u, y}};
}

/// Sequences of 10 to 19 rows of noise about a level, which their label names.
inline Table labelled_sequences(Index count, std::uint64_t seed) {
  Random random(seed);
  Table table{{{"sequence_id"}, {"step"}, {"x"}, {"side", ColumnType::text, {}, {"low", "high"}}}};
  for (Index number = 0; number < count; ++number)
    for (Index step = 0, rows = 10 + random.below(10); step < rows; ++step)
      for (Index j = 0;
           const double value :
           {1.0 * number, 1.0 * step, number % 2 + 0.5 * random.normal(), 1.0 * (number % 2)})
        table.columns[j++].values.push_back(value);
  return table;
}

inline Table rows_of(Table table, const Rows& rows) {
  for (Column& column : table.columns) {
    const std::vector<double> all = std::exchange(column.values, {});
    for (const Index row : rows) column.values.push_back(all[row]);
  }
  return table;
}

inline Table rows_between(const Table& table, Index first, Index end) {
  Rows rows = all_rows(end);
  rows.erase(rows.begin(), rows.begin() + first);
  return rows_of(table, rows);
}

inline Table blank_from(Table table, Index first) {
  std::vector<double>& values = table.columns.back().values;
  std::fill(values.begin() + first, values.end(), missing);
  return table;
}

inline Table with_column(Table table, Column column) {
  table.columns.insert(table.columns.begin(), std::move(column));
  return table;
}

inline Matrix values_of(const Table& table, const std::string& name) {
  return Eigen::Map<const Vector>(table.at(name).values.data(), table.rows());
}

inline FitResult fit_narx(const Table& table, SeriesOptions series = {}, NarxOptions own = {},
                          const FitOptions& options = {.effort = Effort::quick},
                          const FitSetup& setup = {}) {
  return fit(table, NarxLearner(std::move(own), std::move(series)), options, setup);
}

/// A linear model, for tests of the workflow alone.
inline FitResult fit_arx(const Table& table, SeriesOptions series = {}) {
  return fit_narx(table, std::move(series), {.hidden = Rows{}, .committee = 1});
}

inline auto has_note(const std::string& part) {
  return testing::Contains(testing::HasSubstr(part));
}

}  // namespace widrow::test
