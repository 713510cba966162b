#pragma once

#include <span>
#include <vector>

#include "widrow/fit/series_learner.h"

namespace widrow {

/// An encoded output beyond this many standard deviations has diverged.
inline constexpr double divergence_bound = 1e6;

/// NaN if the target is unknown, and otherwise infinite if the output has diverged.
double error_of(double output, double target);

/// How many rows there are up to the last that has a value.
Index rows_to_last_known(const Matrix& values);
/// One above another. There must be at least one.
Matrix stack_rows(std::span<const Matrix> parts);

/// A stretch for the whole of each.
std::vector<Stretch> whole_of(std::span<const Dataset> recordings);

/// The last `rows` of each.
std::vector<Stretch> latest_of(std::vector<Stretch> stretches, Index rows);

/// Which measured targets a model is given.
enum class Measured { never, before, always };

/// The errors of free runs that start at many rows.
struct ErrorsAhead {
  /// For each output: a row for each start and a column for each step. NaN is unknown, and an
  /// infinity a run that has diverged.
  std::vector<Matrix> errors;
  std::vector<Matrix> targets;  ///< In the same shape.
  Matrix weights;               ///< In the shape of each.
  Rows starts;                  ///< Among the course's rows.

  /// Over all starts and outputs, and steps [first, end).
  double mean_square(Index first, Index end) const;
  double mean_square(Index first, Index end, Index output) const;
};

/// Stretches of recordings to run a model over.
struct Course {
  /// Leaves out each recording's first `warmup` rows, but at most half of it.
  Course(std::span<const Dataset> all, std::span<const Stretch> wanted, Index warmup);

  std::span<const Dataset> recordings;
  std::vector<Stretch> stretches;

  Index rows() const;
  /// The stretches' rows of Dataset::targets, one after another.
  Matrix targets() const;
  Vector weights() const;
  /// Among those, the last of each stretch.
  Rows ends() const;

  /// The outputs for those rows.
  Matrix run(const Dynamics& model, Measured measured) const;
  /// Runs of `steps`, from up to `most_starts` evenly spaced rows. Each has every earlier target.
  ErrorsAhead errors_ahead(const Dynamics& model, Index steps, Index most_starts) const;
};

}  // namespace widrow
