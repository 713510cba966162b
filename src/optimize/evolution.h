#pragma once

#include <compare>
#include <functional>
#include <vector>

#include "widrow/core/matrix.h"
#include "widrow/core/options.h"
#include "widrow/core/random.h"

namespace widrow {

/// How good a point is. Any point that breaks no constraint beats any that does (Deb 2000).
struct Merit {
  double violation;
  double cost;
  auto operator<=>(const Merit&) const = default;
};

/// One coordinate of a search: a number in a range, or one of the whole numbers in it.
struct Gene {
  Range range;
  bool is_choice = false;
};

/// Differential evolution (Storn and Price 1997) from a population, a row a point. Its steps are
/// differences between points, so they come to lie along a feasible region however thin or tilted.
/// `judge` gets a whole generation at once. Returns the best point.
Vector evolve(Matrix population, const std::vector<Gene>& genes,
              const std::function<std::vector<Merit>(const Matrix&)>& judge, int generations,
              Random& random);

}  // namespace widrow
