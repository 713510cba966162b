#pragma once

#include <functional>

#include "widrow/core/options.h"
#include "widrow/reservoir/reservoir.h"
#include "widrow/reservoir/spike_encoder.h"

namespace widrow {

/// The fields are the options of kind "lsm" that have the same names. Times are in rows.
struct LiquidSettings {
  SpikeCode encoder = SpikeCode::population;
  int ticks = 4;
  int refractory = 1;
  double inhibitory = 0.2;
  double membrane_time = 1;
  double synapse_time = 1;
  double filter_time = 3;
  double weight_scale = 1;
  double input_scale = 1;

  void declare(OptionList& list);
};

/// The reservoir of a liquid state machine (Maass, Natschläger and Markram 2002): leaky
/// integrate-and-fire neurons, each of which only excites or only inhibits. Its features are the
/// neurons' filtered spikes.
class LiquidReservoir final : public Reservoir {
 public:
  /// `links` come from Links::random.
  LiquidReservoir(const Links& links, const LiquidSettings& settings, Index inputs,
                  std::uint64_t seed);
  explicit LiquidReservoir(const Json& tree);

  std::string kind() const override { return "lsm"; }
  std::string summary() const override;
  const Links& links() const override { return links_; }
  Matrix recurrent_weights() const override { return settings_.weight_scale * links_.matrix(); }
  const LiquidSettings& settings() const { return settings_; }
  /// The first so many neurons excite, and the rest inhibit.
  Index excitatory() const;
  Index input_count() const override { return encoder_.inputs; }
  Index feature_count() const override { return units(); }
  double time_constant() const override;
  double step_work() const override;

  Vector initial_state() const override;
  void step(const double* inputs, const double* noise, double* state,
            double* features) const override;
  Program::Value add_steps(Program& program, Program::Value inputs) const override;

  /// A row for each spike that `inputs` cause from the initial state: its time in rows, and its
  /// neuron.
  Matrix spikes(MatrixView inputs) const;

  Figure figure() const override;
  Json to_json() const override;

 private:
  void set_rates();
  /// One row. Unless `watch` is null it is called after each tick, while `work` holds the spikes.
  /// Returns the filtered spikes.
  const double* run_ticks(const double* inputs, const double* noise, double* state, double* work,
                          const std::function<void(int tick)>& watch) const;

  Links links_;
  LiquidSettings settings_;
  SpikeEncoder encoder_;
  Matrix dense_;  ///< Each neuron's steady current, and then its weight from each channel.
  // The share of the way that each filter goes in a tick.
  double membrane_rate_ = 0;
  double filter_rate_ = 0;
  double channel_rate_ = 0;
  Vector synapse_rates_;
};

}  // namespace widrow
