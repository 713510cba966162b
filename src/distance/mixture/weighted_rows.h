#pragma once

#include <string_view>

#include "widrow/core/matrix.h"

namespace widrow {

/// A weight for each row of `x`: those given, or ones. Throws InvalidArgument, which begins with
/// `who`, unless the rows and weights are usable and some weight is positive.
Vector checked_weights(std::string_view who, MatrixView x, const Vector& weights);

struct ColumnMoments {
  Vector mean;
  Vector variance;
};
ColumnMoments column_moments(MatrixView x, const Vector& weights);

}  // namespace widrow
