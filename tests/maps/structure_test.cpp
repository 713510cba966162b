// How a table becomes the rows of a kind with no target.
#include <nlohmann/json.hpp>

#include "fit/structure/clusters.h"
#include "maps/blobs.h"
#include "widrow/data/read.h"
#include "widrow/fit/lower.h"

namespace widrow::test {
namespace {

using testing::ElementsAre;

FitResult fit_map(const Table& table, const FitOptions& options = {},
                  const std::vector<std::pair<std::string, Option::Words>>& settings = {}) {
  return fit(table, *fitter_of("som", settings), options);
}

std::vector<std::string> features_of(const FitResult& result) {
  return result.predictor.encoding().feature_names();
}

TEST(Roles, NamesNumbersAndClassesOfRowsAreLabels) {
  Table table = blob_table();
  table = with_first(table, texts("who", 150, [](Index row) { return "n" + std::to_string(row); }));
  table = with_first(table, numbers("n1", 150, [](Index row) { return row + 1; }));
  table = with_first(table, numbers("Class", 150, [](Index row) { return row % 3; }));
  const FitResult result = fit_map(table);
  EXPECT_THAT(features_of(result), ElementsAre("a", "b", "c", "d"));
  EXPECT_EQ(result.predictor.encoding().inputs.size(), 4);
  EXPECT_THAT(result.report.notes, has_note("'Class', 'n1', 'who', 'sort'"));
  EXPECT_EQ(result.predictor.record().dump().find("n149"), std::string::npos);
  EXPECT_THAT(features_of(fit_map(table, {}, {{"labels", {"d"}}})), ElementsAre("a", "b", "c"));
}

TEST(Roles, ATableOfMostlyCategoriesIsLearntFromThem) {
  Table table = blob_table();
  table.columns.erase(table.columns.begin() + 1, table.columns.begin() + 4);
  table.columns.push_back(texts("wet", 150, [](Index row) { return row % 2 ? "yes" : "no"; }));
  table.columns.push_back(texts("class", 150, [](Index row) { return row % 3 ? "good" : "bad"; }));
  EXPECT_THAT(features_of(fit_map(table)),
              ElementsAre("a", "sort=ash", "sort=elm", "sort=oak", "wet=yes"));
}

TEST(Roles, WhatNeedsATargetIsRefused) {
  EXPECT_THAT([] { fit_map(blob_table(), {.target = {"sort"}}); }, refuses("--labels"));
  EXPECT_THAT([] { fit_map(blob_table(), {.holdout = 0.2}); }, refuses("--holdout"));
  EXPECT_THAT([] { fit_map(blob_table(), {}, {{"labels", {"srot"}}}); }, refuses("sort"));
}

TEST(Scaling, ColumnsInOtherUnitsCountAlikeUnlessThatIsTurnedOff) {
  Table table = blob_table();
  for (double& value : table.columns[3].values) value *= 1000;
  EXPECT_GT(fit_map(table).predictor.record()["agreement"]["sort"], 0.95);
  const Predictor unscaled = fit_map(table, {}, {{"scaling", {"none"}}}).predictor;
  EXPECT_LT(unscaled.record()["agreement"]["sort"], 0.1);
  const Matrix raw = read_inputs(unscaled.encoding(), table).values;
  EXPECT_EQ(gap(unscaled.encoding().encode_inputs(raw), raw), 0);
}

TEST(Scaling, FlagsShareOneFactorSoThatARareOneDoesNotRule) {
  const Table table{{numbers("common", 100, [](Index row) { return row % 2; }),
                     numbers("rare", 100, [](Index row) { return row < 3; })}};
  const std::vector<Feature> features = fit_map(table).predictor.encoding().features;
  EXPECT_EQ(features[0].scale, features[1].scale);
}

TEST(Scaling, TheAverageStandsForAGapWhateverTheScaling) {
  const Table table{
      {numbers("x", 4, [](Index row) { return std::array{2.0, 4.0, 9.0, missing}[row]; }),
       numbers("y", 4, [](Index row) { return 0.2 * row; })}};
  for (const std::string& scaling : names_of<Scaling>()) {
    const Encoding encoding =
        fit(table, *fitter_of("competitive", {{"scaling", {scaling}}})).predictor.encoding();
    EXPECT_NEAR(encoding.decode_features(encoding.encode_inputs(Matrix{{missing, 0}}))(0, 0), 5,
                1e-14);
  }
}

TEST(Gaps, CodesAreMissingInALongColumnToo) {
  Table table = blob_table(5000);
  table.columns[1].values[1234] = -999;
  const FitResult result = fit_map(table, {}, {{"max_epochs", {"2"}}});
  EXPECT_THAT(result.report.notes, has_note("-999 in row 1235"));
  EXPECT_GT(result.predictor.encoding().inputs[1].range.low, -10);
}

TEST(Gaps, AMapFillsThemInAndPlacesNoEmptyRow) {
  Table table = blob_table();
  for (Index row = 0; row < 30; ++row) table.columns[0].values[row] = missing;
  for (Index j = 0; j < 4; ++j) table.columns[j].values[149] = missing;
  const FitResult result = fit_map(table, {}, {{"fill", {"true"}}});
  EXPECT_EQ(result.report.rows, 149);
  EXPECT_THAT(result.predictor.encoding().had_gaps(), ElementsAre(true, false, false, false));
  const Matrix raw = read_inputs(result.predictor.encoding(), table).values;
  const Table added = result.predictor.prediction_columns(raw);
  for (Index row = 0; row < 30; ++row)
    EXPECT_EQ(added.at("a_filled").values[row] > 3, row % 3 == 0) << row;
  EXPECT_NEAR(added.at("b_filled").values[0], raw(0, 1), 1e-14);
  EXPECT_TRUE(std::isnan(added.at("cluster").values[149]));
  EXPECT_TRUE(lower(result.predictor).run(raw.bottomRows(1))[0].array().isNaN().all());
}

TEST(Clusters, TheAdjustedRandIndexMatchesAWorkedCase) {
  // Pairs: 2 together in both, 6 and 3 in each, of 15. (2 - 1.2) / (4.5 - 1.2).
  EXPECT_NEAR(structure::adjusted_rand_index(Matrix{{2, 1, 0}, {0, 1, 2}}), 0.8 / 3.3, 1e-15);
}

TEST(Animals, BirdsAndMammalsShareNoCluster) {
  if (!exists(shared_data("as-found/animal.dat"))) GTEST_SKIP() << "no ../shared/data";
  const Table table = read_table(shared_data("as-found/animal.dat"));
  const Vector clusters = predict_table(fit_map(table).predictor, table).col(1);
  for (const double bird : clusters.head(7)) EXPECT_TRUE((clusters.tail(9).array() != bird).all());
}

}  // namespace
}  // namespace widrow::test
