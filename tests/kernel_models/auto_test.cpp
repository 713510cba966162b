// The kind "auto": its choice, its honesty and its blend.
#include "widrow/fit/auto.h"

#include <nlohmann/json.hpp>

#include "fit/auto/stacking.h"
#include "fit/tables.h"
#include "widrow/fit/kernel.h"
#include "widrow/fit/lower.h"
#include "widrow/fit/optimum.h"

namespace widrow::test {
namespace {

FitResult fit_auto(const Table& table, FitOptions options = {}, const FitSetup& setup = {}) {
  options.effort = Effort::quick;
  return fit(table, options, setup);
}

Table terrace_table(Index rows, std::uint64_t seed) {
  const auto terraces = [](double a, double b) {
    return std::fmod(std::floor(4 * a + 4), 2) + (b > 0.3);
  };
  return surface_table(rows, seed, terraces, [](double, double) { return 0.1; });
}

/// One fold of standard normal targets, and entrants whose errors are independent, of these sizes.
Stack stack_of(Index rows, const std::vector<double>& errors, std::uint64_t seed,
               double* printed = nullptr) {
  Random random(seed);
  const auto noise = [&] {
    return Matrix(Matrix::NullaryExpr(rows, 1, [&] { return random.normal(); }));
  };
  const FoldRows fold{{Matrix(rows, 1), noise()}, all_rows(rows)};
  std::vector<Matrix> outputs;
  outputs.reserve(errors.size());
  for (const double size : errors) outputs.emplace_back(fold.data.targets + size * noise());
  const Stack stack = stack_entrants({&fold, 1}, {outputs}, {.targets = {{"y"}}, .outputs = {{}}},
                                     Vector::Constant(std::ssize(errors), 0.01));
  if (printed) *printed = (stack.outputs[0] - fold.data.targets).squaredNorm() / rows;
  return stack;
}

TEST(Stacking, WeighsByPrecisionAndDropsWhatEarnsLittle) {
  const Vector weights = stack_of(5000, {1, 2, 20}, 1).weights;
  EXPECT_LT(gap(weights, Eigen::Vector3d(0.8, 0.2, 0)), 0.02);
  EXPECT_EQ(weights[2], 0);
}

TEST(Stacking, ItsScoreIsNotFlatteredByTheChoice) {
  double printed = 0;
  double true_error = 0;
  for (int seed = 0; seed < 150; ++seed) {
    double own = 0;
    true_error += stack_of(15, {1, 1, 1, 1, 1}, seed, &own).weights.squaredNorm();
    printed += own;
  }
  EXPECT_NEAR(printed / true_error, 1, 0.08);
}

TEST(AutoKind, BeatsNetworksOnStepsAndSaysHow) {
  const FitResult result = fit_auto(terrace_table(600, 1));
  const Table fresh = terrace_table(2000, 2);
  EXPECT_LT(rmse_on(result, fresh), 0.8 * rmse_on(quick_fit(terrace_table(600, 1)), fresh));
  EXPECT_NEAR(result.report.targets[0].model.rmse / rmse_on(result, fresh), 1.1, 0.25);
  const auto& league = result.report.tables.at(0).rows;
  EXPECT_EQ(league[1][0], "gp, laplacian");
  EXPECT_NEAR(std::stod(league.back()[1]), result.report.targets[0].model.rmse, 1e-3);
}

TEST(AutoKind, EachTargetHasItsOwnShares) {
  Table table = terrace_table(600, 1);
  table.columns.push_back(numbers("z", 600, [&](Index row) {
    return wave(table.columns[0].values[row], table.columns[1].values[row]);
  }));
  const FitResult result = fit_auto(table, {.target = {"y", "z"}});
  const auto& league = result.report.tables.at(0).rows;
  for (std::size_t row = 1; row + 1 < league.size(); ++row)
    for (const int column : {1, 2})
      EXPECT_LT(std::stod(league.back()[column]), 1.05 * std::stod(league[row][column]));
  const Matrix raw = read_inputs(result.predictor.encoding(), terrace_table(5, 2)).values;
  EXPECT_LT(gap(lower(Predictor::from_bytes(result.predictor.to_bytes())).run(raw)[0],
                result.predictor.predict(raw)),
            1e-9);
}

TEST(AutoKind, FindsNothingInNoise) {
  double r2 = 0;
  for (int seed = 1; seed <= 6; ++seed)
    r2 +=
        fit_auto(surface_table(
                     200, seed, [](double, double) { return 0; }, [](double, double) { return 1; }))
            .report.targets[0]
            .model.r2;
  EXPECT_LT(r2 / 6, 0.005);
}

TEST(AutoKind, ANetworkOptionOrAWarmStartMeansNetworks) {
  const Table table = terrace_table(300, 1);
  const NetOptions options{.hidden = std::vector<Index>{5}};
  const FitOptions quick{.effort = Effort::quick};
  EXPECT_TRUE(fit(table, *auto_learner(options), quick).predictor.to_bytes() ==
              fit(table, NetLearner(options), quick).predictor.to_bytes());
  const Predictor first = fit_auto(table).predictor;
  ASSERT_NE(first.model().kind(), "net");
  EXPECT_EQ(fit_auto(table, {}, {.warm_start = &first}).report.model, "net");
}

TEST(AutoKind, ChoosesOnItsOwnSplitIfNothingIsHeldOut) {
  const FitResult result = fit_auto(terrace_table(600, 1), {.holdout = 0.0});
  EXPECT_EQ(result.report.scoring, Scoring::training_rows);
  EXPECT_EQ(result.report.tables.at(0).rows[1][0], "gp, laplacian");
}

TEST(AutoKind, RecallsCopiesButNotReplicates) {
  Rows twice = all_rows(800);
  for (Index& row : twice) row %= 500;
  const Table distinct = wave_table(500, 1, 0.5);
  Table table = pick_rows(distinct, twice);
  const FitResult copies = fit_auto(table);
  EXPECT_LT(rmse_on(copies, distinct), 0.05);
  EXPECT_NEAR(copies.report.targets[0].model.rmse, 0.52, 0.07);  // that of a new row
  EXPECT_NEAR(evaluate(copies.predictor, wave_table(2000, 2, 0.5), 0.9)[0].coverage, 0.9, 0.05);
  const Matrix raw =
      read_inputs(copies.predictor.encoding(), pick_rows(distinct, all_rows(10))).values;
  const Matrix predicted = Predictor::from_bytes(copies.predictor.to_bytes()).predict(raw);
  EXPECT_LT(gap(lower(copies.predictor).run(raw, /*float32=*/true)[0], predicted), 1e-4);

  Random random(3);
  for (double& y : table.columns[2].values) y = 0.5 * random.normal();
  EXPECT_THAT(fit_auto(table).report.summary, testing::Not(testing::HasSubstr("recall")));
}

TEST(Blend, IsTheWeightedMeanWithItsDerivativesAndOptimum) {
  const Table table = wave_table(150);
  const FitOptions options{.holdout = 0.0, .effort = Effort::quick};
  const Predictor net = fit(table, NetLearner(), options).predictor;
  const Predictor gp = fit(table, GpLearner(), options).predictor;
  const auto blend = std::make_shared<const Blend>(
      std::vector<Blend::Part>{{net.shared_model(), Vector::Constant(1, 0.25)},
                               {gp.shared_model(), Vector::Constant(1, 0.75)}});
  const Predictor both =
      Predictor::from_bytes(Predictor(net.encoding(), blend, {}, {}, net.support()).to_bytes());
  const Matrix raw = read_inputs(net.encoding(), wave_table(20, 2)).values;
  EXPECT_LT(gap(both.predict(raw), 0.25 * net.predict(raw) + 0.75 * gp.predict(raw)), 1e-12);
  EXPECT_LT(gap(both.input_derivatives(raw),
                0.25 * net.input_derivatives(raw) + 0.75 * gp.input_derivatives(raw)),
            1e-10);
  EXPECT_LT(gap(lower(both).run(raw)[0], both.predict(raw)), 1e-10);
  EXPECT_NEAR(find_optimum(both, {.minimize = "y"}).inputs.columns[0].values[0], -0.52, 0.1);

  Json nested = blend->to_json();
  nested["parts"][0]["kind"] = "auto";
  EXPECT_THAT([&] { Blend::from_json(nested); }, refuses("kind auto"));
  EXPECT_THAT([&] { Blend({{net.shared_model(), Vector::Constant(1, 0.5)}}); },
              refuses("add up to 1"));
}

TEST(Blend, TakesTheSlopesOfNeighboursBetweenTheirJumps) {
  const Predictor knn =
      fit(wave_table(300), *find_kind("knn").make_learner(), {.holdout = 0.0}).predictor;
  const Blend blend({{knn.shared_model(), Vector::Ones(1)}});
  Random random(1);
  const Matrix x = random_matrix(2000, 2, random);
  const Matrix slopes = blend.input_derivatives(x);
  const Eigen::RowVector2d step(1e-6, 0);
  const Matrix rises = (blend.predict(x.rowwise() + step) - blend.predict(x)) / 1e-6;
  EXPECT_GT(((slopes.col(0) - rises).array().abs() < 0.1).count(), 1950);
  EXPECT_LT(slopes.cwiseAbs().maxCoeff(), 20);
}

}  // namespace
}  // namespace widrow::test
