#pragma once

#include "widrow/control/policy.h"

namespace widrow {

/// An observation as a network reads it. Throws InvalidArgument if it is not of this space.
Vector network_input(const Space& space, const Vector& observation);

/// The same for a space that is finite: the state's number.
Index state_number(const Space& space, const Vector& observation);

/// Throws InvalidArgument unless the reward is finite.
void check_reward(double reward);

struct EpisodeTotals {
  double reward = 0;
  Index steps = 0;
};

/// Plays one episode. choose(observation) gives each action, and see(observation, action, feedback)
/// is shown what came of it.
template <class Choose, class See>
EpisodeTotals play(Environment& environment, Index step_limit, std::uint64_t seed,
                   const Choose& choose, const See& see) {
  EpisodeTotals totals;
  for (Vector observation = environment.reset(seed);;) {
    const Vector action = choose(observation);
    Feedback feedback = environment.step(action);
    check_reward(feedback.reward);
    totals.reward += feedback.reward;
    feedback.truncated = ++totals.steps >= step_limit || feedback.truncated;
    see(observation, action, feedback);
    if (feedback.terminated || feedback.truncated) return totals;
    observation = std::move(feedback.observation);
  }
}

EpisodeTotals play(Environment& environment, Index step_limit, std::uint64_t seed,
                   Controller& controller);

/// Networks learn best on inputs near -1 to 1, but a policy takes them as they come.
struct InputScaling {
  Vector center;
  Vector scale;

  static InputScaling of_bounds(const Space& space);
  /// The columns' means and deviations.
  static InputScaling of_rows(const Matrix& rows);

  Matrix apply(const Matrix& rows) const;
  /// From a network that reads scaled inputs to the same function of raw ones, and back. The layers
  /// that read them need biases, unless the centres are zero.
  Network to_raw(Network network) const;
  Network to_scaled(Network network) const;
};

/// A network with the given hidden layers and random weights.
Network fresh_network(Index inputs, std::vector<Index> hidden, Index outputs, std::uint64_t seed);

}  // namespace widrow
