#pragma once

#include "kernels/block.h"
#include "widrow/distance/mixture.h"

namespace widrow {

/// A run of rows on its way through a mixture. They are held with a row for each column, so that
/// vectors lie along the samples. It is scratch space for one thread.
class MixturePass {
 public:
  static constexpr Index most_rows = 128;
  /// Squared distances stop here, so that a row far from everything still has probabilities.
  static constexpr double farthest = 1e30;

  MixturePass(Index columns, Index components);

  /// Takes at most most_rows, less `origin`. The padding up to length() is zero.
  void load(MatrixView rows, const Vector& origin);
  Index length() const { return length_; }
  kernels::Block<const double> samples() const { return samples_; }

  /// Loads the rows, and sets log_density() and probabilities(). Returns the origin.
  const Vector& expect(const Mixture& mixture, MatrixView rows);
  const double* log_density() const { return log_density_; }
  /// A row for each component.
  kernels::Block<double> probabilities() const { return probabilities_; }
  /// A row for each column, and one more.
  kernels::Block<double> spare() const { return spare_; }

 private:
  void whiten(const double* inverse_factor);

  Index columns_;
  Index length_ = 0;
  kernels::Buffer<double> memory_;
  kernels::Block<double> samples_;
  kernels::Block<double> spare_;
  kernels::Block<double> probabilities_;
  double* log_density_;
};

}  // namespace widrow
