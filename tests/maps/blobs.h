// Simulated rows for the tests of maps and clusters.
#pragma once

#include "fit/tables.h"
#include "widrow/fit/structure.h"

namespace widrow::test {

/// Row i is of group i % groups, whose centre is 6 along an axis of its own; the noise is unit.
inline Matrix blobs(Index rows, Index groups, std::uint64_t seed = 1, Index width = 4) {
  Random random(seed);
  Matrix x(rows, width);
  for (double& value : x.reshaped<Eigen::RowMajor>()) value = random.normal();
  for (Index row = 0; row < rows; ++row) x(row, row % groups) += 6;
  return x;
}

/// Columns a to d of three blobs, and their "sort".
inline Table blob_table(Index rows = 150, std::uint64_t seed = 1) {
  const Matrix x = blobs(rows, 3, seed);
  Table table;
  for (Index j = 0; j < 4; ++j)
    table.columns.push_back(numbers({"abcd"[j]}, rows, [&](Index row) { return x(row, j); }));
  table.columns.push_back(
      texts("sort", rows, [](Index row) { return std::array{"oak", "elm", "ash"}[row % 3]; }));
  return table;
}

/// A kind's fitter, with some options set by their words.
inline std::unique_ptr<Fitter> fitter_of(
    const std::string& kind,
    const std::vector<std::pair<std::string, Option::Words>>& settings = {}) {
  auto fitter = find_kind(kind).make_learner();
  for (const auto& [name, words] : settings) list_options(*fitter).at(name).set(words);
  return fitter;
}

}  // namespace widrow::test
