// The natural policy gradient. The return's gradient is g = sum A d ln pi(a | s), where A is an
// action's advantage, and the step is along F^-1 g, where F is Fisher's information. F is the
// Gauss-Newton matrix of -ln pi, so the linearisation that serves Levenberg-Marquardt gives it.
#include <cmath>

#include "control/practice.h"
#include "widrow/network/simulate.h"
#include "widrow/network/train.h"

namespace widrow {
namespace {

/// Whole episodes, a row a step.
struct Rollout {
  Matrix observations;
  Matrix next_observations;
  Matrix choices;  ///< An indicator for each action, or the outputs with their noise.
  Vector rewards;
  Vector goes_on;    ///< 0 where the task ended.
  Vector continues;  ///< 0 where the episode did.
};

/// Draws from the softmax, or adds normal noise of deviation `noise`.
Rollout roll_out(Practice& practice, const Network& actor, double noise, Index steps) {
  const Rules& rules = practice.rules;
  Controller controller({actor, rules});
  std::vector<double> numbers;
  Vector choice;
  practice.explore(
      steps,
      [&](const Vector& observation) {
        choice = controller.outputs(observation);
        if (rules.action.count == 0) {
          for (double& output : choice) output += noise * practice.random.normal();
        } else {
          Index action = 0;
          for (double left = practice.random.uniform();
               action + 1 < choice.size() && left >= choice[action];)
            left -= choice[action++];
          choice = Vector::Unit(choice.size(), action);
        }
        return controller.action_for(choice);
      },
      [&](const Vector& observation, const Vector& /*action*/, const Feedback& feedback) {
        for (const Vector& part : {network_input(rules.observation, observation),
                                   network_input(rules.observation, feedback.observation), choice})
          numbers.insert(numbers.end(), part.begin(), part.end());
        numbers.insert(numbers.end(), {feedback.reward, feedback.terminated ? 0.0 : 1.0,
                                       feedback.terminated || feedback.truncated ? 0.0 : 1.0});
      });
  const Index width = rules.observation.units();
  const Index columns = 2 * width + rules.action.units() + 3;
  const Eigen::Map<Matrix> table(numbers.data(), std::ssize(numbers) / columns, columns);
  return {table.leftCols(width),
          table.middleCols(width, width),
          table.middleCols(2 * width, rules.action.units()),
          table.col(columns - 3),
          table.col(columns - 2),
          table.col(columns - 1)};
}

/// Sums r + discount V(s') - V(s) ahead, with weights (discount lambda)^k (Schulman et al. 2016).
Vector advantages(const Rollout& rollout, const Vector& values, const Vector& next_values,
                  double discount) {
  constexpr double lambda = 0.95;
  Vector sums = rollout.rewards + discount * rollout.goes_on.cwiseProduct(next_values) - values;
  for (Index step = sums.size() - 2; step >= 0; --step)
    sums[step] += discount * lambda * rollout.continues[step] * sums[step + 1];
  return sums;
}

/// Moves the actor so far that its choices diverge by `divergence` nats a step. `variance` is that
/// of the noise in its outputs, or 1 for a softmax.
void natural_step(Network& actor, Dataset data, const Vector& advantage, double variance,
                  double divergence) {
  const Vector weights = actor.weights();
  // Weights cannot be negative, so the gains and the losses are summed apart.
  Vector slope = Vector::Zero(weights.size());
  for (const double sign : {1.0, -1.0}) {
    data.weights = (sign * advantage).cwiseMax(0);
    if (!data.weights.any()) continue;
    Vector part(weights.size());
    make_objective(actor, data)->value_and_gradient(weights, part);
    slope += sign * part;
  }
  data.weights = Matrix();
  const auto objective = make_objective(actor, data);
  Linearization& fisher = objective->linearize(weights, Precision::float64);
  const double damping = 1e-3 * data.rows();
  if (!fisher.factorize(Vector::Constant(weights.size(), damping))) return;
  const Vector step = fisher.solve(slope - fisher.gradient());
  const double curvature = -slope.dot(step) / (data.rows() * variance);
  if (curvature > 0) actor.set_weights(weights + std::sqrt(2 * divergence / curvature) * step);
}

}  // namespace

ControlResult learn_by_gradient(Practice& practice) {
  const Rules& rules = practice.rules;
  const ControlOptions& options = practice.options;
  const bool chooses = rules.action.count > 0;
  const Index width = rules.observation.units();
  const Index batch = chooses ? 1000 : 3000;
  Network actor = fresh_network(width, options.hidden.value_or(std::vector<Index>{16}),
                                rules.action.units(), practice.random.bits());
  actor.connections.back().weights.values *= 0.01;
  if (chooses) actor.layers.back().transfer = Transfer::softmax;
  actor = InputScaling::of_bounds(rules.observation).to_raw(actor);
  Network critic;
  double unit = 1;  // of the critic's outputs
  do {
    const double noise = 0.6 * std::pow(0.15, practice.spent());
    const Rollout rollout = roll_out(practice, actor, noise, batch);
    const InputScaling scaling = InputScaling::of_rows(rollout.observations);
    Dataset data{scaling.apply(rollout.observations)};
    const Matrix next = scaling.apply(rollout.next_observations);
    if (critic.layers.empty()) {
      critic = fresh_network(width, {24}, 1, practice.random.bits());
      critic.connections.back().weights.values.setZero();
      if (rollout.rewards.any()) unit = 10 * std::sqrt(rollout.rewards.squaredNorm() / next.rows());
    } else {
      critic = scaling.to_scaled(critic);
    }

    Vector advantage;
    for (int pass = 0;; ++pass) {
      const Vector values = unit * predict(critic, data.inputs);
      advantage = advantages(rollout, values, unit * predict(critic, next), options.discount);
      if (pass == 2) break;
      data.targets = (values + advantage) / unit;
      train(critic, data, {.max_epochs = 2, .weight_decay = 1});
    }
    critic = scaling.to_raw(critic);

    actor = scaling.to_scaled(actor);
    data.targets = rollout.choices;
    natural_step(actor, std::move(data), advantage.array() - advantage.mean(),
                 chooses ? 1 : noise * noise, options.learning_rate.value_or(0.03));
    actor = scaling.to_raw(actor);
  } while (practice.judge(actor));
  return practice.finish();
}

}  // namespace widrow
