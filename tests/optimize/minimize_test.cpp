#include "widrow/optimize/minimize.h"

#include <nlohmann/json.hpp>

#include "optimize/forms.h"
#include "support/support.h"
#include "widrow/core/archive.h"

namespace widrow::test {
namespace {

/// E = sum_i c_i (w_i - centre)^2 / 2 + floor, with c_i = 1, 2, 4, ...; NaN beyond `edge`.
class Bowl : public GaussNewtonObjective {
 public:
  double centre = 1;
  double floor = 0;
  double edge = infinity;
  double bytes = 0;

  static double curvature(Index i) { return std::ldexp(1, i); }
  Index size() const override { return 6; }
  double value(const Vector& w) override {
    Vector unused;
    return value_and_gradient(w, unused);
  }
  double value_and_gradient(const Vector& w, Vector& gradient) override {
    gradient.resize(size());
    double sum = floor;
    for (Index i = 0; i < size(); ++i) {
      gradient[i] = w[i] > edge ? missing : curvature(i) * (w[i] - centre);
      sum += gradient[i] * (w[i] - centre) / 2;
    }
    return sum;
  }
  Linearization& linearize(const Vector& w, Precision /*precision*/) override {
    value_and_gradient(w, form_.slope);
    form_.curvature.resize(size());
    for (Index i = 0; i < size(); ++i) form_.curvature(i, i) = curvature(i);
    return form_;
  }
  double linearization_bytes() const override { return bytes; }
  std::optional<Index> residual_count() const override { return 50; }

 private:
  PrimalForm form_;
};

class Minimizing : public testing::Test {
 protected:
  TrainReport run(const TrainOptions& options, const EpochCallback& callback = {}) {
    weights = Vector::Constant(6, -0.5);
    return minimize(bowl, weights, options, callback);
  }
  Bowl bowl;
  Vector weights = Vector::Zero(6);
};

class EveryTrainer : public Minimizing, public testing::WithParamInterface<std::string> {
 protected:
  Trainer trainer = from_name<Trainer>("trainer", GetParam());
};
INSTANTIATE_TEST_SUITE_P(With, EveryTrainer, testing::ValuesIn(names_of<Trainer>()),
                         [](const auto& test) { return test.param; });

TEST_P(EveryTrainer, FindsThePenalizedMinimumOfAQuadratic) {
  const TrainReport report =
      run({.trainer = trainer, .tolerance = 0, .weight_decay = 0.5, .learning_rate = 0.05});
  EXPECT_EQ(report.trainer, trainer);
  ASSERT_EQ(report.evidence.has_value(), trainer == Trainer::bayes);
  const double decay = report.evidence ? report.evidence->weight_decay[0] : 0.5;
  const bool is_rough = trainer == Trainer::annealing || trainer == Trainer::genetic;
  for (Index i = 0; i < 6; ++i)
    EXPECT_NEAR(weights[i], Bowl::curvature(i) / (Bowl::curvature(i) + decay),
                is_rough ? 0.01 : 1e-5);
  EXPECT_NEAR(report.loss, bowl.value(weights), 1e-6);
}

TEST_P(EveryTrainer, ReturnsFiniteWeightsWhenTheLossIsNot) {
  bowl.edge = 0.3;
  const TrainReport report = run({.trainer = trainer, .max_epochs = 200, .learning_rate = 0.01});
  EXPECT_TRUE(weights.allFinite());
  EXPECT_LT(report.loss, report.history[0].loss);
  EXPECT_LT(bowl.value(weights), report.history[0].loss);
}

TEST_P(EveryTrainer, StopsWhereNoStepHelps) {
  bowl.floor = 1;
  bowl.centre = 0;  // where a prior has its minimum too
  const TrainReport report = minimize(bowl, weights, {.trainer = trainer});
  EXPECT_NEAR(report.loss, 1, 1e-8);
  if (uses_batches(trainer) || is_gradient_free(trainer)) return;  // they measure no gradient
  EXPECT_EQ(report.epochs, 0) << report.message;
}

TEST_P(EveryTrainer, ValidationReturnsTheBestWeights) {
  if (is_gradient_free(trainer)) GTEST_SKIP() << "its best point may stand still for two epochs";
  Bowl validation;
  validation.centre = 0.6;  // on the way to the training minimum
  weights.setConstant(-0.5);
  std::vector<Vector> seen;
  const auto note = [&](const Epoch& /*epoch*/, const Vector& at) {
    seen.push_back(at);
    return Next::proceed;
  };
  const TrainReport report = minimize(
      bowl, weights, {.trainer = trainer, .patience = 2, .damping = 100, .learning_rate = 0.05},
      note, &validation);
  EXPECT_EQ(report.stop_reason, StopReason::validation);
  EXPECT_EQ(report.epochs, report.best_epoch + 2);
  EXPECT_EQ(gap(weights, seen.at(report.best_epoch)), 0);
  EXPECT_EQ(report.loss, report.history[report.best_epoch].loss);
  for (const Vector& at : seen) EXPECT_LE(validation.value(weights), validation.value(at));
}

TEST_P(EveryTrainer, ADamagedStateIsRefusedOrRunsSafely) {
  const TrainOptions options{.trainer = trainer, .max_epochs = 4};
  Minimizer minimizer(bowl, weights, options);
  minimizer.step();
  const Json state = minimizer.save();
  const Matrix scalars = from_array(state["stepper"][0]);
  for (Index i = 0; i < scalars.size(); ++i) {
    for (const double bad : {-1e6 - 7, 1e300, missing}) {
      Matrix changed = scalars;
      changed(i, 0) = bad;
      Json damaged = state;
      damaged["stepper"][0] = to_array(changed);
      minimizer.restore(damaged);
      minimizer.run();
      EXPECT_TRUE(minimizer.best_weights().allFinite());
    }
  }
  Json shorter = state;
  shorter["stepper"][1] = to_array(Vector::Zero(5));
  EXPECT_THROW(minimizer.restore(shorter), InvalidArgument);
  Minimizer other(bowl, weights, {.trainer = trainer == Trainer::lm ? Trainer::scg : Trainer::lm});
  EXPECT_THAT([&] { other.restore(state); }, refuses("not one of trainer"));
}

TEST_F(Minimizing, EachLimitGivesItsReason) {
  const auto expect = [](const TrainReport& report, StopReason reason, const char* words) {
    EXPECT_EQ(name_of(report.stop_reason), name_of(reason));
    EXPECT_THAT(report.message, testing::HasSubstr(words));
    EXPECT_EQ(std::ssize(report.history), report.epochs + 1);
  };
  bowl.floor = 1;
  expect(run({.max_epochs = 0}), StopReason::max_epochs, "max_epochs, 0");
  expect(run({.max_seconds = 0}), StopReason::max_seconds, "max_seconds");
  expect(run({.goal = 1.5}), StopReason::goal, "1.5");
  expect(run({.min_gradient = 0.01}), StopReason::small_gradient, "0.01");
  expect(run({.trainer = Trainer::rprop, .tolerance = 1e-3}), StopReason::converged, "settled");
  expect(run({}), StopReason::no_descent, "no step");
  expect(run({}, [](const Epoch& e, const Vector&) { return Next(e.number == 2); }),
         StopReason::callback, "asked");
  bowl.edge = 0;
  expect(run({.trainer = Trainer::rprop}), StopReason::diverged, "finite");
}

TEST_F(Minimizing, MarquardtsRuleTakesTheTextbookSteps) {
  const TrainReport report =
      run({.max_epochs = 2, .damping_rule = DampingRule::marquardt, .damping = 10});
  EXPECT_DOUBLE_EQ(report.history[2].damping, 0.1);
  for (Index i = 0; i < 6; ++i) {
    const double c = Bowl::curvature(i);
    EXPECT_NEAR(weights[i], 1 - 1.5 * 10 / (c + 10) / (c + 1), 1e-14);
  }
}

TEST_F(Minimizing, TheAutomaticDampingStartsWithinMaxDamping) {
  EXPECT_LT(run({.max_damping = 1e-3}).loss, 1e-20);
}

TEST_F(Minimizing, ARestoredRunMayGoPastItsOldLimit) {
  Minimizer first(bowl, weights, {.trainer = Trainer::rprop, .max_epochs = 3});
  first.run();
  Minimizer second(bowl, weights, {.trainer = Trainer::rprop, .max_epochs = 53, .tolerance = 0});
  second.restore(first.save());
  second.run();
  EXPECT_EQ(second.report().epochs, 53);
}

TEST_F(Minimizing, MistakesAreNamed) {
  struct ValueOnly : Objective {
    Index size() const override { return 6; }
    double value(const Vector& /*weights*/) override { return 0; }
  } plain;
  EXPECT_THAT([&] { minimize(plain, weights); }, refuses("lm needs an objective with"));
  EXPECT_THAT([&] { Minimizer(bowl, Vector::Zero(5), {}); }, refuses("5 starting weights"));
  EXPECT_THAT([&] { run({.batch_size = 0}); }, refuses("batch_size"));
  EXPECT_THAT([&] { run({.weight_decay = missing}); }, refuses("weight_decay"));
  bowl.bytes = 1e16;
  EXPECT_THAT([&] { run({}); }, refuses("needs 10000000.0 GB"));
}

}  // namespace
}  // namespace widrow::test
