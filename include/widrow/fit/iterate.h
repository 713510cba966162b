#pragma once

#include <functional>

#include "widrow/fit/job.h"

namespace widrow {

/// Training by epochs that is not a minimiser's: k-means, EM, a map, contrastive divergence.
struct Iteration {
  struct Step {
    double loss = missing;  ///< For the history and the callback.
    bool converged = false;
  };

  int max_epochs = 100;
  /// Whether what an epoch does depends on max_epochs, as a falling rate does. If not, a resumed
  /// fit may be given more epochs.
  bool annealed = false;
  /// Runs an epoch; the first is 0. To resume exactly, draw from Random(job.seed()).branch(epoch).
  std::function<Step(int epoch)> step;
  /// All that `step` changes. These are called only if there is a checkpoint.
  std::function<Json()> save;
  std::function<void(const Json&)> restore;
};

/// Runs the epochs with progress, callbacks, stopping and checkpoints. Once the fit is stopping it
/// returns with no more epochs, perhaps none. Each call in a fit needs a Job::part of its own.
TrainReport iterate(const Job& job, const Iteration& iteration);

}  // namespace widrow
