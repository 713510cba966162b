// Models that a release saved must open in every later one. Beside each in released/ is what
// `widrow predict` printed then, for rows of the simulated heat exchanger. Never rewrite these.
#include "fit/tables.h"

namespace widrow::test {
namespace {

TEST(ReleasedModels, StillPredictTheSame) {
  int models = 0;
  for (std::filesystem::path file :
       std::filesystem::directory_iterator(WIDROW_SOURCE_DIR "/tests/fit/released")) {
    if (file.extension() != ".widrow") continue;
    ++models;
    const Predictor predictor = Predictor::load(file);
    EXPECT_FALSE(predictor.support().ellipsoids.empty()) << file;
    const Table then = read_table(file.replace_extension(".csv"), predictor.read_options());
    const auto level = predictor.error_bars().empty() ? std::nullopt : std::optional(0.9);
    const Table now =
        predictor.prediction_columns(read_inputs(predictor.encoding(), then).values, level);
    for (const Column& column : now.columns) {
      const Column& expected = then.at(column.name);
      for (Index row = 0; row < now.rows(); ++row) {
        if (column.type == ColumnType::text)
          EXPECT_EQ(column.text(row), expected.text(row)) << file;
        else
          EXPECT_NEAR(column.values[row], expected.values[row], 1e-9) << file;
      }
    }
  }
  EXPECT_GE(models, 2);
}

}  // namespace
}  // namespace widrow::test
