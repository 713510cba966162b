// A kernel model is fitted one head at a time: a target, or many that share their rows.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "distance/kernel/covariance.h"
#include "distance/kernel/observations.h"
#include "widrow/fit/kernel.h"

namespace widrow {

/// Length scales that were given, or learnt by a Gaussian process's marginal likelihood.
struct Tuning {
  GpPrior covariance;
  Scales scales = Scales::shared;
  Vector position;  ///< Of the PriorLoss. Empty if nothing was learnt.
  TrainReport report{.stop_reason = StopReason::converged};
};

struct Head {
  Observations seen;  ///< The rows where its targets are known.
  Splitter splitter;  ///< For those rows.
  bool classes = false;
  Effort effort = Effort::normal;
  double work = 0;
  std::vector<Tuning> earlier;  ///< What the folds found.
};

struct FittedHead {
  KernelMachine::Parts parts;
  Tuning tuning;
  std::string trainer;
  std::vector<std::pair<std::string, double>> settings;  ///< For the report, by option name.
};

FittedHead fit_head(const GpOptions& options, const Head& head, const Job& job);
FittedHead fit_head(const SvmOptions& options, const Head& head, const Job& job);
FittedHead fit_head(const RbfOptions& options, const Head& head, const Job& job);

/// Tries each kernel if none is given. `work` is the multiply-adds to spend.
Tuning tune(const GpOptions& options, const Head& head, double work, const Job& job);

/// The length scales for a kind that is not a Gaussian process, whose kernel is Gaussian unless
/// another is given.
Tuning tune_distance(KernelOptions options, const Head& head, const Job& job);

/// The rows with those of equal inputs merged.
Observations without_repeats(const Observations& seen);

/// From `start`, steps by ones within `limit` of zero, for as long as the loss falls.
int walk_downhill(int start, int limit, const std::function<double(int)>& loss, const Job& job);

}  // namespace widrow
