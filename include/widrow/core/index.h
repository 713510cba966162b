#pragma once

#include <cstddef>
#include <limits>
#include <numeric>
#include <vector>

namespace widrow {

using Index = std::ptrdiff_t;

/// Row numbers, counted from 0.
using Rows = std::vector<Index>;

/// A missing value.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// 0, 1, ..., count - 1.
inline Rows all_rows(Index count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), Index{0});
  return rows;
}

constexpr Index divide_up(Index value, Index unit) { return (value + unit - 1) / unit; }
constexpr Index round_up(Index value, Index unit) { return divide_up(value, unit) * unit; }

}  // namespace widrow
