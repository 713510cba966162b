#pragma once

#include "widrow/distance/radial.h"

namespace widrow {

/// greedy_design for any candidates: each is a row of `candidates`, with a column for each sample.
/// `weights` has one for each sample, or none. The options' spread is not used.
RadialDesign select_forward(Matrix candidates, MatrixView targets, const Vector& weights,
                            const GreedyOptions& options);

}  // namespace widrow
