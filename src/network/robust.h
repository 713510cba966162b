#pragma once

#include <cmath>

#include "widrow/network/train.h"

namespace widrow {

/// The loss rho(r) of one residual, for every Loss but cross-entropy.
///
/// Each rho is concave in r^2, so it lies under the parabola that touches it at r with curvature
/// weight(r). Levenberg-Marquardt uses that curvature, which is iteratively re-weighted least
/// squares.
class ResidualLoss {
 public:
  /// Throws InvalidArgument for a width that is not positive.
  ResidualLoss(Loss loss, std::optional<double> width);

  bool is_robust() const { return loss_ >= Loss::huber; }

  double value(double r) const {
    switch (loss_) {
      case Loss::huber: return std::abs(r) <= c_ ? r * r / 2 : c_ * (std::abs(r) - c_ / 2);
      case Loss::absolute: return r * r / (std::sqrt(r * r + c_ * c_) + c_) / 2;
      case Loss::cauchy: return c_ * c_ * std::log1p(r * r / (c_ * c_)) / 2;
      default: return r * r / 2;
    }
  }

  /// rho'(r) / r.
  double weight(double r) const {
    switch (loss_) {
      case Loss::huber: return std::abs(r) <= c_ ? 1 : c_ / std::abs(r);
      case Loss::absolute: return 0.5 / std::sqrt(r * r + c_ * c_);
      case Loss::cauchy: return 1 / (1 + r * r / (c_ * c_));
      default: return 1;
    }
  }

 private:
  Loss loss_;
  double c_;
};

}  // namespace widrow
