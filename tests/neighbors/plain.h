// Searches by plain loops, and rows to try them on.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "support/support.h"
#include "widrow/distance/neighbors.h"

namespace widrow::test {

inline Matrix normal_matrix(Index rows, Index columns, Random& random) {
  Matrix values(rows, columns);
  std::generate_n(values.data(), values.size(), [&] { return random.normal(); });
  return values;
}

/// Whole numbers below `levels`, so that rows repeat and distances tie.
inline Matrix whole_matrix(Index rows, Index columns, Index levels, Random& random) {
  Matrix values(rows, columns);
  std::generate_n(values.data(), values.size(), [&] { return random.below(levels); });
  return values;
}

/// Row i is in blob i % count, of deviation 1 about (12 * blob, -12 * (blob % 2), 0, ...).
inline Matrix blobs(Index rows, Index columns, Index count, Random& random) {
  Matrix values = normal_matrix(rows, columns, random);
  for (Index i = 0; i < rows; ++i) {
    values(i, 0) += 12 * (i % count);
    values(i, 1) -= 12 * (i % count % 2);
  }
  return values;
}

/// The sum of absolute or squared differences, leaving out NaN.
inline double plain_sum(const double* a, const double* b, Index columns, bool absolute) {
  double sum = 0;
  for (Index j = 0; j < columns; ++j)
    if (const double gap = a[j] - b[j]; gap == gap) sum += absolute ? std::abs(gap) : gap * gap;
  return sum;
}

/// The k least of distance(query, row), for each query.
template <class Distance>
Nearest plain_search(const Matrix& queries, const Matrix& rows, Index k, const Distance& distance) {
  Nearest nearest{Matrix(queries.rows(), k), IndexMatrix(queries.rows(), k)};
  std::vector<std::pair<double, Index>> all(rows.rows());
  const double* const first = rows.data();
  const Index columns = rows.cols();
  for (Index i = 0; i < queries.rows(); ++i) {
    const double* const query = queries.data() + i * columns;
    for (Index row = 0; auto& entry : all) {
      entry = {distance(query, first + row * columns), row};
      ++row;
    }
    std::partial_sort(all.begin(), all.begin() + k, all.end());
    for (Index j = 0; j < k; ++j) std::tie(nearest.distances(i, j), nearest.indices(i, j)) = all[j];
  }
  return nearest;
}

/// Euclidean distances are left squared.
inline Nearest plain_search(const Matrix& queries, const Matrix& rows, Index k, Metric metric) {
  return plain_search(queries, rows, k, [&, columns = rows.cols()](auto a, auto b) {
    return plain_sum(a, b, columns, metric == Metric::manhattan);
  });
}

inline bool same_rows(const IndexMatrix& a, const IndexMatrix& b) {
  return a.rows() == b.rows() &&
         std::equal(a.data(), a.data() + a.size(), b.data(), b.data() + b.size());
}

/// The largest difference as a share of the second's entry.
inline double relative_gap(const Matrix& a, const Matrix& b) {
  double largest = 0;
  for (Index i = 0; i < b.size(); ++i)
    if (a(i) != b(i) && !(std::abs(a(i) / b(i) - 1) <= largest))
      largest = std::abs(a(i) / b(i) - 1);
  return largest;
}

}  // namespace widrow::test
