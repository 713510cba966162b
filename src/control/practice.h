#pragma once

#include <chrono>

#include "control/episode.h"
#include "widrow/control/learn.h"
#include "widrow/core/random.h"

namespace widrow {

/// What every method shares: the environment, the count of steps, trials of each round's policy,
/// and the best of those.
class Practice {
 public:
  Practice(Environment& environment, const ControlOptions& options, ControlMethod method,
           const EpochCallback& callback);

  Environment& environment;
  const Rules rules;
  const ControlOptions& options;
  Random random;

  /// The share of the steps that has been spent.
  double spent() const { return std::min(1.0, 1.0 * result_.steps / max_steps_); }
  Index max_steps() const { return max_steps_; }
  const std::optional<double>& goal() const { return goal_; }
  void count(Index steps, Index episodes = 1) {
    result_.steps += steps;
    result_.episodes += episodes;
  }

  /// Plays whole episodes until they have taken at least so many steps. See play().
  template <class Choose, class See>
  void explore(Index steps, const Choose& choose, const See& see) {
    for (const Index end = result_.steps + steps; result_.steps < end;)
      count(play(environment, rules.step_limit, random.bits(), choose, see).steps);
  }

  /// Ends a round with a trial of this network, unless its return is already `known`. False once
  /// learning should end.
  bool judge(const Network& network, std::optional<double> known = {});
  /// With `latest`, the policy is the last one judged instead of the best.
  ControlResult finish(bool latest = false);

 private:
  /// Adds `episodes` more returns.
  void try_out(const Network& network, Index episodes, std::vector<double>& totals);

  const EpochCallback& callback_;
  std::optional<double> goal_;
  Index max_steps_;
  ControlResult result_;
  Network latest_;
  double best_ = -infinity;
  double learning_seconds_ = 0;  ///< Outside the trials.
  std::chrono::steady_clock::time_point round_start_ = std::chrono::steady_clock::now();
};

ControlResult learn_by_gradient(Practice& practice);
ControlResult learn_by_fitted_q(Practice& practice);
ControlResult learn_a_table(Practice& practice, bool on_policy);
ControlResult learn_by_evolution(Practice& practice);

}  // namespace widrow
