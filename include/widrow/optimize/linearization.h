#pragma once

#include "widrow/core/matrix.h"

namespace widrow {

/// The quadratic model of an objective about some weights: E(w + s) = E + g's + s'Hs / 2, where
/// H = J'J is the Gauss-Newton matrix. Forms differ in how they hold H.
class Linearization {
 public:
  virtual ~Linearization() = default;

  /// g.
  virtual const Vector& gradient() const = 0;
  /// The mean of H's diagonal: the scale against which a damping is large or small.
  virtual double mean_curvature() const = 0;

  /// Factorises H + D for a positive diagonal D. False if rounding has left that indefinite.
  virtual bool factorize(const Vector& diagonal) = 0;
  /// -(H + D)^-1 (g + pull), where `pull` is a penalty's gradient.
  virtual Vector solve(const Vector& pull) const = 0;
  /// The diagonal of (H + D)^-1.
  virtual Vector inverse_diagonal() const = 0;
};

}  // namespace widrow
