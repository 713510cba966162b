#include "widrow/control/mdp.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/core/error.h"
#include "widrow/core/random.h"

namespace widrow {
namespace {

Matrix total_probabilities(const Mdp& mdp) {
  Matrix totals = Matrix::Zero(mdp.states, mdp.actions);
  for (const Mdp::Outcome& outcome : mdp.outcomes)
    totals(outcome.state, outcome.action) += outcome.probability;
  return totals;
}

/// Bellman's equations for one process and discount.
class Bellman {
 public:
  Bellman(const Mdp& mdp, double discount) : mdp_(mdp), discount_(discount) {
    mdp.check();
    if (std::isnan(discount) || discount < 0 || discount > 1)
      throw InvalidArgument(fmt::format("discount is {} but must be from 0 to 1", discount));
    barred_ = (total_probabilities(mdp).array() > 0)
                  .select(Matrix::Zero(mdp.states, mdp.actions), -infinity);
  }

  MdpSolution greedy(const Vector& values) const {
    MdpSolution best{Vector(mdp_.states), backed_up(mdp_.outcomes, values), Rows(mdp_.states)};
    for (Index state = 0; state < mdp_.states; ++state) {
      const auto row = best.action_values.row(state);
      const double most = row.maxCoeff();
      best.values[state] = std::isinf(most) ? 0 : most;
      while (row[best.actions[state]] < most - tie * std::abs(most)) ++best.actions[state];
    }
    return best;
  }

  Vector evaluate(const Rows& actions, Vector values) const {
    std::vector<Mdp::Outcome> taken = mdp_.outcomes;
    std::erase_if(taken, [&](const Mdp::Outcome& outcome) {
      return outcome.action != actions[outcome.state];
    });
    for (Index state = 0; state < mdp_.states; ++state)
      if (const Index action = actions[state];
          barred_.row(state).maxCoeff() == 0 &&
          (action < 0 || action >= mdp_.actions || barred_(state, action) != 0))
        throw InvalidArgument(fmt::format("action {} is not allowed in state {}", action, state));
    settle(values, [&](const Vector& old) {
      Vector next = Vector::Zero(mdp_.states);
      for (const Mdp::Outcome& outcome : taken) next[outcome.state] += worth(outcome, old);
      return next;
    });
    return values;
  }

  /// Repeats values = step(values) until they stay put, and returns how often.
  template <class Step>
  int settle(Vector& values, const Step& step) const {
    const double most =
        discount_ < 1 ? 100 + 40 / (1 - discount_) : 1e4 + 1e9 / (mdp_.outcomes.size() + 1000.0);
    for (int count = 1; count <= std::min(most, 1e8); ++count) {
      const Vector old = std::exchange(values, step(values));
      if ((values - old).cwiseAbs().maxCoeff() <= 1e-14 * values.cwiseAbs().maxCoeff())
        return count;
    }
    throw InvalidArgument(
        fmt::format("the values do not settle at a discount of {}, as when rewards can go on for "
                    "ever; lower it",
                    discount_));
  }

  /// Values that differ by less than this share are equal.
  static constexpr double tie = 1e-11;

 private:
  double worth(const Mdp::Outcome& outcome, const Vector& values) const {
    return outcome.probability *
           (outcome.reward + (outcome.terminal ? 0 : discount_ * values[outcome.next]));
  }
  Matrix backed_up(const std::vector<Mdp::Outcome>& outcomes, const Vector& values) const {
    Matrix sums = barred_;
    for (const Mdp::Outcome& outcome : outcomes)
      sums(outcome.state, outcome.action) += worth(outcome, values);
    return sums;
  }

  const Mdp& mdp_;
  double discount_;
  Matrix barred_;  ///< 0 for an action that is allowed, and otherwise -infinity.
};

class MdpEnvironment final : public Environment {
 public:
  MdpEnvironment(Mdp mdp, Index step_limit) : mdp_(std::move(mdp)), step_limit_(step_limit) {
    mdp_.check();
    std::erase_if(mdp_.outcomes,
                  [](const Mdp::Outcome& outcome) { return outcome.probability == 0; });
    std::ranges::stable_sort(mdp_.outcomes, {}, choice_of);
    if (mdp_.start.size() == 0) mdp_.start = total_probabilities(mdp_).rowwise().maxCoeff();
    std::partial_sum(mdp_.start.begin(), mdp_.start.end(), mdp_.start.begin());
  }

  Rules rules() const override {
    Rules rules{{mdp_.states}, {mdp_.actions}, step_limit_};
    const Matrix totals = total_probabilities(mdp_);
    for (Index k = 0; k < totals.size(); ++k)
      if (totals.data()[k] == 0 && totals.row(k / mdp_.actions).any())
        rules.barred.emplace_back(k / mdp_.actions, k % mdp_.actions);
    return rules;
  }
  std::unique_ptr<Environment> copy() const override {
    return std::make_unique<MdpEnvironment>(*this);
  }

  Vector reset(std::uint64_t seed) override {
    random_ = Random(seed);
    const double draw = random_.uniform(0, mdp_.start[mdp_.states - 1]);
    state_ = std::upper_bound(mdp_.start.begin(), mdp_.start.end() - 1, draw) - mdp_.start.begin();
    return Vector::Constant(1, state_);
  }

  Feedback step(const Vector& action) override {
    const auto outcomes = std::ranges::equal_range(
        mdp_.outcomes, std::pair(state_, static_cast<Index>(action[0])), {}, choice_of);
    if (outcomes.empty())
      throw InvalidArgument(fmt::format("action {} is not allowed in state {}", action[0], state_));
    auto outcome = outcomes.begin();
    for (double left = random_.uniform();
         outcome + 1 != outcomes.end() && left >= outcome->probability; ++outcome)
      left -= outcome->probability;
    state_ = outcome->next;
    const auto later = std::ranges::lower_bound(mdp_.outcomes, state_, {}, &Mdp::Outcome::state);
    const bool is_dead_end = later == mdp_.outcomes.end() || later->state != state_;
    return {Vector::Constant(1, state_), outcome->reward, outcome->terminal || is_dead_end};
  }

 private:
  static std::pair<Index, Index> choice_of(const Mdp::Outcome& outcome) {
    return {outcome.state, outcome.action};
  }

  Mdp mdp_;  ///< With its outcomes sorted, and its start summed up.
  Index step_limit_;
  Index state_ = 0;
  Random random_{0};
};

}  // namespace

void Mdp::check() const {
  if (states < 1 || actions < 1 || 1.0 * states * actions > 1e9)
    throw InvalidArgument(
        fmt::format("there are {} states and {} actions, but their product must be from 1 to 1e9",
                    states, actions));
  for (const auto& [state, action, next, probability, reward, terminal] : outcomes)
    if (std::min({state, action, next}) < 0 || std::max(state, next) >= states ||
        action >= actions || std::isnan(probability) || probability < 0 || !std::isfinite(reward))
      throw InvalidArgument(
          fmt::format("action {} in state {} leads to {} with probability {} and reward {}, which "
                      "cannot be among {} states and {} actions",
                      action, state, next, probability, reward, states, actions));
  const Matrix totals = total_probabilities(*this);
  for (Index k = 0; k < totals.size(); ++k)
    if (const double total = totals.data()[k]; total != 0 && std::abs(total - 1) > 1e-6)
      throw InvalidArgument(
          fmt::format("the probabilities of action {} in state {} sum to {}, not 1", k % actions,
                      k / actions, total));
  if (start.size() > 0 &&
      (start.size() != states || !(start.array() >= 0).all() || std::abs(start.sum() - 1) > 1e-6))
    throw InvalidArgument(fmt::format("the start needs {} probabilities that sum to 1", states));
}

MdpSolution value_iteration(const Mdp& mdp, double discount) {
  const Bellman bellman(mdp, discount);
  Vector values = Vector::Zero(mdp.states);
  const int count =
      bellman.settle(values, [&](const Vector& old) { return bellman.greedy(old).values; });
  MdpSolution best = bellman.greedy(values);
  best.iterations = count;
  return best;
}

MdpSolution policy_iteration(const Mdp& mdp, double discount) {
  const Bellman bellman(mdp, discount);
  if (discount == 1)
    throw InvalidArgument("policy iteration needs a discount below 1; or use value iteration");
  MdpSolution best = bellman.greedy(Vector::Zero(mdp.states));
  for (int count = 1;; ++count) {
    const Vector values = bellman.evaluate(best.actions, best.values);
    best = bellman.greedy(values);
    best.iterations = count;
    if ((best.values - values).maxCoeff() <= 10 * Bellman::tie * values.cwiseAbs().maxCoeff())
      return best;
  }
}

Vector policy_values(const Mdp& mdp, const Rows& actions, double discount) {
  const Bellman bellman(mdp, discount);
  if (std::ssize(actions) != mdp.states)
    throw InvalidArgument(
        fmt::format("there are {} states but {} actions are given", mdp.states, actions.size()));
  return bellman.evaluate(actions, Vector::Zero(mdp.states));
}

std::unique_ptr<Environment> make_environment(Mdp mdp, Index step_limit) {
  return std::make_unique<MdpEnvironment>(std::move(mdp), step_limit);
}

}  // namespace widrow
