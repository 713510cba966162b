// Learning by reward.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "widrow/control/policy.h"
#include "widrow/core/figure.h"
#include "widrow/optimize/minimize.h"

namespace widrow {

enum class ControlMethod {
  /// The natural policy gradient (Kakade 2001), with a critic and a step of fixed divergence.
  policy_gradient,
  fitted_q,    ///< Fitted Q iteration on all the steps so far (Riedmiller 2005).
  q_learning,  ///< A table: Q(s, a) moves towards r + discount max Q(s', .) (Watkins 1989).
  sarsa,       ///< The same, with the action that is then taken in place of the best.
  evolution,   ///< A gradient-free trainer on the weights, with the return as fitness.
};
constexpr auto names(ControlMethod /*tag*/) {
  return std::array{"policy_gradient", "fitted_q", "q_learning", "sarsa", "evolution"};
}

/// See declare() for each field's meaning.
struct ControlOptions {
  std::optional<ControlMethod> method;
  std::optional<double> goal;
  std::optional<Index> max_steps;
  double discount = 0.99;
  std::optional<std::vector<Index>> hidden;
  bool recurrent = false;
  std::optional<double> learning_rate;
  double exploration = 0.1;
  Trainer trainer = Trainer::cmaes;
  std::optional<int> population;
  std::int64_t seed = 0;
  int threads = 0;

  void declare(OptionList& list);
};

struct ControlResult {
  /// The best that was tried. A table is a linear network, whose weight (a, s) is Q(s, a).
  Policy policy;
  ControlMethod method = ControlMethod::policy_gradient;
  /// Its mean return over episodes that had no part in choosing it. NaN if it was stopped.
  double mean_return = missing;
  StopReason stop_reason = StopReason::max_epochs;  ///< That, `goal` or `callback`.
  Index steps = 0;     ///< Taken in the environment while learning, trials of the policy included.
  Index episodes = 0;  ///< Likewise.
  /// After each round, the steps so far and the mean return in a trial of the policy.
  std::vector<double> trial_steps;
  std::vector<double> trial_returns;

  Figure figure() const;
};

/// Learns in rounds, until the goal is met or the steps are spent. `callback` sees each round as an
/// epoch whose loss is minus the return. The environment is only used on the calling thread.
ControlResult learn_policy(Environment& environment, const ControlOptions& options = {},
                           const EpochCallback& callback = {});

/// Logged steps, a row each. Observations are as a network reads them.
struct Transitions {
  Matrix observations;
  Rows actions;  ///< From 0. Each up to the greatest must occur.
  Vector rewards;
  Matrix next_observations;    ///< Ignored where the task ended.
  std::vector<bool> terminal;  ///< Whether the task ended. A time limit is not an end.
};

struct FittedQOptions {
  double discount = 0.95;
  std::vector<Index> hidden{20};
  std::optional<int> iterations;
  std::int64_t seed = 0;

  void declare(OptionList& list);
};

struct FittedQ {
  Policy policy;  ///< Its network's outputs are Q(s, a), in the rewards' units.
  /// An epoch is an iteration, and its loss the root mean square of r + discount max Q(s', .) -
  /// Q(s, a).
  TrainReport report;
};

/// Fitted Q iteration (Ernst et al. 2005): Levenberg-Marquardt fits a network to
/// r + discount max Q(s', .), again and again.
FittedQ fitted_q(const Transitions& log, const FittedQOptions& options = {},
                 const EpochCallback& callback = {});

}  // namespace widrow
