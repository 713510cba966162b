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
  /// A layer's connection to itself is orthogonal (Saxe et al. 2014), other feedback is halved, and
  /// an LSTM's forget gates have a bias of 1.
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

/// Sets the gate biases of LSTM and GRU layers so that their units start with memories that last
/// from 2 to about `steps` steps (Tallec and Ollivier 2018). Long dependencies are then learnt
/// sooner.
void spread_memory(Network& network, double steps);

}  // namespace widrow
