// Neuroevolution: a gradient-free trainer searches the weights of a network of fixed shape.
#include "control/practice.h"
#include "widrow/core/threads.h"
#include "widrow/network/dynamic.h"

namespace widrow {
namespace {

/// Minus a policy's mean return. A generation's policies meet the same episodes, so that luck does
/// not rank them, and the next generation meets others, so that it is not learnt.
class Fitness final : public Objective {
 public:
  Fitness(Practice& practice, Network shape, InputScaling scaling)
      : practice_(practice),
        shape_(std::move(shape)),
        scaling_(std::move(scaling)),
        can_copy_(practice.environment.copy() != nullptr) {}

  bool goes_on() const { return goes_on_; }
  Index size() const override { return shape_.weight_count(); }
  double value(const Vector& weights) override { return values(weights.transpose())[0]; }

  Vector values(const Matrix& population) override {
    const Rules& rules = practice_.rules;
    const Index episodes = rules.is_random ? 3 : 1;
    const Random seeds(practice_.random.bits());
    Vector means = Vector::Zero(population.rows());
    Rows steps(population.rows());
    const auto evaluate = [&](Index member, Environment& environment) {
      Controller controller({network_of(population.row(member).transpose()), rules});
      for (Index episode = 0; episode < episodes; ++episode) {
        const EpisodeTotals totals =
            play(environment, rules.step_limit, seeds.branch(episode), controller);
        means[member] += totals.reward / episodes;
        steps[member] += totals.steps;
      }
    };
    if (can_copy_)
      parallel_for(means.size(),
                   [&](Index member) { evaluate(member, *practice_.environment.copy()); });
    else
      for (Index member = 0; member < means.size(); ++member)
        evaluate(member, practice_.environment);
    for (const Index taken : steps) practice_.count(taken, episodes);

    Index best = 0;
    means.maxCoeff(&best);
    goes_on_ =
        goes_on_ && practice_.judge(network_of(population.row(best).transpose()),
                                    rules.is_random ? std::nullopt : std::optional(means[best]));
    return -means;
  }

 private:
  Network network_of(const Vector& weights) const {
    Network network = shape_;
    network.set_weights(weights);
    return scaling_.to_raw(std::move(network));
  }

  Practice& practice_;
  Network shape_;
  InputScaling scaling_;
  bool can_copy_;
  bool goes_on_ = true;
};

}  // namespace

ControlResult learn_by_evolution(Practice& practice) {
  const Rules& rules = practice.rules;
  const ControlOptions& options = practice.options;
  const DynamicShape shape{rules.observation.units(),
                           options.hidden.value_or(std::vector<Index>{options.recurrent ? 3 : 6}),
                           rules.action.units()};
  Network network = options.recurrent ? elman_network(shape)
                                      : fresh_network(shape.inputs, shape.hidden, shape.outputs, 0);
  const InputScaling scaling = InputScaling::of_bounds(rules.observation);
  // Where observations and actions are symmetric about zero, a controller without biases has the
  // same symmetry, and is found several times sooner (Igel 2003). Chance in the task may break it.
  if (!rules.is_random && !scaling.center.any() && rules.action.count == 0 &&
      rules.action.low == -rules.action.high)
    for (Layer& layer : network.layers) layer.bias.reset();

  Fitness fitness(practice, std::move(network), scaling);
  TrainOptions search{.trainer = options.trainer, .max_epochs = std::numeric_limits<int>::max()};
  search.population = options.population;
  search.spread = 1;
  search.seed = options.seed;
  Minimizer minimizer(fitness, Vector::Zero(fitness.size()), search);
  while (fitness.goes_on() && minimizer.step()) {
  }
  return practice.finish();
}

}  // namespace widrow
