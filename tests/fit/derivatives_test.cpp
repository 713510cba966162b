#include "fit/tables.h"

namespace widrow::test {
namespace {

TEST(Predictor, DerivativesAreInRawUnits) {
  Table table = wave_table(100);
  for (double& a : table.columns[0].values) a = 300 * a + 7;
  for (const int j : {1, 2})
    for (double& value : table.columns[j].values) value = std::exp(value);
  table = with_first(table, texts("side", 100, [](Index row) { return row % 2 ? "in" : "out"; }));
  const Predictor predictor = quick_fit(table, {.log = {"b", "y"}}).predictor;

  Matrix raw = read_inputs(predictor.encoding(), table).values;
  const Matrix slopes = predictor.input_derivatives(raw);
  EXPECT_TRUE(slopes.col(0).array().isNaN().all());
  for (const int j : {1, 2}) {
    const Eigen::RowVector3d step = 1e-5 * Eigen::RowVector3d::Unit(j);
    const Matrix rise =
        predictor.predict(raw.rowwise() + step) - predictor.predict(raw.rowwise() - step);
    EXPECT_TRUE(slopes.col(j).isApprox(rise / 2e-5, 1e-6)) << j;
  }
  raw(0, 1) = missing;
  EXPECT_TRUE(std::isnan(predictor.input_derivatives(raw)(0, 1)));
}

}  // namespace
}  // namespace widrow::test
