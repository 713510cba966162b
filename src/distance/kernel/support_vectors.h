#pragma once

#include <functional>

#include "widrow/distance/kernel_machine.h"

namespace widrow {

/// The dual problem of a support vector machine, for classes and for quantities alike:
///
///     minimise  a'K a / 2 - y'a + epsilon |a|_1,  where sum(a) = 0 and low <= a <= high.
///
/// For two classes y is 1 or -1, epsilon is 0, and a lies between 0 and y times the row's cost.
struct MarginProblem {
  Vector y;
  Vector low;
  Vector high;
  double epsilon = 0;
  double tolerance = 1e-3;  ///< On the worst violation of the conditions for an optimum.
  double most_work = infinity;
};

/// The prediction is bias + the sum of weight * kernel.
struct MarginSolution {
  Vector weights;
  double bias = 0;
  int rounds = 0;
  bool converged = false;
};

/// `stop` is asked after each round. The solution is feasible whenever it ends.
MarginSolution maximize_margin(Kernel kernel, const Matrix& mapped, const MarginProblem& problem,
                               const std::function<bool()>& stop = {});

}  // namespace widrow
