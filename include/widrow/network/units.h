// Small classical networks, with zero weights unless they are designed.
#pragma once

#include <array>
#include <vector>

#include "widrow/network/grid.h"
#include "widrow/network/network.h"

namespace widrow {

/// A McCulloch-Pitts unit. Its inputs, 0 or 1, are the excitatory ones and then the inhibitory
/// ones. It fires if at least `threshold` of the first are on, and none of the second.
Network mcculloch_pitts(Index excitatory, Index inhibitory, Index threshold);

enum class Gate { all, any, not_all, none, odd };
constexpr auto names(Gate /*tag*/) { return std::array{"and", "or", "nand", "nor", "xor"}; }

/// Threshold units that compute a gate of inputs that are 0 or 1. XOR has a hidden layer, and the
/// others are one unit. NOT is NAND of one input.
Network logic_gate(Gate gate, Index inputs = 2);

/// One layer: a perceptron with Transfer::step, ADALINE with Transfer::linear, and an adaptive
/// filter if it also has delays.
Network single_layer(Index inputs, Index units, Transfer transfer, bool has_bias = true,
                     std::vector<int> delays = {0});

/// A layer in which the unit nearest to the input wins. The units lie on a grid of these `sizes`.
Network competitive_layer(Index inputs, const std::vector<Index>& sizes,
                          Topology topology = Topology::hexagonal, bool has_bias = false);

}  // namespace widrow
