#pragma once

#include <optional>

#include "widrow/core/program.h"
#include "widrow/network/network.h"
#include "widrow/network/sequence.h"

namespace widrow {

/// Adds the steps that give any network's outputs for the inputs `x`, and returns them. Delay lines
/// and cells become states of the program, which begin at `start`. A network with no inputs
/// ignores `x`. `measured` is a row of Sequence::measured.
Program::Value add_network_steps(Program& program, const Network& network, Program::Value x,
                                 const State& start = {},
                                 std::optional<Program::Value> measured = {});

/// Adds steps that give `measured`, or `own` where that is NaN.
Program::Value add_forcing_steps(Program& program, Program::Value measured, Program::Value own);

/// Adds the steps of a transfer function of the net inputs `n`.
Program::Value add_transfer_steps(Program& program, Transfer transfer, Program::Value n);

}  // namespace widrow
