#pragma once

#include "widrow/core/matrix.h"

namespace widrow {

using IndexMatrix =
    Eigen::Matrix<Index, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;

/// A row for each query, nearest first; equal distances are in order of index.
struct Nearest {
  Matrix distances;
  IndexMatrix indices;
};

/// The k nearest of `units` to each row of `x`, with SQUARED Euclidean distances. It is exact: the
/// result is that of a plain search in double precision. It is fastest for k of 1 or 2, needs no
/// index, and uses all threads. A NaN in `x` is a missing value, which is left out of that row's
/// distances. Throws InvalidArgument if the widths differ, a unit is not finite, or k is not
/// between 1 and the number of units.
Nearest nearest_units(MatrixView x, MatrixView units, Index k = 1);

}  // namespace widrow
