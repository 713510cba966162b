#pragma once

#include <string>
#include <vector>

#include "widrow/control/environment.h"

namespace widrow {

/// A finite Markov decision process. An action with no outcomes is not allowed in that state, and a
/// state with no allowed action is worth nothing.
struct Mdp {
  struct Outcome {
    Index state = 0;
    Index action = 0;
    Index next = 0;
    double probability = 1;
    double reward = 0;
    bool terminal = false;  ///< Nothing follows it.
  };

  Index states = 0;
  Index actions = 0;
  std::vector<Outcome> outcomes;
  Vector start;  ///< Each state's chance of being the first. If it is empty, they are equal.

  /// Throws InvalidArgument for numbers out of range, and probabilities that do not sum to one.
  void check() const;
};

struct MdpSolution {
  Vector values;
  Matrix action_values;  ///< A row for each state; -infinity where an action is not allowed.
  Rows actions;          ///< The best in each state, and the first of equals.
  int iterations = 0;
};

/// V(s) <- max_a sum p (r + discount V(s')), until it settles. A discount of 1 suits tasks that
/// end; if the values grow without end, it throws InvalidArgument.
MdpSolution value_iteration(const Mdp& mdp, double discount);
/// Evaluates a policy and acts greedily on its values, until it stays the same (Howard 1960).
MdpSolution policy_iteration(const Mdp& mdp, double discount);
/// What each state is worth to one who always takes actions[state].
Vector policy_values(const Mdp& mdp, const Rows& actions, double discount);

/// Draws episodes from the process.
std::unique_ptr<Environment> make_environment(Mdp mdp, Index step_limit = 200);

/// From rows of S (start), G (goal, reward 1), X (pit, reward -1), # (wall) and . (floor). States
/// count along the rows, and the actions are up, right, down and left. A move veers to one side or
/// the other with probability `slip`, and one that does not end the task has `step_reward`.
Mdp grid_world(const std::vector<std::string>& map = {"...G", ".#.X", "S..."}, double slip = 0.2,
               double step_reward = -0.04);

}  // namespace widrow
