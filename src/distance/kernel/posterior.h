#pragma once

#include <functional>

#include "distance/kernel/covariance.h"
#include "distance/kernel/observations.h"

namespace widrow {

struct PosteriorOptions {
  double work = infinity;  ///< The multiply-adds to spend, unless `exact`.
  Index most_centres = std::numeric_limits<Index>::max();
  bool exact = false;          ///< Factorises the whole matrix, whatever that takes.
  bool leave_one_out = false;  ///< Fills in Posterior::left_out.
  /// If this gives true, what is returned is from a few pooled rows.
  std::function<bool()> stop;
};

struct Posterior {
  KernelMachine::Parts parts;
  bool iterated = false;  ///< By conjugate gradients, and not by a factorisation.
  Observations left_out;  ///< Some of the centres,
  Matrix predictions;     ///< and what the others predict for each.
};

/// The mean of a Gaussian process given the observations. Its prior mean is theirs. Rows are pooled
/// with their neighbours where there are more than the options allow.
Posterior find_posterior(const Observations& seen, const GpPrior& prior,
                         const PosteriorOptions& options);

}  // namespace widrow
