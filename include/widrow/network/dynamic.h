// The classical dynamic networks. Each comes with zero weights, like mlp(): initialize() draws
// them. The hidden layers come first, in order, and the output layer is the last.
#pragma once

#include <vector>

#include "widrow/network/network.h"
#include "widrow/network/sequence.h"

namespace widrow {

using Delays = std::vector<int>;

/// The sizes and functions of a dynamic network.
struct DynamicShape {
  Index inputs = 1;  ///< May be 0 for a network with feedback.
  std::vector<Index> hidden{10};
  Index outputs = 1;
  Transfer transfer = Transfer::tanh;  ///< LSTM and GRU layers must keep tanh.
  Transfer output_transfer = Transfer::linear;
  /// The output layer also reads the inputs, and the feedback of a NARX, at their delays.
  bool shortcut = false;
};

Network time_delay_network(const DynamicShape& shape, const Delays& delays);
/// A list of delays for what enters each hidden layer, and then for the output layer.
Network distributed_delay_network(const DynamicShape& shape, const std::vector<Delays>& delays);

/// Open: the last input is the measured output. Closed: the network reads its own.
enum class Loop { open, closed };
constexpr auto names(Loop /*tag*/) { return std::array{"open", "closed"}; }

/// Open and closed, it has the same weights in the same order.
Network narx_network(const DynamicShape& shape, const Delays& input_delays,
                     const Delays& feedback_delays, Loop loop = Loop::closed);
/// A NARX with no inputs but the feedback, whatever `shape` says.
Network nar_network(DynamicShape shape, const Delays& feedback_delays, Loop loop = Loop::closed);

/// Each hidden layer reads its own past.
Network layer_recurrent_network(const DynamicShape& shape, const Delays& delays);
Network elman_network(const DynamicShape& shape);
/// The first layer reads a context c = decay c' + (1 - decay) y' of the outputs y. Unless `decay`
/// is 0, the context is a layer of its own, just before the output layer.
Network jordan_network(const DynamicShape& shape, double decay = 0);
/// Every unit, the outputs too, reads the inputs and what every unit gave a step before.
Network fully_recurrent_network(const DynamicShape& shape);
/// Hidden layers of continuous cells, whose time constants, in steps, are spread geometrically.
Network continuous_time_network(const DynamicShape& shape, double shortest = 1,
                                double longest = 20);
Network lstm_network(const DynamicShape& shape);
Network gru_network(const DynamicShape& shape);

/// What read `input` reads `layer` instead, and the input is removed.
Network close_loop(Network network, Index input, Index layer);
/// What read `layer` only through delays reads a new, last input instead. A cell's connection to
/// itself stays.
Network open_loop(Network network, Index layer);

/// The same changes to a state. `input` is the number that the input has in the open network.
State close_loop(State state, Index input, Index layer);
State open_loop(State state, Index input, Index layer);

}  // namespace widrow
