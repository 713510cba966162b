#pragma once

#include "widrow/core/matrix.h"

namespace widrow {

/// An x that minimises |a x - b|, by QR with column pivoting. If a's rank is less than its number
/// of columns, only that many rows of x are not zero, as with MATLAB's backslash. Throws
/// InvalidArgument if the numbers of rows differ, or a value is not finite.
Matrix basic_solution(MatrixView a, MatrixView b);

}  // namespace widrow
