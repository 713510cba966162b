// Products of matrices of any shape, by the kernels, on all threads if the work repays it. A row of
// the result depends on that row of `a` alone.
#pragma once

#include "widrow/core/matrix.h"

namespace widrow {

/// a b.
Matrix times(MatrixView a, MatrixView b);
/// a b': the dot product of each row of a with each row of b.
Matrix times_transposed(MatrixView a, MatrixView b);

}  // namespace widrow
