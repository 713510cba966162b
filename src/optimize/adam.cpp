// Adam (Kingma and Ba 2015) on shuffled mini-batches, for F = E + decay |w|^2 / 2.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "kernels/elementwise.h"
#include "optimize/stepper.h"
#include "widrow/core/random.h"

namespace widrow {
namespace {

class Adam final : public Stepper {
 public:
  Adam(GradientObjective& objective, Vector start, TrainOptions options)
      : Stepper(std::move(start)),
        objective_(objective),
        options_(std::move(options)),
        mean_(Vector::Zero(weights_.size())),
        square_(mean_) {
    keep(mean_, square_, steps_);
    value_ = objective_.value(weights_);
  }

  double prepare() override { return missing; }

  bool step(int epoch) override {
    constexpr double beta1 = 0.9;
    constexpr double beta2 = 0.99;
    Rows order = all_rows(objective_.rows());
    Random(Random(options_.seed).branch(epoch)).shuffle(order);
    // Batches differ in size by a row at most, so that no row counts for more than another.
    const Index rows = std::ssize(order);
    const Index batches = divide_up(rows, options_.batch_size);
    const double scale = objective_.loss_scale();
    value_ = 0;
    for (Index batch = 0; batch < batches; ++batch) {
      const Index first = batch * rows / batches;
      const Index last = (batch + 1) * rows / batches;
      value_ += objective_.batch_gradient(weights_, std::span(order).subspan(first, last - first),
                                          options_.precision, gradient_);
      const double done = (epoch - 1 + (batch + 0.5) / batches) / options_.max_epochs;
      ++steps_;
      const double unbias = std::sqrt(1 - std::pow(beta2, steps_)) / (1 - std::pow(beta1, steps_));
      kernels::adam_update({.gradient_scale = scale * batches,
                            .decay = scale * options_.weight_decay,
                            .beta1 = beta1,
                            .beta2 = beta2,
                            .rate = rate(done) * unbias,
                            .epsilon = 1e-8},
                           gradient_.data(), mean_.data(), square_.data(), weights_.data(),
                           weights_.size());
    }
    // A lone batch's loss is wholly that of the weights before the step.
    if (batches == 1) value_ = objective_.value(weights_);
    return true;
  }

  void annotate(TrainReport& report) const override { report.precision = options_.precision; }

 private:
  /// When annealed: a linear rise over the first twentieth of the run, under half a cosine.
  double rate(double done) const {
    if (!options_.anneal) return options_.learning_rate;
    return options_.learning_rate * std::min(1.0, 20 * done) *
           (1 + std::cos(std::numbers::pi * done)) / 2;
  }

  GradientObjective& objective_;
  TrainOptions options_;
  Vector mean_;
  Vector square_;
  Vector gradient_;
  double steps_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> make_adam(GradientObjective& objective, Vector start,
                                   const TrainOptions& options) {
  return std::make_unique<Adam>(objective, std::move(start), options);
}

}  // namespace widrow
