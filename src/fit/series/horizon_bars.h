#pragma once

#include <vector>

#include "fit/series/course.h"

namespace widrow {

/// How far each encoded target is likely to lie from its prediction, by the number of steps since
/// it was last measured.
struct HorizonBars {
  static constexpr std::array levels{0.0, 0.1,  0.2, 0.3,  0.4,  0.5,  0.6,   0.7,
                                     0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999};
  /// Stands for the steps since a measurement that was never made.
  static constexpr double never_measured = 1 << 20;

  std::vector<double> horizons;  ///< Rising. Widths are straight between them, and level beyond.
  /// For each target: quantiles of the errors' sizes, a row a horizon and a column a level.
  std::vector<Matrix> quantiles;

  /// From the errors on rows that were `held_out` from a model, and from the final model's on the
  /// rows that it has `seen`, which are many more but flatter it. Nothing if there are too few.
  static HorizonBars learn(const ErrorsAhead& held_out, const ErrorsAhead& seen);
  /// Adds a last horizon, with the errors of one long free run.
  void add_free_run(double steps, const Matrix& errors);
  /// Widths that are still growing at the last horizon, as a drifting signal's do, go on growing.
  void extrapolate();

  bool empty() const { return quantiles.empty(); }
  /// Half widths at this level: a row a horizon, a column a target.
  Matrix widths(double level) const;
  /// The same for each of `ages`, which has a column a target.
  Matrix half_widths(const Matrix& ages, double level) const;
  Program::Value add_steps(Program& program, Program::Value measured, double level) const;

  Json to_json() const;
  static HorizonBars from_json(const Json& tree, Index targets);
};

/// For each row and target, the steps since an earlier row measured it.
Matrix steps_since_measured(MatrixView measured);

}  // namespace widrow
