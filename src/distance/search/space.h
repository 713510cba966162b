#pragma once

#include <string_view>

#include "distance/search/engine.h"
#include "widrow/distance/neighbors.h"

namespace widrow::search {

/// The largest absolute value in `rows`. Throws InvalidArgument, which calls a row `noun`, unless
/// they are finite and suit the metric.
double check_rows(MatrixView rows, Metric metric, std::string_view noun);

/// A metric, as points whose Euclidean or Manhattan distances are in the same order.
class Space {
 public:
  /// `largest` is the largest absolute value in the rows to be searched.
  Space(Metric metric, double largest);

  Metric metric() const { return metric_; }
  Measure measure() const;
  /// Whether rows serve as points just as they are.
  bool is_plain() const;
  Matrix points(MatrixView rows) const;
  /// The metric's distance between two points that measure() puts `measured` apart.
  double distance(double measured, const double* a, const double* b, Index columns) const;

 private:
  Metric metric_;
  double unit_ = 1;  ///< A power of two that keeps squares from overflow and underflow.
};

}  // namespace widrow::search
