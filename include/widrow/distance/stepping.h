#pragma once

#include <functional>
#include <vector>

#include "widrow/core/matrix.h"

namespace widrow {

/// One run of k-means or EM, for a caller that shows its progress or saves it.
struct Stepping {
  struct Step {
    double loss = missing;
    bool converged = false;
  };
  using State = std::vector<Matrix>;

  std::function<Step()> step;  ///< Runs an epoch.
  /// A run that is restored before its first step goes on bit for bit.
  std::function<State()> save;
  std::function<void(const State&)> restore;
};

/// Takes as many steps of restart number `run` as it sees fit. Runs may be on different threads.
using Driver = std::function<void(Index run, const Stepping&)>;

}  // namespace widrow
