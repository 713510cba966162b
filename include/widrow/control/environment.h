#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "widrow/core/matrix.h"

namespace widrow {

/// What is seen, or what can be done: one of `count` things, or, if that is 0, some numbers.
struct Space {
  Index count = 0;
  /// The numbers' bounds. Those of an action must be finite. Those of an observation only say how
  /// large it usually is, and may be infinite.
  Vector low;
  Vector high;

  /// How many units stand for it in a network.
  Index units() const { return count > 0 ? count : low.size(); }
  /// How many numbers stand for it in a Vector: one thing is its number, from 0.
  Index size() const { return count > 0 ? 1 : low.size(); }
};

/// The rules of a task.
struct Rules {
  Space observation;
  Space action;
  Index step_limit = 1000;     ///< An episode is cut off here. That does not end its rewards.
  std::optional<double> goal;  ///< The mean return that counts as success.
  bool is_random = true;       ///< Whether two episodes with the same actions can differ.

  /// In a finite task, the pairs of state and action that are not allowed.
  std::vector<std::pair<Index, Index>> barred;

  /// Throws InvalidArgument if they make no sense.
  void check() const;
};

struct Feedback {
  Vector observation;
  double reward = 0;
  bool terminated = false;  ///< The task is over, and no more reward can come.
  bool truncated = false;   ///< The episode is over, though the task could go on.
};

class Environment {
 public:
  virtual ~Environment() = default;

  virtual Rules rules() const = 0;
  /// Begins an episode, and returns the first observation.
  virtual Vector reset(std::uint64_t seed) = 0;
  virtual Feedback step(const Vector& action) = 0;
  /// Another like it, for another thread. Null if there can be none.
  virtual std::unique_ptr<Environment> copy() const { return nullptr; }
};

/// A built-in task:
///
///   grid_world    Four moves on a slippery map, as in grid_world().
///   cart_pole     Push left or right, to keep a pole up for 500 steps (Barto et al. 1983).
///   mountain_car  Drive back, coast or drive on, to climb out of a valley (Moore 1990).
///   double_pole   A force that keeps two poles up for 100,000 steps (Wieland 1991).
///   double_pole_no_velocities   The same, seeing positions only, so that it takes a memory.
std::unique_ptr<Environment> make_environment(std::string_view name);

}  // namespace widrow
