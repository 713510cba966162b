#include "report/pages.h"

namespace widrow::test {
namespace {

double share_within_90(const Coverage& coverage) {
  const Index level = std::ranges::find(Coverage::levels, 0.9) - Coverage::levels.begin();
  return 1.0 * coverage.within[level] / coverage.checked;
}

TEST(Assessment, IsMadeOnlyOnRequestAndLeavesTheModelAlone) {
  const Table table = wave_table(150);
  const FitResult plain = quick_fit(table);
  EXPECT_EQ(plain.assessment, nullptr);
  EXPECT_EQ(assessed_fit(table).predictor.to_bytes(), plain.predictor.to_bytes());
}

TEST(Assessment, RowsKeepTheirPlacesAndGiveThePrintedScore) {
  Table table = wave_table(200);
  std::vector<double>& y = table.columns[2].values;
  y[0] = y[57] = missing;
  const FitResult result = assessed_fit(table, {.holdout = 0.25});
  const Table rows = row_table(result.predictor.encoding(), *result.assessment);
  ASSERT_EQ(rows.rows(), 200);
  double squares = 0;
  Index count = 0;
  for (Index row = 0; row < rows.rows(); ++row) {
    EXPECT_EQ(rows.at("row").values[row], row + 1);
    const std::string split = rows.at("split").text(row);
    EXPECT_EQ(split == "left out", std::isnan(y[row]));
    EXPECT_EQ(split != "held out", std::isnan(rows.at("y_predicted").values[row]));
    if (split != "held out") continue;
    EXPECT_EQ(rows.at("y").values[row], y[row]);
    squares += std::pow(rows.at("y_predicted").values[row] - y[row], 2);
    ++count;
  }
  EXPECT_NEAR(count, 49.5, 1);
  EXPECT_NEAR(std::sqrt(squares / count), result.report.targets[0].model.rmse, 1e-12);
}

TEST(Assessment, ListsATestFilesRowsAfterTheTables) {
  const Table test = wave_table(60, 2);
  const FitResult result = assessed_fit(wave_table(150), {}, &test);
  const Table rows = row_table(result.predictor.encoding(), *result.assessment);
  ASSERT_EQ(rows.rows(), 210);
  EXPECT_EQ(rows.at("split").text(150), "test file");
  EXPECT_NEAR(rows.at("y_predicted").values[209], predict_table(result.predictor, test)(59, 0),
              1e-12);
  EXPECT_EQ(result.assessment->coverage.at(0).checked, 60);
}

TEST(Assessment, QuadraticReachesTheNoiseOnAQuadratic) {
  const auto surface = [](double a, double b) { return 1 + a - 2 * a * b + 3 * b * b; };
  const FitResult result =
      assessed_fit(surface_table(600, 1, surface, [](double, double) { return 0.01; }));
  EXPECT_NEAR(result.assessment->quadratic.at(0).rmse, 0.01, 0.002);
  EXPECT_GT(result.report.targets[0].linear.rmse, 0.8);
}

TEST(Assessment, CoverageIsNearItsLevelWhenRowsAreAlike) {
  const FitResult result = assessed_fit(wave_table(1500), {.holdout = 0.5});
  EXPECT_EQ(result.assessment->coverage.at(0).checked, 750);
  EXPECT_NEAR(share_within_90(result.assessment->coverage[0]), 0.9, 0.03);
}

// Intervals that were set on the rows which check them would hold 90% here too.
TEST(Assessment, CoverageShowsThatEarlierRowsUnderstateGrowingNoise) {
  Table table = wave_table(1000, 1, 0);
  Random random(2);
  for (Index row = 0; double& y : table.columns[2].values)
    y += 0.05 * std::exp(std::max<Index>(0, row++ - 500) / 100.0) * random.normal();
  const FitResult result = assessed_fit(table, {.split = SplitRule::time, .holdout = 0.5});
  EXPECT_LT(share_within_90(result.assessment->coverage.at(0)), 0.65);
}

TEST(Assessment, OfOtherRowsAgreesWithEvaluateAndClaimsNoSplit) {
  const FitResult result = quick_fit(wave_table(200));
  const Predictor loaded = Predictor::from_bytes(result.predictor.to_bytes());
  const Table table = wave_table(300, 2);
  const Assessment assessment = assess(loaded, table);
  const Score expected = evaluate(loaded, table, 0.9)[0];
  EXPECT_NEAR(assessment.scores.at(0).model.rmse, expected.rmse, 1e-12);
  EXPECT_NEAR(share_within_90(assessment.coverage.at(0)), expected.coverage, 1e-12);
  EXPECT_EQ(assessment.fit.targets.at(0).linear.rmse, result.report.targets[0].linear.rmse);
  EXPECT_EQ(row_table(loaded.encoding(), assessment).at("split").text(0), "unknown");
  const std::string page = html_report(loaded, assessment);
  EXPECT_THAT(page, testing::HasSubstr("Nothing shows whether the model learnt from these rows"));
  EXPECT_THAT(page, testing::Not(testing::HasSubstr("300 held-out")));
}

}  // namespace
}  // namespace widrow::test
