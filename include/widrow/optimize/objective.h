#pragma once

#include <array>
#include <optional>
#include <span>

#include "widrow/core/matrix.h"
#include "widrow/optimize/linearization.h"

namespace widrow {

/// `mixed` lets float32 shape a step. Weights, residuals and the loss that accepts a step of a
/// full-batch trainer are float64 either way.
enum class Precision { mixed, float64 };
constexpr auto names(Precision /*tag*/) { return std::array{"mixed", "float64"}; }

/// A function E of a flat weight vector, usually a sum over rows of data. Objectives keep scratch
/// space, so one serves one run at a time.
class Objective {
 public:
  virtual ~Objective() = default;

  /// The number of weights.
  virtual Index size() const = 0;
  virtual double value(const Vector& weights) = 0;
  /// value() of each row of `population`. Override it to take the rows in parallel; the result
  /// must not depend on the threads.
  virtual Vector values(const Matrix& population) {
    Vector all(population.rows());
    for (Index i = 0; i < all.size(); ++i) all[i] = value(population.row(i).transpose());
    return all;
  }
  /// Reports show loss_scale() * E, such as the mean squared error when E is half the sum.
  virtual double loss_scale() const { return 1; }
};

class GradientObjective : public Objective {
 public:
  virtual double value_and_gradient(const Vector& weights, Vector& gradient) = 0;

  /// The number of terms that E sums, and the sum of some of them, with its gradient.
  virtual Index rows() const { return 1; }
  virtual double batch_gradient(const Vector& weights, std::span<const Index> /*batch*/,
                                Precision /*precision*/, Vector& gradient) {
    return value_and_gradient(weights, gradient);
  }
};

/// E is half a sum of squares, or a negative log-likelihood that has a Gauss-Newton matrix.
class GaussNewtonObjective : public GradientObjective {
 public:
  /// The result is valid until the next call.
  virtual Linearization& linearize(const Vector& weights, Precision precision) = 0;
  /// Whether linearize() does anything different in mixed precision.
  virtual bool has_mixed_precision() const { return false; }
  /// The memory, in bytes, that a linearisation will take.
  virtual double linearization_bytes() const = 0;

  /// The number of residuals, from which Bayesian regularisation estimates their variance.
  /// Nothing if E is a likelihood with no such scale.
  virtual std::optional<Index> residual_count() const = 0;
  /// For each weight, a group number from 0. A group shares the variance of its prior.
  virtual Rows prior_groups() const {
    Rows groups(size());
    return groups;
  }
};

}  // namespace widrow
