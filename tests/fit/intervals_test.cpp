#include <Eigen/LU>

#include "fit/tables.h"
#include "optimize/ridge.h"

namespace widrow::test {
namespace {

double coverage_on(const Predictor& predictor, const Table& table, double level = 0.9) {
  return evaluate(predictor, table, level)[0].coverage;
}

TEST(Intervals, CoverTheShareAskedFor) {
  const Predictor predictor = quick_fit(wave_table(3000)).predictor;
  const Table fresh = wave_table(5000, 2);
  for (const double level : {0.5, 0.9, 0.99})
    EXPECT_NEAR(coverage_on(predictor, fresh, level), level,
                0.1 * std::sqrt(level * (1 - level)) + 0.005);
  EXPECT_THAT([&] { coverage_on(predictor, fresh, 90); }, refuses("such as 0.9"));
}

TEST(Intervals, FollowTheLocalNoise) {
  const std::vector<Surface> borders{[](double a, double) { return a; },
                                     [](double a, double b) { return a + b; },
                                     [](double, double b) { return std::abs(b) - 0.5; }};
  for (const Surface& border : borders) {
    const Surface noise = [&](double a, double b) { return border(a, b) > 0 ? 0.5 : 0.05; };
    const Predictor predictor = quick_fit(surface_table(1000, 1, wave, noise)).predictor;
    const Table fresh = surface_table(4000, 2, wave, noise);
    std::array<Rows, 2> halves;
    for (Index row = 0; row < fresh.rows(); ++row)
      halves[border(fresh.columns[0].values[row], fresh.columns[1].values[row]) > 0].push_back(row);
    std::array<double, 2> widths{};
    for (const int half : {0, 1}) {
      const Table part = pick_rows(fresh, halves[half]);
      EXPECT_GT(coverage_on(predictor, part), 0.8)
          << "border " << &border - borders.data() << ", half " << half;
      const auto [lower, upper] =
          predictor.interval(read_inputs(predictor.encoding(), part).values, 0.9);
      widths[half] = (upper - lower).mean();
    }
    EXPECT_GT(widths[1], 2.5 * widths[0]);
  }
}

TEST(Intervals, HoldWhenTheErrorsAreAllInOneCorner) {
  const auto ramp = [](Index rows, int seed) {
    return surface_table(
        rows, seed, [](double a, double) { return 100 * std::max(0.0, a - 0.9); },
        [](double, double) { return 0.01; });
  };
  double coverage = 0;
  for (int seed = 1; seed <= 8; ++seed)
    coverage += coverage_on(quick_fit(ramp(500, seed)).predictor, ramp(1000, 99)) / 8;
  EXPECT_GT(coverage, 0.85);
}

TEST(Intervals, HoldWithThirtyRows) {
  double coverage = 0;
  for (int seed = 1; seed <= 10; ++seed)
    coverage += coverage_on(quick_fit(wave_table(30, seed)).predictor, wave_table(500, 99)) / 10;
  EXPECT_GT(coverage, 0.83);
  EXPECT_LT(coverage, 0.98);
}

TEST(Intervals, WidenWithTheLevelEvenBeyondTheRowsSeen) {
  const ErrorBars bars{.scores = Vector::LinSpaced(9, 1, 9), .rows = 9};
  EXPECT_DOUBLE_EQ(bars.reach(0.5), 5);  // the 5th of 9 has five of the ten gaps below it
  EXPECT_NEAR(bars.reach(0.9), 9, 1e-9);
  for (int percent = 1; percent < 99; ++percent)
    EXPECT_LT(bars.reach(percent / 100.0), bars.reach((percent + 1) / 100.0));
}

TEST(Ridge, HeldOutPredictionsMatchRefitting) {
  Random random(1);
  const Matrix x = random_matrix(12, 3, random);
  const Matrix y = random_matrix(12, 2, random);
  const Rows folds{0, 0, 1, 3, 1, 3, 3, 0, 1, 1, 3, 0};
  const RidgeFit fitted = ridge(x, y, 0.7, folds);
  Matrix design(12, 4);
  design << x, Vector::Ones(12);
  const auto without = [&](Index fold) -> Matrix {
    Matrix rest = design;
    for (Index row = 0; row < 12; ++row)
      if (folds[row] == fold) rest.row(row).setZero();
    const Matrix normal = rest.transpose() * rest + Matrix(Vector{{0.7, 0.7, 0.7, 0}}.asDiagonal());
    return normal.inverse() * rest.transpose() * y;
  };
  EXPECT_LT(gap(fitted.coefficients, without(-1)), 1e-10);
  for (Index row = 0; row < 12; ++row)
    EXPECT_LT(gap(fitted.held_out.row(row), design.row(row) * without(folds[row])), 1e-10);
}

}  // namespace
}  // namespace widrow::test
