#pragma once

#include <array>
#include <cstdint>

#include "widrow/core/options.h"
#include "widrow/core/random.h"
#include "widrow/network/network.h"

namespace widrow {

enum class Init {
  /// Nguyen and Widrow 1990: the units' active regions tile the range of what enters the layer.
  /// A layer with no bias, or with no bounded active region, gets `uniform`.
  nguyen_widrow,
  /// Glorot and Bengio 2010: uniform within +-sqrt(6 / (fan in + fan out)), and zero biases.
  glorot,
  uniform,  ///< Uniform on [-1, 1].
  zero,
};
constexpr auto names(Init /*tag*/) {
  return std::array{"nguyen_widrow", "glorot", "uniform", "zero"};
}

/// The net inputs over which a transfer function changes, and the outputs that it can give.
Range active_range(Transfer transfer);
Range output_range(Transfer transfer);

/// Draws one layer's weights and bias. `input_ranges` has the least and greatest value of each of
/// the network's input columns, a row a column; if it is empty they are -1 and 1.
void initialize_layer(Network& network, Index layer, Init method, Random& random,
                      MatrixView input_ranges = Matrix());

/// Draws every layer's.
void initialize(Network& network, Init method = Init::glorot, std::uint64_t seed = 0,
                MatrixView input_ranges = Matrix());

}  // namespace widrow
