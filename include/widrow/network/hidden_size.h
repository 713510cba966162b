#pragma once

#include <vector>

#include "widrow/core/index.h"

namespace widrow {

/// The traditional rules of thumb for the size of a hidden layer. They know nothing of the rows or
/// the noise, so take them as a first guess; kind "net" compares sizes on held-out rows instead.
struct HiddenSizeRules {
  /// The size should lie between those of the input and the output.
  Index between_low = 0;
  Index between_high = 0;
  Index two_thirds = 0;  ///< Two thirds of the inputs, rounded, plus the outputs.
  Index most = 0;        ///< It should be less than twice the inputs.
  /// For several layers: sizes that go from the input's to the output's by a constant factor.
  std::vector<Index> tapered;
};

/// Throws InvalidArgument unless all three are positive.
HiddenSizeRules hidden_size_rules(Index inputs, Index outputs, Index layers = 1);

}  // namespace widrow
