#include "control/practice.h"

#include <fmt/format.h>

#include <cmath>

#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

Index usual_steps(ControlMethod method) {
  using enum ControlMethod;
  return method == evolution ? 5'000'000 : method == fitted_q ? 50'000 : 500'000;
}

ControlMethod method_for(const Rules& rules, const ControlOptions& options) {
  using enum ControlMethod;
  const bool is_finite = rules.observation.count > 0 && rules.action.count > 0;
  // Where nothing is left to chance, one episode tells a policy's worth exactly.
  const ControlMethod method = options.method.value_or(options.recurrent ? evolution
                                                       : is_finite       ? q_learning
                                                       : rules.is_random ? policy_gradient
                                                                         : evolution);
  if (options.recurrent && method != evolution)
    throw InvalidArgument("a recurrent policy needs the method evolution");
  if (!is_finite && (method == q_learning || method == sarsa))
    throw InvalidArgument(
        fmt::format("{} fills a table, and so needs a finite number of states and actions; use {}",
                    name_of(method), rules.action.count > 0 ? "fitted_q" : "policy_gradient"));
  if (!rules.barred.empty() && method != q_learning && method != sarsa)
    throw InvalidArgument(
        "only q_learning and sarsa take a task in which some actions are not allowed");
  if (method == fitted_q && rules.action.count == 0)
    throw InvalidArgument(
        "fitted_q needs a finite number of actions; use policy_gradient or evolution");
  if (!is_gradient_free(options.trainer))
    throw InvalidArgument(fmt::format(
        "evolution has no gradient for the trainer {}; use cmaes, genetic, swarm or annealing",
        name_of(options.trainer)));
  return method;
}

}  // namespace

void ControlOptions::declare(OptionList& list) {
  list.add("method", method,
           "How to learn. By default q_learning for a finite task, evolution for one with no "
           "chance in it, "
           "and otherwise policy_gradient");
  list.add("goal", goal, "The mean return at which to stop; by default the environment's");
  list.add("max_steps", max_steps, "The steps in the environment after which no more rounds begin",
           {1});
  list.add("discount", discount, "What a reward is worth one step earlier", {0, 1});
  list.add("hidden", hidden, "The size of each hidden layer", {1, 1000});
  list.add("recurrent", recurrent,
           "Give the policy a memory: its hidden layers read their own past");
  list.add("learning_rate", learning_rate,
           "The size of a table's step; or the divergence, in nats, of a policy gradient's",
           {1e-9, 1});
  list.add("exploration", exploration,
           "The share of random actions, once a method that learns Q is halfway", {0, 1});
  list.add("trainer", trainer, "The gradient-free trainer for evolution");
  list.add("population", population, "How many policies make a generation", {2, 1e6});
  list.add("seed", seed, "The seed of every random choice", {0});
  list.add("threads", threads,
           "How many threads to use; 0 for all cores. It never changes the result", {0, 4096});
}

Figure ControlResult::figure() const {
  Plot plot{.x = {"Steps in the environment", Axis::Scale::count},
            .y = {"Mean return"},
            .series = {{Series::Mark::line, trial_steps, trial_returns, name_of(method)}}};
  if (const auto goal = policy.rules.goal)
    plot.series.push_back(
        {Series::Mark::guide, {0, static_cast<double>(steps)}, {*goal, *goal}, "goal", -1});
  return {"Learning", "The return in a trial of the policy after each round.", plot};
}

Practice::Practice(Environment& environment, const ControlOptions& options, ControlMethod method,
                   const EpochCallback& callback)
    : environment(environment),
      rules(environment.rules()),
      options(options),
      random(options.seed),
      callback_(callback),
      goal_(options.goal ? options.goal : rules.goal),
      max_steps_(options.max_steps.value_or(usual_steps(method))),
      result_{.policy = {.rules = rules}, .method = method} {
  result_.policy.rules.goal = goal_;
}

void Practice::try_out(const Network& network, Index episodes, std::vector<double>& totals) {
  Controller controller({network, rules});
  for (; episodes > 0; --episodes) {
    const EpisodeTotals episode = play(environment, rules.step_limit, random.bits(), controller);
    count(episode.steps);
    totals.push_back(episode.reward);
  }
}

bool Practice::judge(const Network& network, std::optional<double> known) {
  learning_seconds_ +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - round_start_).count();
  // A policy earns more episodes for as long as it may be the best. It meets the goal only if its
  // mean is two standard errors clear of it.
  std::vector<double> totals;
  double mean = known.value_or(missing);
  double error = 0;
  for (const Index episodes : {3, 7, 30, 60}) {
    if (known) break;
    try_out(network, rules.is_random ? episodes : 1, totals);
    const Eigen::Map<Eigen::ArrayXd> seen(totals.data(), std::ssize(totals));
    mean = seen.mean();
    error = std::sqrt((seen - mean).square().sum()) / seen.size();
    if (!rules.is_random || mean < std::min(best_, goal_.value_or(infinity)) ||
        (totals.size() > 3 && mean - 2 * error < goal_.value_or(infinity)))
      break;
  }
  const bool succeeds = goal_ && mean - 2 * error >= *goal_;
  latest_ = network;
  if (mean >= best_ || succeeds) {
    best_ = mean;
    result_.policy.network = network;
  }
  result_.trial_steps.push_back(result_.steps);
  result_.trial_returns.push_back(mean);
  const Epoch epoch{.number = static_cast<int>(result_.trial_steps.size()),
                    .loss = -mean,
                    .seconds = learning_seconds_};
  if (succeeds) result_.stop_reason = StopReason::goal;
  if (callback_ && callback_(epoch, network.weights()) == Next::stop && !succeeds)
    result_.stop_reason = StopReason::callback;
  round_start_ = std::chrono::steady_clock::now();
  return result_.stop_reason == StopReason::max_epochs && result_.steps < max_steps_;
}

ControlResult Practice::finish(bool latest) {
  if (latest) result_.policy.network = latest_;
  if (result_.stop_reason != StopReason::callback)
    result_.mean_return =
        returns(result_.policy, environment, rules.is_random ? 20 : 1, random.bits()).mean();
  return std::move(result_);
}

ControlResult learn_policy(Environment& environment, const ControlOptions& options,
                           const EpochCallback& callback) {
  check_options(options);
  const Rules rules = environment.rules();
  rules.check();
  const ControlMethod method = method_for(rules, options);
  Practice practice(environment, options, method, callback);
  ControlResult result;
  with_threads(options.threads, [&] {
    result = method == ControlMethod::policy_gradient ? learn_by_gradient(practice)
             : method == ControlMethod::fitted_q      ? learn_by_fitted_q(practice)
             : method == ControlMethod::evolution
                 ? learn_by_evolution(practice)
                 : learn_a_table(practice, method == ControlMethod::sarsa);
  });
  return result;
}

}  // namespace widrow
