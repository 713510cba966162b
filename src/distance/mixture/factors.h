// Small symmetric matrices.
#pragma once

#include <optional>

#include "widrow/core/matrix.h"

namespace widrow {

/// The lower triangular L with L L' = matrix. Nothing unless that is positive definite.
std::optional<Matrix> lower_factor(MatrixView matrix);
Matrix inverse_of_lower(const Matrix& factor);

/// The likeliest covariance, for rows whose own is `scatter`, that is at least diag(floors) in
/// every direction: where the floors are 1, eigenvalues below 1 are raised to it.
Matrix held_above(Matrix scatter, const Vector& floors);

}  // namespace widrow
