#pragma once

#include "widrow/core/dataset.h"
#include "widrow/reservoir/reservoir.h"

namespace widrow {

/// How a readout is joined to its reservoir.
struct Wiring {
  Index outputs = 1;
  /// Whether the reservoir's last inputs are the outputs of the row before.
  bool feedback = false;
  /// Whether the readout also sees the features' mean so far, to answer for a whole sequence.
  bool pooled = false;
  /// For a classifier, each target's number of classes, whose outputs stand side by side.
  std::vector<Index> classes;

  /// How many numbers the readout sees: a 1, the features, and their mean if it is pooled.
  Index width(const Reservoir& reservoir) const {
    return 1 + reservoir.feature_count() * (pooled ? 2 : 1);
  }
};

/// A reservoir and its trained readout.
struct ReservoirModel {
  std::shared_ptr<const Reservoir> reservoir;
  Wiring wiring;
  Matrix weights;        ///< A row for each output, of Wiring::width.
  double sharpness = 4;  ///< Classes' probabilities are the softmax of this times their scores.

  Index input_count() const {
    return reservoir->input_count() - (wiring.feedback ? wiring.outputs : 0);
  }

  Vector initial_state() const;
  /// A row of outputs for each row of `inputs`. It takes `state` to their end, so that a run in
  /// pieces equals the whole. With feedback, the next row is given the `measured` outputs, or the
  /// model's own where those are NaN or `measured` has no rows.
  Matrix run(MatrixView inputs, MatrixView measured, Vector& state) const;
  /// As run(), but gives the units' activities.
  Matrix activities(MatrixView inputs, MatrixView measured, Vector& state) const;
  /// As run(), but gives what entered the reservoir: the inputs, and whatever was fed back.
  Matrix drive(MatrixView inputs, MatrixView measured, Vector& state) const;
  /// Adds the steps and states of one row. `drive` is a row of drive().
  Program::Value add_steps(Program& program, Program::Value drive) const;

  Json to_json() const;
  static ReservoirModel from_json(const Json& tree);
};

/// What recursive least squares needs to go on teaching a readout.
struct OnlineReadout {
  /// The upper triangle R, row by row, where R'R is the penalised sum of the products of all that
  /// the readout has seen. Updating R, and not an inverse, cannot lose positive definiteness.
  Vector factor;
  double penalty = 0;
  Vector state;    ///< After the last row that was learnt from.
  Index wait = 0;  ///< Rows still to pass before learning, while a new recording's start fades.
  Index turn = 0;  ///< The weight whose penalty was last renewed.

  /// Teaches `model` the rows that follow, one at a time, and returns what it predicted for each
  /// before learning from it. Each row makes earlier ones count `forgetting` times as much. At 1
  /// the weights are those of ridge regression on all rows.
  Matrix learn(ReservoirModel& model, const Dataset& rows, double forgetting = 1);

  Json to_json() const;
  static OnlineReadout from_json(const Json& tree, const ReservoirModel& model);
};

}  // namespace widrow
