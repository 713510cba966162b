#pragma once

#include "widrow/core/matrix.h"

namespace widrow {

struct RidgeFit {
  Matrix coefficients;  ///< A column for each column of y.
  /// Each row's residual had that row been left out of the fit.
  Matrix left_out_residuals;
};

/// Minimises |x b + intercept - y|^2 + penalty |b|^2, for a positive penalty and two rows or more.
RidgeFit ridge(MatrixView x, MatrixView y, double penalty);

}  // namespace widrow
