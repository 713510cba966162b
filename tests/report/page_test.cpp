#include <map>

#include "report/figures.h"
#include "report/pages.h"

namespace widrow::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// y = 3a - b, exactly.
Predictor plane_predictor() {
  Network network = mlp({2, 1});
  network.connections[0].weights.values << 3, -1;
  return {{.inputs = {{"a"}, {"b"}}, .targets = {{"y"}}, .features = {{0}, {1}}, .outputs = {{0}}},
          std::make_shared<const Committee>(std::vector{network})};
}

TEST(Page, ResponsesOfAPlaneAreItsSlopes) {
  Random random(1);
  const auto figures =
      report::response_figures(plane_predictor(), random_matrix(2000, 2, random))[0];
  ASSERT_EQ(figures.size(), 4);
  // The difference of two draws from [-1, 1) has variance 2/3.
  const Plot& bars = std::get<Plot>(figures[0].content);
  EXPECT_THAT(bars.y.categories, testing::ElementsAre("a", "b"));
  EXPECT_NEAR(bars.series[0].x[0], 3 * std::sqrt(2.0 / 3), 0.1);
  EXPECT_NEAR(bars.series[0].x[1], std::sqrt(2.0 / 3), 0.04);
  const Series& curve = std::get<Plot>(figures[2].content).series.back();
  EXPECT_NEAR((curve.y.back() - curve.y[0]) / (curve.x.back() - curve.x[0]), -1, 1e-9);
  const Map& map = std::get<Map>(figures[3].content);
  EXPECT_NEAR(map.values[map.columns - 1], 3 * map.x.reaches[1] - map.y.reaches[0], 1e-9);
}

TEST(Page, AreaUnderTheRocCurveIsTheShareOfPairsInOrder) {
  Random random(1);
  Vector scores(200);
  Vector actual(200);
  for (Index i = 0; i < 200; ++i) {
    actual[i] = random.below(3);
    scores[i] = std::round(3 * random.normal() + actual[i]);  // with ties
  }
  double in_order = 0;
  double pairs = 0;
  for (Index i = 0; i < 200; ++i)
    for (Index j = 0; j < 200; ++j)
      if (actual[i] == 2 && actual[j] != 2) {
        in_order += scores[i] == scores[j] ? 0.5 : scores[i] > scores[j];
        ++pairs;
      }
  EXPECT_NEAR(report::roc_of(scores, actual, 2).area, in_order / pairs, 1e-12);
}

TEST(Page, ConfusionMatrixHasActualClassesInRows) {
  const Encoding encoding{.targets = {{.name = "y", .levels = {"no", "yes"}}},
                          .outputs = {{0}, {0}}};
  Assessment assessment{.scored = {all_rows(4), {}, Matrix(4, 1), Matrix(4, 2)}};
  assessment.scored.targets << 0, 0, 1, -1;
  assessment.scored.outputs << 0.2, 0.8, 0.4, 0.6, 0.1, 0.9, 0.7, 0.3;
  const Map map = std::get<Map>(report::class_figures({encoding, assessment, 0})[0].content);
  EXPECT_THAT(map.y.categories, testing::ElementsAre("no", "yes", "(unknown)"));
  EXPECT_THAT(map.texts, testing::ElementsAre("0", "2", "0", "1", "1", "0"));
}

TEST(Page, WeightsAndScalingAreEnoughToPredict) {
  const Table table = wave_table(150);
  const FitResult result = fit(table, NetLearner({.hidden = {{4, 3}}, .committee = 2}),
                               {.effort = Effort::quick}, {.assess = true});
  const std::string page = page_of(result);
  const Table weights = download_of(page, "weights.csv");
  const Table scaling = download_of(page, "scaling.csv");
  const auto& centers = scaling.at("center").values;
  const auto& scales = scaling.at("scale").values;
  std::map<std::string, double> values{
      {"input a", (table.at("a").values[0] - centers[0]) / scales[0]},
      {"input b", (table.at("b").values[0] - centers[1]) / scales[1]}};
  double mean = 0;
  for (Index row = 0; row < weights.rows(); ++row) {
    double sum = weights.at("bias").values[row];
    for (const Column& column : weights.columns)
      if (values.contains(column.name) && !std::isnan(column.values[row]))
        sum += column.values[row] * values[column.name];
    const std::string unit = weights.at("unit").text(row);
    const std::string transfer = weights.at("transfer").text(row);
    if (unit == "y") mean += sum / 2;
    values["layer " + weights.at("layer").text(row) + " unit " + unit] =
        transfer == "tanh" ? std::tanh(sum) : std::max(sum, 0.0);
  }
  EXPECT_NEAR(mean * scales[2] + centers[2], predict_table(result.predictor, table)(0, 0), 1e-10);
}

TEST(Page, WarnsOfAUselessModelAndOfTrainingRows) {
  const auto nothing = [](double, double) { return 0.0; };
  const auto noise = [](double, double) { return 1.0; };
  EXPECT_THAT(page_of(assessed_fit(surface_table(400, 1, nothing, noise))),
              HasSubstr("Do not rely on it"));
  const std::string page = page_of(assessed_fit(wave_table(100), {.holdout = 0}));
  EXPECT_THAT(page, HasSubstr("No rows were held out"));
  EXPECT_THAT(page, Not(HasSubstr("Interval coverage")));
}

TEST(Page, IsMadeOfTinyAndConstantTables) {
  Table constant = wave_table(30);
  constant.columns[2].values.assign(30, 7);
  for (const Table& table : {wave_table(3), constant, band_table(12)}) {
    const FitResult result = assessed_fit(table, {.target = {"y"}});
    const Predictor& predictor = result.predictor;
    for (const std::string& page :
         {page_of(result), html_report(predictor, assess(predictor, pick_rows(table, {0})))}) {
      EXPECT_THAT(page, HasSubstr("The network"));
      EXPECT_EQ(page.find("nan"), std::string::npos);
    }
  }
}

TEST(Page, OfAMillionRowsIsSmallAndSaysWhatItLeavesOut) {
  const Predictor predictor = plane_predictor();
  const Table table = surface_table(
      1'000'000, 1, [](double a, double b) { return 3 * a - b; },
      [](double, double) { return 1.0; });
  const std::string page = html_report(predictor, assess(predictor, table));
  EXPECT_LT(page.size(), 1'000'000);
  EXPECT_THAT(page, HasSubstr("only 10000 evenly spaced lines of 1000000"));
}

}  // namespace
}  // namespace widrow::test
