#pragma once

#include "optimize/stepper.h"
#include "widrow/core/random.h"

namespace widrow {

/// A trainer that only compares values of F = E + decay |w|^2 / 2. It draws each generation on one
/// thread and lets the objective judge it on many. Its weights are the best point that it has seen.
class Search : public Stepper {
 public:
  double prepare() final { return missing; }
  bool step(int epoch) final;
  bool can_settle() const final { return false; }

 protected:
  Search(Objective& objective, Vector start, const TrainOptions& options);

  /// Makes the first population, just before the first generation.
  virtual void begin(Random& random) = 0;
  virtual void advance(Random& random) = 0;

  /// F for each row, with infinity for what is not finite.
  Vector judge(const Matrix& points);
  /// The start, and the rest of a population scattered about it.
  Matrix scatter(Random& random) const;

  TrainOptions options_;
  Index count_;  ///< Of points or chains.
  double loss_scale_;

 private:
  Objective& objective_;
  double least_;  ///< F at the weights.
};

/// Standard normal numbers.
Matrix normal_matrix(Index rows, Index columns, Random& random);
/// The positions of `costs`, from the least.
Rows ranking(const Vector& costs);
/// The root mean square of the rows' differences from their mean.
double spread_of(const Matrix& points);

std::unique_ptr<Stepper> make_cmaes(Objective& objective, Vector start,
                                    const TrainOptions& options);

}  // namespace widrow
