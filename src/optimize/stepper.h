#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "widrow/optimize/minimize.h"

namespace widrow {

/// One trainer's rule for an epoch. Minimizer holds what they share: limits, validation, history.
class Stepper {
 public:
  virtual ~Stepper() = default;
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  const Vector& weights() const { return weights_; }
  /// The objective at weights(), without the penalty.
  double value() const { return value_; }

  /// Comes before each step. Returns the norm of the gradient, penalty included, or NaN.
  virtual double prepare() = 0;
  /// Runs epoch number `epoch`, from 1. False, with the weights as they were, if no step helps.
  virtual bool step(int epoch) = 0;

  /// Whether a loss that has stood still for some epochs means that the run has converged.
  virtual bool can_settle() const { return true; }

  /// Fill in the fields that only the trainer knows.
  virtual void annotate(Epoch& /*epoch*/) const {}
  virtual void annotate(TrainReport& /*report*/) const {}

  Json save() const;
  void restore(const Json& state);

 protected:
  explicit Stepper(Vector start);

  /// Makes members part of the saved state. A vector or matrix must have its size already.
  template <class... Members>
  void keep(Members&... members) {
    (keep_one(members), ...);
  }

  Vector weights_;
  double value_ = missing;

 private:
  void keep_one(double& scalar) { scalars_.push_back(&scalar); }
  void keep_one(Vector& vector) { vectors_.push_back(&vector); }
  void keep_one(Matrix& matrix) { matrices_.push_back(&matrix); }

  std::vector<double*> scalars_;
  std::vector<Vector*> vectors_;
  std::vector<Matrix*> matrices_;
};

std::unique_ptr<Stepper> make_levenberg_marquardt(GaussNewtonObjective& objective, Vector start,
                                                  const TrainOptions& options);
/// L-BFGS or scaled conjugate gradients.
std::unique_ptr<Stepper> make_full_batch(GradientObjective& objective, Vector start,
                                         const TrainOptions& options);
/// Gradient descent, Rprop or Quickprop.
std::unique_ptr<Stepper> make_weightwise(GradientObjective& objective, Vector start,
                                         const TrainOptions& options);
/// Conjugate gradients, BFGS or one-step secant.
std::unique_ptr<Stepper> make_line_searcher(GradientObjective& objective, Vector start,
                                            const TrainOptions& options);
/// Adam or stochastic gradient descent.
std::unique_ptr<Stepper> make_mini_batch(GradientObjective& objective, Vector start,
                                         const TrainOptions& options);
std::unique_ptr<Stepper> make_gradient_free(Objective& objective, Vector start,
                                            const TrainOptions& options);

/// The chains or points that a gradient-free trainer starts with, for `size` weights.
Index population_size(const TrainOptions& options, Index size);

/// Throws InvalidArgument if there is no room for `bytes`, which grow as `weights` to this power.
void check_memory(double bytes, Trainer trainer, Index weights, int power = 2);

}  // namespace widrow
