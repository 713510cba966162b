#pragma once

#include <array>

#include "widrow/core/program.h"

namespace widrow {

/// How a standardised value reaches spiking neurons. Spikes are regular, not random, so that a
/// model gives the same answer each time and in every export.
enum class SpikeCode {
  population,  ///< 6 channels, each firing fastest near its own value from -2.5 to 2.5.
  rate,        ///< A channel for each sign, firing in proportion to the size, at every tick from 3.
  delta,       ///< A spike on one of two channels for each rise or fall of 0.25.
  current,     ///< No spikes: the value itself.
};
constexpr auto names(SpikeCode /*tag*/) {
  return std::array{"population", "rate", "delta", "current"};
}

/// Turns `inputs` values into spikes, a tick at a time. Its state has a number for each channel,
/// and starts at zero. Channel c of input i is number c * inputs + i.
struct SpikeEncoder {
  SpikeCode code = SpikeCode::population;
  Index inputs = 0;

  Index channels() const;
  /// About the length of the vector of one input's firing rates.
  double strength() const;

  /// What drives each channel throughout a row.
  void set_levels(const double* values, double* levels) const;
  void tick(const double* levels, double* state, double* spikes) const;

  Program::Value add_levels(Program& program, Program::Value values) const;
  /// Returns the spikes, and moves `state` on.
  Program::Value add_tick(Program& program, Program::Value levels, Program::Value& state) const;
};

}  // namespace widrow
