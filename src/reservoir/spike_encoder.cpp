#include "widrow/reservoir/spike_encoder.h"

#include <algorithm>
#include <cmath>

namespace widrow {
namespace {

constexpr Index tuning_curves = 6;
constexpr double full_rate_value = 3;
constexpr double delta_step = 0.25;

/// A channel's level is a function of slope * value + offset.
struct ChannelLine {
  double slope;
  double offset;
};

ChannelLine line_of(SpikeCode code, Index channel) {
  const double sign = channel == 0 ? 1 : -1;
  switch (code) {
    case SpikeCode::population: return {1, (tuning_curves - 1) / 2.0 - channel};
    case SpikeCode::rate: return {sign / full_rate_value, 0};
    case SpikeCode::delta: return {sign / delta_step, 0};
    case SpikeCode::current: break;
  }
  return {1, 0};
}

}  // namespace

Index SpikeEncoder::channels() const {
  return inputs * (code == SpikeCode::population ? tuning_curves
                   : code == SpikeCode::current  ? 1
                                                 : 2);
}

double SpikeEncoder::strength() const {
  return code == SpikeCode::rate || code == SpikeCode::delta ? 1 / full_rate_value : 1;
}

void SpikeEncoder::set_levels(const double* values, double* levels) const {
  for (Index channel = 0; channel < channels() / inputs; ++channel) {
    const auto [slope, offset] = line_of(code, channel);
    for (Index i = 0; i < inputs; ++i) {
      const double level = slope * values[i] + offset;
      *levels++ = code == SpikeCode::population ? std::exp(-level * level)
                  : code == SpikeCode::rate     ? std::clamp(level, 0.0, 1.0)
                                                : level;
    }
  }
}

void SpikeEncoder::tick(const double* levels, double* state, double* spikes) const {
  const Index count = channels();
  if (code == SpikeCode::current) {
    std::copy_n(levels, count, spikes);
  } else if (code == SpikeCode::delta) {  // the state counts the steps sent so far, in each sense
    for (Index c = 0; c < count; ++c) spikes[c] = levels[c] - state[c] >= 1 ? 1 : 0;
    for (Index c = 0; c < count; ++c) state[c] += spikes[c] - spikes[(c + inputs) % count];
  } else {  // the state is a phase, which gives a spike at each whole turn
    for (Index c = 0; c < count; ++c) {
      state[c] += levels[c];
      spikes[c] = state[c] >= 1 ? 1 : 0;
      state[c] -= spikes[c];
    }
  }
}

Program::Value SpikeEncoder::add_levels(Program& program, Program::Value values) const {
  using enum Program::Function;
  Rows picks(channels());
  Vector slopes(channels());
  Vector offsets(channels());
  for (Index c = 0; c < channels(); ++c) {
    const ChannelLine line = line_of(code, c / inputs);
    picks[c] = c % inputs;
    slopes[c] = line.slope;
    offsets[c] = line.offset;
  }
  const Program::Value level = program.map_with(
      add, program.map_with(multiply, program.gather(values, picks), slopes), offsets);
  if (code == SpikeCode::population) return program.map(gaussian, level);
  if (code != SpikeCode::rate) return level;
  return program.map_with(minimum, program.map_with(maximum, level, 0.0), 1.0);
}

Program::Value SpikeEncoder::add_tick(Program& program, Program::Value levels,
                                      Program::Value& state) const {
  using enum Program::Function;
  if (code == SpikeCode::current) return levels;
  const bool is_delta = code == SpikeCode::delta;
  const Program::Value reached = program.map(is_delta ? subtract : add, levels, state);
  const Program::Value spikes = program.map(at_most, program.constant(1), reached);
  if (is_delta) {
    Rows opposite = all_rows(channels());
    std::ranges::rotate(opposite, opposite.begin() + inputs);
    state =
        program.map(add, state, program.map(subtract, spikes, program.gather(spikes, opposite)));
  } else {
    state = program.map(subtract, reached, spikes);
  }
  return spikes;
}

}  // namespace widrow
