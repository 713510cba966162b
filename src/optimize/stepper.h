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

  /// Fill in the fields that only the trainer knows.
  virtual void annotate(Epoch& /*epoch*/) const {}
  virtual void annotate(TrainReport& /*report*/) const {}

  Json save() const;
  void restore(const Json& state);

 protected:
  explicit Stepper(Vector start);

  /// Makes members part of the saved state. A vector must have its size already.
  template <class... Members>
  void keep(Members&... members) {
    (keep_one(members), ...);
  }

  Vector weights_;
  double value_ = missing;

 private:
  void keep_one(double& scalar) { scalars_.push_back(&scalar); }
  void keep_one(Vector& vector) { vectors_.push_back(&vector); }

  std::vector<double*> scalars_;
  std::vector<Vector*> vectors_;
};

std::unique_ptr<Stepper> make_levenberg_marquardt(GaussNewtonObjective& objective, Vector start,
                                                  const TrainOptions& options);
/// L-BFGS, scaled conjugate gradients or Rprop.
std::unique_ptr<Stepper> make_full_batch(GradientObjective& objective, Vector start,
                                         const TrainOptions& options);
std::unique_ptr<Stepper> make_adam(GradientObjective& objective, Vector start,
                                   const TrainOptions& options);

}  // namespace widrow
