#pragma once

#include <algorithm>
#include <cmath>

#include "widrow/energy/anneal.h"

namespace widrow {

/// The distances between cities, worked out when they are asked for.
class Roads {
 public:
  /// Throws InvalidArgument for cities that do not suit their metric.
  explicit Roads(const Cities& cities);

  Index size() const { return points_.rows(); }
  double operator()(Index a, Index b) const {
    return metric_ == Cities::Metric::matrix ? points_(a, b) : between_points(a, b);
  }
  double length(const Rows& order) const;
  /// With its length, from city 0 towards the lower of its two neighbours.
  Solution solution(Rows order) const;

  /// Each city's `count` nearest others, nearest first, one city after another.
  std::vector<std::int32_t> neighbors(Index count) const;

 private:
  double between_points(Index a, Index b) const {
    using enum Cities::Metric;
    const double* p = points_.data() + a * points_.cols();
    const double* q = points_.data() + b * points_.cols();
    double sum = 0;
    if (metric_ == manhattan || metric_ == maximum) {
      for (Index k = 0; k < points_.cols(); ++k)
        sum = metric_ == manhattan ? sum + std::abs(p[k] - q[k])
                                   : std::max(sum, std::abs(p[k] - q[k]));
    } else {
      for (Index k = 0; k < points_.cols(); ++k) sum += (p[k] - q[k]) * (p[k] - q[k]);
      sum = std::sqrt(metric_ == att ? sum / 10 : sum);
      if (radius_ > 0) sum = 2 * radius_ * std::asin(std::min(1.0, sum / 2));
    }
    if (rounding_ == Cities::Rounding::none) return sum;
    // A cast is floor() for these numbers, and needs no call.
    const auto whole = static_cast<double>(
        static_cast<Index>(sum + (rounding_ == Cities::Rounding::nearest ? 0.5 : 0)));
    return metric_ == geo || (rounding_ == Cities::Rounding::up && whole < sum) ? whole + 1 : whole;
  }

  Matrix points_;  ///< On a sphere, unit vectors.
  Cities::Metric metric_;
  Cities::Rounding rounding_;
  double radius_ = 0;
};

/// The textbook encoding (Aarts and Korst 1989).
Solution boltzmann_tour(const Roads& roads, const AnnealOptions& options);

}  // namespace widrow
