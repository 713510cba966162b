#include <nanobind/stl/unique_ptr.h>

#include "archived.h"
#include "widrow/control/mdp.h"
#include "widrow/fit/policy.h"

namespace widrow::python {
namespace {

using SpaceParts = std::tuple<Index, Vector, Vector>;

/// Calls Python for each step, on the thread that called the library.
class ForeignEnvironment final : public Environment {
 public:
  using Reset = std::function<Vector(std::uint64_t)>;
  using Step = std::function<std::tuple<Vector, double, bool, bool>(Vector)>;

  ForeignEnvironment(Rules rules, Reset reset, Step step)
      : rules_(std::move(rules)), reset_(std::move(reset)), step_(std::move(step)) {}

  Rules rules() const override { return rules_; }
  Vector reset(std::uint64_t seed) override { return reset_(seed); }
  Feedback step(const Vector& action) override {
    return std::make_from_tuple<Feedback>(step_(action));
  }

 private:
  Rules rules_;
  Reset reset_;
  Step step_;
};

void bind_environment(nb::module_& module) {
  nb::class_<Environment>(module, "Environment")
      .def_static(
          "named", [](const std::string& name) { return make_environment(name); }, "name"_a)
      .def_static(
          "foreign",
          [](const SpaceParts& observation, const SpaceParts& action, Index step_limit,
             std::optional<double> goal, ForeignEnvironment::Reset reset,
             ForeignEnvironment::Step step) -> std::unique_ptr<Environment> {
            return std::make_unique<ForeignEnvironment>(
                Rules{std::make_from_tuple<Space>(observation), std::make_from_tuple<Space>(action),
                      step_limit, goal},
                std::move(reset), std::move(step));
          },
          "observation"_a, "action"_a, "step_limit"_a, "goal"_a.none(), "reset"_a, "step"_a);
}

template <MdpSolution (*solve)(const Mdp&, double)>
auto planned(const Mdp& mdp, double discount) {
  MdpSolution best = without_gil([&] { return solve(mdp, discount); });
  return std::tuple(std::move(best.values), std::move(best.action_values), std::move(best.actions),
                    best.iterations);
}

void bind_mdp(nb::module_& module) {
  using OutcomeParts = std::tuple<Index, Index, Index, double, double, bool>;
  nb::class_<Mdp>(module, "Mdp")
      .def_static(
          "of",
          [](Index states, Index actions, const std::vector<OutcomeParts>& outcomes,
             const Vector& start) {
            Mdp mdp{.states = states, .actions = actions, .start = start};
            for (const OutcomeParts& parts : outcomes)
              mdp.outcomes.push_back(std::make_from_tuple<Mdp::Outcome>(parts));
            mdp.check();
            return mdp;
          },
          "states"_a, "actions"_a, "outcomes"_a, "start"_a)
      .def_static("grid", grid_world, "rows"_a, "slip"_a, "step_reward"_a)
      .def("value_iteration", planned<value_iteration>, "discount"_a)
      .def("policy_iteration", planned<policy_iteration>, "discount"_a)
      .def("policy_values", policy_values, "actions"_a, "discount"_a)
      .def(
          "environment",
          [](const Mdp& self, Index step_limit) { return make_environment(self, step_limit); },
          "step_limit"_a);
}

/// Lets Ctrl-C and the callback stop a run on this thread, which is Python's own.
EpochCallback on_this_thread(const Watch::Callback& callback) {
  return [&callback](const Epoch& epoch, const Vector& /*weights*/) {
    return callback("", epoch) ? Next::stop : Next::proceed;
  };
}

auto learn_in(Environment& environment, const Settings& settings, const Watch::Callback& callback) {
  const auto options = options_from<ControlOptions>(settings);
  ControlResult result =
      without_gil([&] { return learn_policy(environment, options, on_this_thread(callback)); });
  const Json report{
      {"method", name_of(result.method)},
      {"mean_return", result.mean_return},
      {"stop_reason",
       result.stop_reason == StopReason::max_epochs ? "max_steps" : name_of(result.stop_reason)},
      {"steps", result.steps},
      {"episodes", result.episodes},
      {"trial_steps", result.trial_steps},
      {"trial_returns", result.trial_returns}};
  return std::tuple(result.policy, to_python(report), result.figure());
}

void bind_policy(nb::module_& module) {
  using Self = const Policy&;
  nb::class_<Controller>(module, "Controller")
      .def("reset", &Controller::reset)
      .def("act", &Controller::act, "observation"_a);
  bind_archived<Policy>(module, "Policy", "policy")
      .def_static("learn", learn_in, "environment"_a, "settings"_a, "callback"_a)
      .def_static(
          "fitted_q",
          [](MatrixView observations, const Rows& actions, const Vector& rewards, MatrixView next,
             const std::vector<bool>& terminal, const Settings& settings, int threads,
             const Watch::Callback& callback) {
            FittedQ fitted = released(threads, [&] {
              return fitted_q({observations, actions, rewards, next, terminal},
                              options_from<FittedQOptions>(settings), on_this_thread(callback));
            });
            return std::pair(std::move(fitted.policy), to_python(tree_of(fitted.report)));
          },
          "observations"_a, "actions"_a, "rewards"_a, "next"_a, "terminal"_a, "settings"_a,
          "threads"_a, "callback"_a)
      .def("network", [](Self self) { return to_python(self.network.to_json()); })
      .def("chooses", [](Self self) { return self.rules.action.count > 0; })
      .def("controller", [](Self self) { return Controller(self); })
      .def(
          "returns",
          [](Self self, Environment& environment, Index episodes, std::uint64_t seed) {
            return without_gil([&] { return returns(self, environment, episodes, seed); });
          },
          "environment"_a, "episodes"_a, "seed"_a)
      .def("predictor", policy_predictor);
}

}  // namespace

void bind_control(nb::module_& module) {
  bind_environment(module);
  bind_mdp(module);
  bind_policy(module);
}

}  // namespace widrow::python
