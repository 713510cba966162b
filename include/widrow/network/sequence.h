#pragma once

#include <vector>

#include "widrow/core/matrix.h"

namespace widrow {

/// All that a dynamic network remembers between steps. Whatever is left out is zero, so State{} is
/// a cold start: a list may be short or empty, and so may a matrix, whose last row is the latest.
/// Rows older than the network's delays reach are ignored.
struct State {
  std::vector<Matrix> inputs;  ///< For each input, its past values: a row a step, oldest first.
  std::vector<Matrix> layers;  ///< For each layer, its past outputs, likewise.
  std::vector<Matrix> cells;   ///< For each layer, one row: c, if it is LSTM or continuous.
};

/// One recording. Rows are steps.
struct Sequence {
  Matrix inputs;  ///< For a network with no inputs, a row a step and no columns.
  /// A row a step, or a single row that labels the whole sequence. NaN is a missing target.
  Matrix targets;
  Matrix weights;    ///< Empty; one column, a weight a row of `targets`; or the shape of `targets`.
  State start;       ///< What came before the first step.
  Index warmup = 0;  ///< The first steps, whose outputs do not count.
  /// Teacher forcing: where this is not NaN, it takes the place of an output in what is fed back
  /// through delays. A column an output, and a row for each of the first steps; it may be empty.
  Matrix measured;

  Index steps() const { return inputs.rows(); }
};

/// Recordings of any lengths. Delays never reach from one into another.
using Sequences = std::vector<Sequence>;

}  // namespace widrow
