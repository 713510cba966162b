#pragma once

#include "widrow/core/matrix.h"

namespace widrow {

/// Numbers to learn from. Rows are samples.
struct Dataset {
  Matrix inputs;
  Matrix targets;  ///< NaN is a missing target, and counts as a weight of zero.
  Matrix weights;  ///< Empty; one column, a weight a row; or the shape of `targets`.

  Index rows() const { return inputs.rows(); }

  /// The weight of one target, which is zero where it is missing.
  double weight(Index row, Index output) const {
    if (std::isnan(targets(row, output))) return 0;
    return weights.size() == 0 ? 1 : weights(row, weights.cols() == 1 ? 0 : output);
  }

  /// Throws InvalidArgument for shapes that disagree, inputs that are not finite, infinite
  /// targets and negative weights.
  void check() const;
};

}  // namespace widrow
