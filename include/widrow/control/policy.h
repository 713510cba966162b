#pragma once

#include "widrow/control/environment.h"
#include "widrow/network/recurrent.h"

namespace widrow {

/// A controller. Its network reads an observation in its own units, or an indicator for each state.
/// Of several actions it takes the one whose output is greatest; otherwise its outputs, clipped to
/// -1 and 1, span the action's bounds. The network may be recurrent.
struct Policy {
  Network network;
  Rules rules;

  /// Of the rules, it keeps the spaces.
  Json to_json() const;
  static Policy from_json(const Json& tree);
};

/// A policy at work, with its memory of the episode so far.
class Controller {
 public:
  /// Throws InvalidArgument if the network does not suit the rules.
  explicit Controller(const Policy& policy);

  /// Forgets the episode.
  void reset() { state_ = {}; }
  Vector act(const Vector& observation) { return action_for(outputs(observation)); }

  /// The two halves of act().
  Vector outputs(const Vector& observation);
  Vector action_for(const Vector& outputs) const;

 private:
  Rules rules_;
  SequenceSimulator simulator_;
  State state_;
};

/// The sum of the rewards in each of so many episodes.
Vector returns(const Policy& policy, Environment& environment, Index episodes,
               std::uint64_t seed = 0);

}  // namespace widrow
