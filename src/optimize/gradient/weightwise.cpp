// Full-batch trainers in which each weight's step depends on its own slopes alone.
#include <algorithm>
#include <cmath>
#include <utility>

#include "optimize/full_batch.h"
#include "optimize/gradient/descent.h"

namespace widrow {
namespace {

class GradientDescent final : public FullBatch {
 public:
  GradientDescent(GradientObjective& objective, Vector start, const TrainOptions& options)
      : FullBatch(objective, std::move(start), options), descent_(options, weights_.size()) {
    keep(descent_.velocity, descent_.rate, descent_.undone);
  }

  bool step(int /*epoch*/) override {
    Vector moved = weights_;
    descent_.move(moved, 0, moved.size(), descent_.rate * objective_.loss_scale() * gradient_);
    if (moved == weights_) return false;
    Point trial = evaluate(std::move(moved));
    if (descent_.accept(penalized_, trial.penalized)) move_to(std::move(trial));
    return true;
  }

  bool can_settle() const override { return descent_.undone == 0; }
  void annotate(Epoch& epoch) const override { epoch.step_size = descent_.rate; }

 private:
  Descent descent_;
};

/// Riedmiller and Braun 1993, as iRprop- (Igel and Huesken 2000): each weight has a step size,
/// which grows while its gradient keeps its sign, and it rests for an epoch when the sign flips.
class Rprop final : public FullBatch {
 public:
  Rprop(GradientObjective& objective, Vector start, const TrainOptions& options)
      : FullBatch(objective, std::move(start), options),
        increase_(options.rprop_increase),
        decrease_(options.rprop_decrease),
        largest_(options.rprop_max),
        sizes_(Vector::Constant(weights_.size(), options.rprop_start)),
        signs_(Vector::Zero(weights_.size())) {
    keep(sizes_, signs_);
  }

  bool step(int /*epoch*/) override {
    for (Index i = 0; i < weights_.size(); ++i) {
      const double sign = (gradient_[i] > 0) - (gradient_[i] < 0);
      const double agreement = sign * signs_[i];
      if (agreement != 0)
        sizes_[i] = std::min(sizes_[i] * (agreement > 0 ? increase_ : decrease_), largest_);
      signs_[i] = agreement < 0 ? 0 : sign;
    }
    move_to(evaluate(weights_ - sizes_.cwiseProduct(signs_)));
    return true;
  }

 private:
  double increase_;
  double decrease_;
  double largest_;
  Vector sizes_;
  Vector signs_;
};

/// Fahlman 1988: each weight jumps to the vertex of the parabola through its last two slopes,
///     step = last step * slope / (last slope - slope),
/// but by at most `growth` times its last step, and also down its slope unless it has just
/// overshot. The weights do not know of each other, so steps that would blow up the loss are
/// halved.
class Quickprop final : public FullBatch {
 public:
  Quickprop(GradientObjective& objective, Vector start, const TrainOptions& options)
      : FullBatch(objective, std::move(start), options),
        rate_(options.learning_rate * objective.loss_scale()),
        growth_(options.quickprop_growth),
        max_loss_growth_(options.max_loss_growth),
        steps_(Vector::Zero(weights_.size())),
        last_slopes_(steps_) {
    keep(steps_, last_slopes_);
  }

  bool step(int /*epoch*/) override {
    for (Index i = 0; i < weights_.size(); ++i)
      steps_[i] = next_step(steps_[i], last_slopes_[i], gradient_[i]);
    last_slopes_ = gradient_;
    for (; steps_.allFinite() && weights_ + steps_ != weights_; steps_ /= 2) {
      Point trial = evaluate(weights_ + steps_);
      if (is_within_growth(penalized_, trial.penalized, max_loss_growth_)) {
        move_to(std::move(trial));
        return true;
      }
    }
    return false;
  }

 private:
  double next_step(double last_step, double last_slope, double slope) const {
    if (last_step == 0 || slope == 0) return -rate_ * slope;
    const double ratio = slope / (last_slope - slope);
    if (slope * last_step > 0) return last_step * (ratio < 0 ? std::max(ratio, -1.0) : -1);
    // Still downhill. A slope that has not flattened puts the vertex at a maximum, or nowhere.
    return last_step * (ratio > 0 ? std::min(ratio, growth_) : growth_) - rate_ * slope;
  }

  double rate_;
  double growth_;
  double max_loss_growth_;
  Vector steps_;
  Vector last_slopes_;
};

}  // namespace

std::unique_ptr<Stepper> make_weightwise(GradientObjective& objective, Vector start,
                                         const TrainOptions& options) {
  if (options.trainer == Trainer::gd)
    return std::make_unique<GradientDescent>(objective, std::move(start), options);
  if (options.trainer == Trainer::rprop)
    return std::make_unique<Rprop>(objective, std::move(start), options);
  return std::make_unique<Quickprop>(objective, std::move(start), options);
}

}  // namespace widrow
