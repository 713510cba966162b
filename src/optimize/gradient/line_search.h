#pragma once

#include <optional>

#include "optimize/full_batch.h"

namespace widrow {

/// A trainer that chooses a direction, and then searches along it for a step's length.
class LineSearcher : public FullBatch {
 public:
  bool step(int epoch) final;

 protected:
  /// `default_slope` is search_slope unless the options give one.
  LineSearcher(GradientObjective& objective, Vector start, const TrainOptions& options,
               double default_slope);

  /// The next direction, given the step just taken and what it did to the gradient. `direction_`
  /// still holds the last one, and `steps_` counts the steps since steepest descent, from 1.
  virtual Vector next_direction(const Vector& move, const Vector& change) = 0;
  /// Whether a direction, other than steepest descent, already has about the right length.
  virtual bool is_scaled() const { return false; }

  Vector direction_;
  double steps_ = 0;

 private:
  std::optional<Point> search();
  std::optional<Point> backtrack(double length, double slope);
  std::optional<Point> bracket(double length, double slope);
  bool falls_enough(const Point& trial, double length, double slope) const;

  LineSearch method_;
  double least_decrease_;
  double most_slope_;
  double last_fall_ = missing;  ///< The last step's length times its first slope.
};

}  // namespace widrow
