#pragma once

#include <Eigen/Core>

#include "widrow/core/index.h"

namespace widrow {

// Eigen aligns its memory for the instruction set of the file that allocates it. DontAlign lets a
// program built with -march=native free a matrix that this library made.

/// Row-major. In data, rows are samples.
using Matrix =
    Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor | Eigen::DontAlign>;
using Vector = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::DontAlign>;

/// A read-only argument: binds to row-major memory without a copy, and copies anything else.
using MatrixView = Eigen::Ref<const Matrix>;

}  // namespace widrow
