#include <nlohmann/json.hpp>

#include "reservoir/signals.h"
#include "widrow/fit/fit.h"
#include "widrow/fit/reservoir.h"
#include "widrow/fit/series.h"

namespace widrow::test {
namespace {

/// A column for each of `values`, under these names.
Table table_of_numbers(const std::vector<std::string>& names, const Matrix& values) {
  Table table;
  for (Index j = 0; j < values.cols(); ++j)
    table.columns.push_back(
        {.name = names[j], .values = {values.col(j).begin(), values.col(j).end()}});
  return table;
}

Table plant_table(Index rows, std::uint64_t seed) {
  const Dataset data = plant_rows(rows, seed);
  Matrix values(rows, 3);
  values << data.inputs, data.targets;
  return table_of_numbers({"a", "b", "y"}, values);
}

double free_run_error(const Predictor& predictor, const Table& table) {
  return score_run(predictor, table, simulate(predictor, table, {.warmup = 50}))[0].rmse;
}

const Json& settings_of(const FitResult& result) { return result.report.details->at("settings"); }

TEST(EsnKind, ChoosesSettingsThatSuitThePlant) {
  // This plant is slow, so a reservoir that does not leak cannot remember enough of it.
  Random random(1);
  Matrix values = random_matrix(6000, 2, random);
  for (Index row = 1; row < 6000; ++row)
    values(row, 1) = 0.98 * values(row - 1, 1) + 0.2 * std::tanh(values(row, 0));
  const FitResult result = fit(table_of_numbers({"u", "y"}, values), EsnLearner({{.units = 60}}));
  EXPECT_LT(settings_of(result).at("leak"), 0.5);
  EXPECT_LT(result.report.targets[0].model.rmse, 0.15 * result.report.targets[0].mean.rmse);

  const FitResult quick = fit(plant_table(1500, 1), EsnLearner(), {.effort = Effort::quick});
  EXPECT_LT(free_run_error(quick.predictor, plant_table(500, 2)), 0.02);
}

TEST(EsnKind, ForecastsAChaoticMap) {
  Matrix values = Matrix::Constant(1505, 1, 0.1);  // Hénon's
  for (Index row = 2; row < values.rows(); ++row)
    values(row, 0) = 1 - 1.4 * std::pow(values(row - 1, 0), 2) + 0.3 * values(row - 2, 0);
  const Table history = table_of_numbers({"y"}, values.topRows(1500));
  const FitResult result =
      fit(history, EsnLearner({{.units = 80}}, {.horizon = 5}), {.effort = Effort::quick});
  EXPECT_EQ(settings_of(result).at("feedback"), true);
  const Table ahead = forecast(result.predictor, history, {.steps = 5});
  for (Index step = 0; step < 5; ++step)
    EXPECT_NEAR(ahead.at("y_predicted").values[step], values(1500 + step, 0), 1e-3);
}

TEST(EsnKind, FollowsATrendOutOfTheRangeThatItLearntFrom) {
  Random random(1);
  Matrix values(210, 1);
  for (Index row = 0; row < 210; ++row)
    values(row, 0) = std::exp(0.02 * row) * (1 + 0.005 * random.normal());
  const Table history = table_of_numbers({"y"}, values.topRows(200));
  for (const int seed : {0, 1, 2}) {
    const FitResult result =
        fit(history, EsnLearner({{.units = 50}}), {.effort = Effort::quick, .seed = seed});
    const Table ahead = forecast(result.predictor, history, {.steps = 10});
    for (const Index step : {0, 9})  // the last value is 2% and 18% short
      EXPECT_NEAR(ahead.at("y_predicted").values[step] / std::exp(0.02 * (200 + step)), 1,
                  step == 0 ? 0.012 : 0.03);
  }
}

TEST(EsnKind, ClassifiesEachRowWithHonestProbabilities) {
  const auto labelled = [](std::uint64_t seed) {
    Table table = plant_table(4000, seed);
    Random random(seed + 10);
    for (double& value : table.columns[2].values) value = value + 0.3 * random.normal() > 0 ? 1 : 0;
    return table;
  };
  const Predictor predictor =
      fit(labelled(1), EsnLearner({{.units = 40}}), {.task = Task::classification}).predictor;
  const Table test = labelled(2);
  const Matrix probabilities = simulate(predictor, test).outputs;
  double right = 0;
  for (Index row = 0; row < 4000; ++row)
    if ((probabilities(row, 1) > 0.5) == (test.columns[2].values[row] == 1)) right += 1.0 / 4000;
  EXPECT_GT(right, 0.83);
  EXPECT_NEAR(probabilities.rowwise().maxCoeff().mean(), right, 0.03);
}

template <class Learner>
class ReservoirKind : public testing::Test {};
using ReservoirLearners = testing::Types<EsnLearner, LsmLearner>;
TYPED_TEST_SUITE(ReservoirKind, ReservoirLearners);

TYPED_TEST(ReservoirKind, GivesTheSameFileOnAnyNumberOfThreads) {
  const TypeParam learner({{.units = 40}}, {.horizon = 3});
  const auto bytes = [&](int threads) {
    const Predictor predictor =
        fit(plant_table(500, 1), learner, {.effort = Effort::quick, .threads = threads}).predictor;
    return dynamics_of(Predictor::from_bytes(predictor.to_bytes())).to_json();
  };
  EXPECT_EQ(bytes(1), bytes(4));
}

TYPED_TEST(ReservoirKind, DescribesItselfAsAProgram) {
  const Predictor predictor = fit(plant_table(400, 1), TypeParam({{.units = 50, .feedback = true}}),
                                  {.effort = Effort::quick})
                                  .predictor;
  const Dynamics& model = dynamics_of(predictor);
  Dataset rows = plant_rows(60, 2);
  rows.targets.bottomRows(30).setConstant(missing);
  Program program(3);
  const Program::Value inputs = program.gather(Program::input, {0, 1});
  program.add_output("y", model.add_steps(program, inputs, program.gather(Program::input, {2})));
  Matrix both(60, 3);
  both << rows.inputs, rows.targets;
  Vector state = model.initial_state();
  EXPECT_LT(gap(program.run(both)[0], model.run(rows.inputs, rows.targets, state)), 1e-7);
  for (const Figure& figure : model.figures({})) figure.check();
}

TYPED_TEST(ReservoirKind, StopsWithTheBestReservoirSoFar) {
  std::atomic<bool> stop = false;
  const Monitor monitor{.on_progress = [&](const Progress& at) { stop = at.fraction > 0.03; },
                        .stop = &stop};
  const FitResult result = fit(plant_table(600, 1), TypeParam(), {}, {.monitor = monitor});
  EXPECT_TRUE(result.report.interrupted);
  EXPECT_LT(free_run_error(result.predictor, plant_table(300, 2)), 0.5);
  EXPECT_THROW(fit(plant_table(600, 1), TypeParam(), {}, {.monitor = {.stop = &stop}}),
               Interrupted);
}

}  // namespace
}  // namespace widrow::test
