#pragma once

#include "optimize/cholesky.h"
#include "widrow/optimize/linearization.h"

namespace widrow {

/// Holds J'J. Its owner fills in `curvature` and `slope`.
class PrimalForm final : public Linearization {
 public:
  static double bytes(Index weights) { return 2 * Triangle::bytes(weights); }

  Triangle curvature;  ///< H
  Vector slope;        ///< g

  /// From residuals r and their Jacobian J: H = J'J and g = J'r.
  void assign(const Matrix& jacobian, const Vector& residuals);

  const Vector& gradient() const override { return slope; }
  double mean_curvature() const override { return curvature.trace() / curvature.size(); }
  bool factorize(const Vector& diagonal) override { return factor_.factorize(curvature, diagonal); }
  Vector solve(const Vector& pull) const override { return factor_.solve(-slope - pull); }
  Vector inverse_diagonal() const override { return factor_.inverse_diagonal(); }

 private:
  Cholesky factor_;
};

/// For fewer residuals than weights, where J is smaller than J'J. It factorises
/// K = I + J D^-1 J', and uses (J'J + D)^-1 = D^-1 - D^-1 J' K^-1 J D^-1 (Woodbury).
class DualForm final : public Linearization {
 public:
  static double bytes(Index residuals, Index weights) {
    return 16.0 * residuals * weights + 2 * Triangle::bytes(residuals);
  }

  void assign(Matrix jacobian, Vector residuals);

  const Vector& gradient() const override { return slope_; }
  double mean_curvature() const override { return jacobian_.squaredNorm() / jacobian_.cols(); }
  bool factorize(const Vector& diagonal) override;
  Vector solve(const Vector& pull) const override;
  Vector inverse_diagonal() const override;

 private:
  Matrix jacobian_;
  Vector residuals_;
  Vector slope_;
  Vector reciprocal_;  ///< D^-1
  kernels::Buffer<double> scaled_;
  Triangle gram_;
  Cholesky factor_;
};

}  // namespace widrow
