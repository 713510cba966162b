#pragma once

#include <span>
#include <vector>

#include "fit/chooser.h"

namespace widrow {

struct Stack {
  /// From all the rows: a row for each entrant, and a column for each output, which adds up to 1.
  /// Each target has its own.
  Matrix weights;
  /// For each fold, its rows' blended outputs, by weights that were found without their units.
  std::vector<Matrix> outputs;
};

/// Stacked regression (Breiman 1996). `outputs` has, for each fold, each entrant's on its held-out
/// rows. An entrant stays only if the squared error would rise without it by more than its `toll`,
/// as a share.
Stack stack_entrants(std::span<const FoldRows> held_out,
                     const std::vector<std::vector<Matrix>>& outputs, const Encoding& encoding,
                     const Vector& tolls);

}  // namespace widrow
