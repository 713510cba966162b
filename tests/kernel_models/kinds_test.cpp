// The kinds gp, svm and rbf, through fit().
#include <nlohmann/json.hpp>

#include "fit/tables.h"
#include "widrow/fit/kernel.h"

namespace widrow::test {
namespace {

constexpr double no_holdout = 0;

FitResult fit_alone(const Table& table, const Learner& learner) {
  return fit(table, learner, {.holdout = no_holdout, .effort = Effort::quick});
}

const KernelMachine::Parts& first_parts(const FitResult& result) {
  return dynamic_cast<const KernelModel&>(result.predictor.model()).machines()[0].parts();
}

Table with_idle_input(const Table& table) {
  Random random(9);
  return with_first(table, numbers("idle", table.rows(), [&](Index) { return random.normal(); }));
}

TEST(GpKind, FindsTheIdleInputAndTheNoise) {
  const FitResult result =
      fit_alone(with_idle_input(wave_table(300)), GpLearner({{Kernel::gaussian}, {}, {}, true}));
  const Matrix& slopes = first_parts(result).map.slopes;
  EXPECT_LT(slopes(0, 0), 0.1 * slopes(2, 0));
  const Table fresh = with_idle_input(wave_table(1000, 2));
  const Matrix raw = read_inputs(result.predictor.encoding(), fresh).values;
  EXPECT_NEAR(predictive_deviations(result.predictor, raw).mean(), 0.105, 0.015);
  EXPECT_GT(predictive_deviations(result.predictor, 10 * raw).mean(), 0.5);
}

TEST(GpKind, ChoosesTheKernelThatSuits) {
  const auto steps = [](double a, double b) { return (a > 0.2) + (b > -0.5) * (a > -0.4); };
  const Table stepped = surface_table(400, 1, steps, [](double, double) { return 0.05; });
  EXPECT_EQ(first_parts(fit_alone(stepped, GpLearner())).kernel, Kernel::laplacian);
  EXPECT_EQ(first_parts(fit_alone(wave_table(400, 1, 0.02), GpLearner())).kernel, Kernel::matern52);
}

TEST(GpKind, ExactCopiesDoNotHideTheNoise) {
  Rows twice = all_rows(400);
  for (Index& row : twice) row %= 200;
  const Table once = wave_table(200, 1, 0.3);
  const Table truth = wave_table(1000, 2, 0);
  EXPECT_NEAR(rmse_on(fit_alone(pick_rows(once, twice), GpLearner()), truth),
              rmse_on(fit_alone(once, GpLearner()), truth), 0.01);
}

TEST(KernelKinds, FitSeveralTargetsWithGaps) {
  Table table = wave_table(200);
  table.columns.push_back(numbers(
      "z", 200, [&](Index row) { return row % 3 ? 50 * table.columns[0].values[row] : missing; }));
  for (const char* kind : {"gp", "svm", "rbf"}) {
    const FitResult result = fit(table, *find_kind(kind).make_learner(),
                                 {.target = {"y", "z"}, .effort = Effort::quick});
    EXPECT_GT(result.report.targets[0].model.r2, 0.95) << kind;
    EXPECT_GT(result.report.targets[1].model.r2, 0.99) << kind;
  }
}

TEST(KernelKinds, LearnExclusiveOr) {
  const Table table{{numbers("a", 4, [](Index i) { return i / 2; }),
                     numbers("b", 4, [](Index i) { return i % 2; }),
                     texts("y", 4, [](Index i) { return i % 3 ? "odd" : "even"; })}};
  for (const char* kind : {"gp", "svm", "rbf"})
    EXPECT_EQ(evaluate(fit(table, *find_kind(kind).make_learner()).predictor, table)[0].error_rate,
              0)
        << kind;
}

TEST(KernelKinds, RefuseWhatTheyCannotDo) {
  const Table table = wave_table(50);
  EXPECT_THAT([&] { fit_alone(table, GpLearner({{.length_scale = std::vector{1.0, 2.0, 3.0}}})); },
              refuses("3 values but there are 2"));
  EXPECT_THAT([&] { fit_alone(table, RbfLearner({{Kernel::matern32}, Design::normalized})); },
              refuses("not matern32"));
  const Predictor machine = fit_alone(table, SvmLearner()).predictor;
  EXPECT_THAT([&] { predictive_deviations(machine, Matrix::Zero(1, 2)); },
              refuses("only a Gaussian process"));
  EXPECT_THAT([&] { fit(table, SvmLearner(), {}, {.warm_start = &machine}); }, refuses("afresh"));
}

TEST(RbfKind, EveryDesignLearnsQuantitiesAndClasses) {
  for (const Design design :
       {Design::kmeans, Design::mixture, Design::all, Design::greedy, Design::normalized}) {
    const RbfLearner learner({.design = design});
    EXPECT_LT(rmse_on(fit_alone(wave_table(200), learner), wave_table(500, 2)),
              design == Design::normalized ? 0.18 : 0.125)
        << name_of(design);
    EXPECT_LT(
        evaluate(fit_alone(band_table(200), learner).predictor, band_table(500, 2))[0].error_rate,
        0.11)
        << name_of(design);
  }
  EXPECT_EQ(
      first_parts(fit_alone(wave_table(200), RbfLearner({.design = Design::greedy, .units = 7})))
          .centres.rows(),
      7);
}

TEST(KernelKinds, ProbabilitiesAreCalibrated) {
  const auto coin_table = [](Index rows, std::uint64_t seed) {
    Table table = surface_table(rows, seed, wave, [](double, double) { return 0.7; });
    const std::vector<double> y = table.columns[2].values;
    table.columns[2] = texts("y", rows, [&](Index row) { return y[row] > 0.3 ? "high" : "low"; });
    return table;
  };
  // The true probabilities give a log loss of 0.44.
  for (const char* kind : {"gp", "svm", "rbf"}) {
    const FitResult result = fit(coin_table(500, 1), *find_kind(kind).make_learner(),
                                 {.holdout = no_holdout, .effort = Effort::quick});
    EXPECT_LT(evaluate(result.predictor, coin_table(3000, 2))[0].log_loss, 0.5) << kind;
  }
}

}  // namespace
}  // namespace widrow::test
