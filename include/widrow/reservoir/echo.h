#pragma once

#include "widrow/core/options.h"
#include "widrow/reservoir/reservoir.h"

namespace widrow {

/// The fields are the options of kind "esn" that have the same names.
struct EchoSettings {
  double spectral_radius = 0.9;
  double leak = 1;
  double input_scale = 0.3;
  double feedback_scale = 0.3;
  double bias_scale = 0.5;
  bool squares = false;

  void declare(OptionList& list);
};

/// The reservoir of an echo state network (Jaeger 2001), with leaky units:
///     x += leak (tanh(spectral_radius W x + V u + b) - x).
/// Its features are x, the squares of x if they are asked for, and u.
class EchoReservoir final : public Reservoir {
 public:
  /// `links` come from Links::with_unit_radius. u has `inputs` values, and then `fed_back` more.
  EchoReservoir(Links links, const EchoSettings& settings, Index inputs, Index fed_back,
                std::uint64_t seed);
  explicit EchoReservoir(const Json& tree);

  std::string kind() const override { return "esn"; }
  std::string summary() const override;
  const Links& links() const override { return links_; }
  Matrix recurrent_weights() const override { return settings_.spectral_radius * links_.matrix(); }
  const EchoSettings& settings() const { return settings_; }
  Index input_count() const override { return dense_.rows() - 1; }
  Index feature_count() const override {
    return units() * (settings_.squares ? 2 : 1) + input_count();
  }
  double time_constant() const override;
  double step_work() const override;

  /// Where the units settle while u is 0, which spares the readout a jolt from the biases.
  Vector initial_state() const override { return rest_; }
  void step(const double* inputs, const double* noise, double* state,
            double* features) const override;
  Program::Value add_steps(Program& program, Program::Value inputs) const override;

  Figure figure() const override;
  Json to_json() const override;

 private:
  void move(double leak, const double* inputs, const double* noise, double* state,
            double* activities) const;

  Links links_;
  EchoSettings settings_;
  Matrix dense_;  ///< b, and then V'.
  Vector rest_;
};

}  // namespace widrow
