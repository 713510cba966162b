#pragma once

#include "widrow/core/matrix.h"

namespace widrow {

struct RidgeFit {
  Matrix coefficients;  ///< A column for each column of y. The last row is the intercept.
  Matrix held_out;      ///< Each row's prediction by a fit that did not see its fold.
};

/// Minimises |x b + intercept - y|^2 + penalty |b|^2 for a positive penalty, and cross-validates
/// that for little more than the one fit costs. `folds` has each row's fold, numbered from 0.
RidgeFit ridge(MatrixView x, MatrixView y, double penalty, const Rows& folds);

}  // namespace widrow
