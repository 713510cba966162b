#pragma once

#include <span>

#include "widrow/core/program.h"
#include "widrow/fit/knn.h"

namespace widrow::knn {

/// How encoded inputs become points, whose Euclidean or Manhattan distances are in the metric's
/// order. Models search these, so that an export can do the same arithmetic.
struct Geometry {
  Metric metric = Metric::euclidean;
  InputScaling scaling = InputScaling::standard;
  /// Coordinates are (x + shifts) * scales. For great_circle only two scales are not zero, and they
  /// give radians.
  Vector shifts;
  Vector scales;
  /// Whether points are rounded to multiples of 2^-24. Sums of their differences are then exact in
  /// any order, so every export breaks ties as the library does.
  bool rounds = false;

  /// Throws InvalidArgument if the inputs do not suit the metric.
  static Geometry of(const Encoding& encoding, Metric metric, InputScaling scaling, bool may_round);
  static Geometry from_json(const Json& tree);
  Json to_json() const;

  Matrix points(MatrixView x) const;
  Metric point_metric() const { return metric == Metric::manhattan ? metric : Metric::euclidean; }
  /// A distance between points becomes one in proportion to the metric's.
  double distance(double between_points) const;
  /// The steps that give those distances from x to each of `points`, after the steps that give the
  /// values to rank them by.
  std::array<Program::Value, 2> add_steps(Program& program, Program::Value x, Matrix points) const;
};

struct Recipe {
  Geometry geometry;
  Index k = 1;
  Weighting weighting = Weighting::uniform;

  static Recipe from_json(const Json& tree);
  Json to_json() const;
};

/// Rows whose targets are all known.
struct Examples {
  Matrix inputs;
  Matrix targets;
  Vector weights;  ///< Positive.
};

/// The weighted mean of the targets of `rows`, which are at these distances, nearest first.
void blend(const Examples& examples, Weighting weighting, std::span<const Index> rows,
           const double* distances, double* mean);
/// The same from a value for every example, of which `chosen` marks the nearest.
Program::Value add_blend(Program& program, const Examples& examples, Weighting weighting,
                         Program::Value chosen, Program::Value distances);

}  // namespace widrow::knn
