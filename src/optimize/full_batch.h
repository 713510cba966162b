#pragma once

#include <utility>

#include "optimize/stepper.h"

namespace widrow {

/// A first-order trainer that sees every row in each step. It minimises F = E + decay |w|^2 / 2.
class FullBatch : public Stepper {
 public:
  FullBatch(GradientObjective& objective, Vector start, const TrainOptions& options)
      : Stepper(std::move(start)), objective_(objective), decay_(options.weight_decay) {
    move_to(evaluate(weights_));
    keep(gradient_, penalized_);
  }
  double prepare() override { return gradient_.stableNorm(); }

 protected:
  struct Point {
    Vector weights;
    Vector gradient;   ///< Of F.
    double value;      ///< E
    double penalized;  ///< F
  };

  Point evaluate(Vector weights) {
    Point point{.weights = std::move(weights)};
    point.value = objective_.value_and_gradient(point.weights, point.gradient);
    point.penalized = point.value + 0.5 * decay_ * point.weights.squaredNorm();
    point.gradient += decay_ * point.weights;
    return point;
  }

  void move_to(Point point) {
    weights_ = std::move(point.weights);
    gradient_ = std::move(point.gradient);
    value_ = point.value;
    penalized_ = point.penalized;
  }

  GradientObjective& objective_;
  Vector gradient_;
  double penalized_ = missing;

 private:
  double decay_;
};

}  // namespace widrow
