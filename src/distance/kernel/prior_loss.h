#pragma once

#include <vector>

#include "distance/kernel/covariance.h"
#include "distance/kernel/observations.h"
#include "widrow/optimize/objective.h"

namespace widrow {

/// Length scales that leave typical rows about one apart. With more than one piece, the knots are
/// each input's quantiles and the slopes go part of the way to its ranks.
InputMap starting_map(Kernel kernel, const Matrix& inputs, Index pieces);

/// How badly a Gaussian process's prior suits some rows: minus the logarithm of their marginal
/// likelihood at the best variance, or its like for their leave-one-out errors. A weak penalty
/// holds the inputs' scales together. The rows are in blocks that are taken to be independent, so
/// one block of all the rows is exact. Its weights are the logarithms of factors on a starting
/// prior.
class PriorLoss final : public GradientObjective {
 public:
  /// What may differ from the start, and how it is judged.
  struct Terms {
    bool noise = true;
    bool common_scale = true;
    bool each_scale = true;
    bool leave_one_out = false;
    double worth = 1;  ///< A factor on the rows' part, for targets that repeat one another.
  };

  PriorLoss(const Observations& seen, const std::vector<Rows>& blocks, GpPrior start, Terms terms);

  Index size() const override;
  double value(const Vector& weights) override { return evaluate(weights, nullptr); }
  double value_and_gradient(const Vector& weights, Vector& gradient) override {
    return evaluate(weights, &gradient);
  }
  double loss_scale() const override { return 1 / (terms_.worth * count_); }

  GpPrior covariance(const Vector& weights) const;

  /// About the multiply-adds that a block adds to an evaluation.
  static double block_work(Index rows, Index inputs, Index targets, bool leave_one_out);

 private:
  struct Block {
    Observations seen;  ///< With centred targets.
    Matrix mapped;
    Cholesky factor;
    Matrix solved;  ///< K^-1 y, a row for each target.
    Triangle inverse;
    Vector precisions;  ///< The inverse's diagonal, if rows are left out.
    double misfit = 0;
    Matrix by_slope;
    double by_noise = 0;
  };

  double evaluate(const Vector& weights, Vector* gradient);
  void solve(Block& block, const GpPrior& at) const;
  /// W, over the number of targets.
  Triangle sensitivities(Block& block) const;
  void differentiate(Block& block, const GpPrior& at) const;

  std::vector<Block> blocks_;
  GpPrior start_;
  Terms terms_;
  double least_noise_;
  double count_ = 0;    ///< Of target values.
  double repeats_ = 0;  ///< Of them, those that were merged away, and their sum of squares.
  double scatter_ = 0;
  double variance_ = 1;
};

}  // namespace widrow
