// Robust losses and class weights, in a whole fit.
#include "fit/tables.h"

namespace widrow::test {
namespace {

FitResult fit_net(const Table& table, NetOptions options) {
  return fit(table, NetLearner(std::move(options)), {.effort = Effort::quick});
}

TEST(NetEmphasis, ARobustLossFindsItsOwnWidthAndIgnoresFaultyTargets) {
  Table table = wave_table(400, 1, 0.05);
  for (Index row = 0; row < 400; row += 8) table.columns[2].values[row] += 4;
  const Table truth = wave_table(500, 2, 0);
  EXPECT_GT(rmse_on(fit_net(table, {}), truth), 0.4);
  for (const Loss loss : {Loss::huber, Loss::absolute, Loss::cauchy}) {
    EXPECT_LT(rmse_on(fit_net(table, {.loss = loss}), truth), 0.06) << name_of(loss);
    EXPECT_LT(
        rmse_on(
            fit_net(table, {.hidden = {{8}}, .trainer = Trainer::lm, .committee = 1, .loss = loss}),
            truth),
        0.06)
        << name_of(loss);
  }
}

TEST(NetEmphasis, ClassWeightsMoveTheOdds) {
  Table table = wave_table(600);
  table.columns[2] = texts("y", 600, [](Index row) { return row % 10 == 0 ? "fault" : "ok"; });
  const auto fault_share = [&](std::vector<std::string> class_weight) {
    const Predictor predictor =
        fit_net(table, {.hidden = std::vector<Index>(), .class_weight = std::move(class_weight)})
            .predictor;
    return predict_table(predictor, table)
        .col(predictor.encoding().targets[0].levels[0] == "fault" ? 0 : 1)
        .mean();
  };
  EXPECT_NEAR(fault_share({}), 0.1, 0.03);
  EXPECT_NEAR(fault_share({"balanced"}), 0.5, 0.03);
  EXPECT_NEAR(fault_share({"Fault=27"}), 0.75, 0.03);
  EXPECT_THAT([&] { fault_share({"faulty=2"}); }, refuses("names 'faulty'"));
  EXPECT_THAT([&] { fault_share({"fault"}); }, refuses("such as fault=10"));
  EXPECT_THAT([&] { fault_share({"fault=-1"}); }, refuses("-1"));
  EXPECT_THAT([&] { fit_net(table, {.loss = Loss::huber}); }, refuses("huber is for numbers"));
  EXPECT_THAT([&] { fit_net(wave_table(50), {.class_weight = {"balanced"}}); },
              refuses("is for classes"));
}

TEST(NetEmphasis, AnOptionThatTheTrainerWouldIgnoreIsRefused) {
  EXPECT_THAT([] { fit_net(wave_table(50), {.trainer = Trainer::lm, .momentum = 0.5}); },
              refuses("momentum is only for"));
  EXPECT_THAT([] { fit_net(wave_table(50), {.population = 9}); },
              refuses("population is only for"));
}

TEST(NetEmphasis, EveryTrainerFitsAndGoesOnFromItsFolds) {
  for (const std::string& name : names_of<Trainer>()) {
    const FitResult result =
        fit_net(wave_table(150), {.hidden = {{5}},
                                  .trainer = from_name<Trainer>("trainer", name),
                                  .committee = 1,
                                  .transfer = Transfer::tanh});
    EXPECT_EQ(result.report.trainer, name);
    EXPECT_LT(rmse_on(result, wave_table(500, 2, 0)), 0.5 * result.report.targets[0].linear.rmse)
        << name;
  }
}

}  // namespace
}  // namespace widrow::test
