#pragma once

#include <cmath>

#include "widrow/optimize/minimize.h"

namespace widrow {

/// Whether a loss has grown by no more than `factor`. False if it has become NaN.
inline bool is_within_growth(double before, double after, double factor) {
  return after <= before || after - before <= (factor - 1) * std::abs(before);
}

/// Gradient descent's rule, for full batches and small ones: momentum (Polyak 1964), Nesterov's
/// look-ahead (as in Sutskever et al. 2013) and the adaptive rate of Vogl et al. 1988.
class Descent {
 public:
  Descent(const TrainOptions& options, Index size)
      : velocity(Vector::Zero(size)), rate(options.learning_rate), options_(options) {}

  /// Steps `count` weights from `first`, given push = rate * gradient:
  ///     v = momentum * v - push,   w += v,   or with the look-ahead w += momentum * v - push.
  template <class Expression>
  void move(Vector& weights, Index first, Index count, const Expression& push) {
    auto v = velocity.segment(first, count);
    // The offset keeps a dead unit's velocity from decaying into denormal numbers, which are slow.
    v = ((options_.momentum * v - push).array() + 1e-200 - 1e-200).matrix();
    if (options_.nesterov)
      weights.segment(first, count) += options_.momentum * v - push;
    else
      weights.segment(first, count) += v;
  }

  /// Adapts the rate to what an epoch did to the loss. False if the epoch is to be undone.
  bool accept(double before, double after) {
    if (!options_.adaptive_rate) return true;
    const bool accepted = is_within_growth(before, after, options_.max_loss_growth);
    undone = accepted ? 0 : 1;
    if (after < before) rate *= options_.rate_increase;
    if (!accepted) {
      rate *= options_.rate_decrease;
      velocity.setZero();
    }
    return accepted;
  }

  Vector velocity;
  double rate;
  double undone = 0;  ///< 1 if the last epoch was.

 private:
  TrainOptions options_;
};

}  // namespace widrow
