#pragma once

#include <memory>
#include <string>
#include <vector>

#include "widrow/core/figure.h"
#include "widrow/reservoir/links.h"

namespace widrow {

/// The time constants in which a reservoir's start fades to a millionth.
inline constexpr double fading_times = 14;

/// A fixed, random dynamic system that turns a run of inputs into features for a linear readout. It
/// is immutable: all that it remembers is in a state that the caller holds.
class Reservoir {
 public:
  virtual ~Reservoir() = default;

  /// "esn" or "lsm".
  virtual std::string kind() const = 0;
  /// A phrase for people, such as "echo state network of 100 units".
  virtual std::string summary() const = 0;

  virtual const Links& links() const = 0;
  Index units() const { return links().units(); }
  /// The links as they act, with a row for each unit and a column for each source.
  virtual Matrix recurrent_weights() const = 0;
  /// Outputs that are fed back are among these, at the end.
  virtual Index input_count() const = 0;
  /// The first units() features are the units' own activities.
  virtual Index feature_count() const = 0;
  /// About how many rows it takes for a disturbance to fade by a factor of e.
  virtual double time_constant() const = 0;
  /// The cost of a step, in the multiply-adds of a matrix product that would take as long.
  virtual double step_work() const = 0;

  virtual Vector initial_state() const = 0;
  /// Takes `state` through one row. `noise` is null, or is added to the units' net inputs.
  /// It and `features` need room for Links::group more values than are used.
  virtual void step(const double* inputs, const double* noise, double* state,
                    double* features) const = 0;
  /// Adds the steps and states of one row, and returns its features.
  virtual Program::Value add_steps(Program& program, Program::Value inputs) const = 0;

  /// What its units do under a made-up input.
  virtual Figure figure() const = 0;
  virtual Json to_json() const = 0;
  /// Reads either kind. Throws InvalidArgument if the parts disagree.
  static std::shared_ptr<const Reservoir> from_json(const Json& tree);
};

}  // namespace widrow
