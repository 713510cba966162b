#include <fmt/format.h>

#include <cmath>

#include "control/episode.h"
#include "widrow/core/error.h"
#include "widrow/network/initialize.h"

namespace widrow {

void Rules::check() const {
  for (const Space* space : {&observation, &action})
    if (space->count < 0 || space->units() < 1 || space->low.size() != space->high.size())
      throw InvalidArgument("observations and actions each need a count, or bounds of one size");
  if (!action.low.allFinite() || !action.high.allFinite() ||
      (action.low.array() > action.high.array()).any())
    throw InvalidArgument("an action's bounds must be finite, with the lower one first");
  for (const auto& [state, choice] : barred)
    if (std::min(state, choice) < 0 || state >= observation.count || choice >= action.count)
      throw InvalidArgument(
          fmt::format("there is no action {} in a state {} to bar", choice, state));
  if (step_limit < 1)
    throw InvalidArgument(fmt::format("step_limit is {} but must be 1 or more", step_limit));
}

Vector network_input(const Space& space, const Vector& observation) {
  if (observation.size() != space.size() || !observation.allFinite())
    throw InvalidArgument(fmt::format("an observation must be {} finite numbers, but this has {}{}",
                                      space.size(), observation.size(),
                                      observation.allFinite() ? "" : ", not all finite"));
  return space.count == 0 ? observation
                          : Vector::Unit(space.count, state_number(space, observation));
}

Index state_number(const Space& space, const Vector& observation) {
  const double state = observation.size() == 1 ? observation[0] : missing;
  if (state < 0 || state >= space.count || state != std::floor(state))
    throw InvalidArgument(fmt::format("the state is {} but must be a whole number from 0 to {}",
                                      state, space.count - 1));
  return static_cast<Index>(state);
}

void check_reward(double reward) {
  if (!std::isfinite(reward))
    throw InvalidArgument(fmt::format("a reward is {} but must be finite", reward));
}

Controller::Controller(const Policy& policy) : rules_(policy.rules), simulator_(policy.network) {
  rules_.check();
  if (policy.network.input_count() != rules_.observation.units() ||
      policy.network.output_count() != rules_.action.units())
    throw InvalidArgument(
        fmt::format("the network has {} inputs and {} outputs, but the task needs {} and {}",
                    policy.network.input_count(), policy.network.output_count(),
                    rules_.observation.units(), rules_.action.units()));
}

Vector Controller::outputs(const Vector& observation) {
  return simulator_.step(network_input(rules_.observation, observation), state_);
}

Vector Controller::action_for(const Vector& outputs) const {
  const Space& action = rules_.action;
  if (action.count == 0)
    return (action.low + action.high +
            (action.high - action.low).cwiseProduct(outputs.cwiseMax(-1).cwiseMin(1))) /
           2;
  Index best = 0;
  outputs.maxCoeff(&best);
  return Vector::Constant(1, best);
}

EpisodeTotals play(Environment& environment, Index step_limit, std::uint64_t seed,
                   Controller& controller) {
  controller.reset();
  return play(
      environment, step_limit, seed,
      [&](const Vector& observation) { return controller.act(observation); },
      [](const Vector& /*observation*/, const Vector& /*action*/, const Feedback& /*feedback*/) {});
}

Vector returns(const Policy& policy, Environment& environment, Index episodes, std::uint64_t seed) {
  if (episodes < 0) throw InvalidArgument(fmt::format("cannot play {} episodes", episodes));
  const Rules rules = environment.rules();
  Controller controller({policy.network, rules});
  Vector totals(episodes);
  for (Index number = 0; number < episodes; ++number)
    totals[number] =
        play(environment, rules.step_limit, Random(seed).branch(number), controller).reward;
  return totals;
}

InputScaling InputScaling::of_bounds(const Space& space) {
  InputScaling scaling{Vector::Zero(space.units()), Vector::Ones(space.units())};
  for (Index j = 0; j < space.low.size(); ++j) {
    // A bound such as the greatest float stands for none.
    if (const double half = (space.high[j] - space.low[j]) / 2; half > 0 && half < 1e6) {
      scaling.center[j] = space.low[j] + half;
      scaling.scale[j] = half;
    }
  }
  return scaling;
}

InputScaling InputScaling::of_rows(const Matrix& rows) {
  InputScaling scaling{rows.colwise().mean().transpose(), Vector::Ones(rows.cols())};
  for (Index j = 0; j < rows.cols(); ++j) {
    const auto column = rows.col(j).array();
    const double deviation = std::sqrt((column - scaling.center[j]).square().mean());
    const bool is_flag = (column == 0 || column == 1).all();
    if (!is_flag && deviation > 1e-12 * std::abs(scaling.center[j])) scaling.scale[j] = deviation;
  }
  return scaling;
}

Matrix InputScaling::apply(const Matrix& rows) const {
  return (rows.rowwise() - center.transpose()).array().rowwise() / scale.transpose().array();
}

Network InputScaling::to_raw(Network network) const {
  for (Connection& connection : network.connections) {
    if (!connection.from.is_input) continue;
    Matrix& weights = connection.weights.values;
    weights.array().rowwise() /= scale.transpose().array();
    if (center.any()) network.layers[connection.to].bias.value().values -= weights * center;
  }
  return network;
}

Network InputScaling::to_scaled(Network network) const {
  return InputScaling{-center.cwiseQuotient(scale), scale.cwiseInverse()}.to_raw(
      std::move(network));
}

Network fresh_network(Index inputs, std::vector<Index> hidden, Index outputs, std::uint64_t seed) {
  hidden.insert(hidden.begin(), inputs);
  hidden.push_back(outputs);
  Network network = mlp(hidden);
  initialize(network, Init::glorot, seed);
  return network;
}

}  // namespace widrow
