#include "widrow/fit/autoencoder.h"

#include <nlohmann/json.hpp>
#include <numbers>

#include "fit/tables.h"
#include "widrow/data/read.h"

namespace widrow::test {
namespace {

Table table_from(const Matrix& values) {
  Table table;
  for (Index j = 0; j < values.cols(); ++j)
    table.columns.push_back(
        numbers("x" + std::to_string(j), values.rows(), [&](Index row) { return values(row, j); }));
  return table;
}

FitResult encoded(const Table& table, AutoencoderOptions options, const FitSetup& setup = {},
                  const FitOptions& fitting = {}) {
  AutoencoderFitter fitter(std::move(options));
  fitter.scaling = Scaling::none;
  return fit(table, fitter, fitting, setup);
}

/// Points on a circle of radius 5 about (10, 10, 10, 10), in a tilted plane.
Matrix ring(Index rows, std::uint64_t seed) {
  Random random(seed);
  Matrix points(rows, 4);
  for (Index n = 0; n < rows; ++n) {
    const double angle = random.uniform(0, 1.5 * std::numbers::pi);
    points.row(n) << 3 * std::cos(angle), 4 * std::cos(angle), 4 * std::sin(angle),
        -3 * std::sin(angle);
  }
  return points.array() + 10;
}

TEST(Autoencoder, ALinearOneProjectsOnThePrincipalComponents) {
  // Columns of a Hadamard matrix are orthogonal with mean 0, so the components are known exactly.
  Matrix scores(64, 5);
  for (unsigned n = 0; n < 64; ++n)
    for (unsigned j = 0; j < 5; ++j) scores(n, j) = ((n >> j & 1U) == 1 ? 1.0 : -1.0) * (5 - j);
  const Vector normal = Vector{{1, 2, -1, 3, 1}}.normalized();
  const Matrix axes = Matrix::Identity(5, 5) - 2 * normal.lazyProduct(normal.transpose());
  const Matrix x = scores.lazyProduct(axes).array() + 100;
  const FitResult result = encoded(table_from(x), {.code = 2, .hidden = std::vector<Index>()});
  const Matrix projected = scores.leftCols(2).lazyProduct(axes.topRows(2)).array() + 100;
  EXPECT_LT(gap(result.predictor.predict(x).middleCols(2, 5), projected), 1e-4);
  EXPECT_NEAR(result.report.details->at("reconstruction_error"), (9 + 4 + 1) / 5.0, 1e-8);
  EXPECT_NEAR(result.report.details->at("explained_variance"), (25 + 16) / 55.0, 1e-8);
  EXPECT_EQ(result.report.summary, "autoencoder 5-2-5");
}

TEST(Autoencoder, ANonLinearOneBeatsPrincipalComponentsOnPendigits) {
  const auto path = shared_data("classification/pendigits-train.csv");
  if (!exists(path)) GTEST_SKIP() << "needs " << path;
  const Table table = read_table(path);
  const Table test = read_table(shared_data("classification/pendigits-test.csv"));
  const auto error_with = [&](AutoencoderOptions options) -> double {
    AutoencoderFitter fitter(std::move(options));
    fitter.labels = {"digit"};
    return fit(table, fitter, {.effort = Effort::quick}, {.test = &test})
        .report.details->at("test")
        .at("reconstruction_error");
  };
  EXPECT_LT(error_with({}), 0.5 * error_with({.hidden = std::vector<Index>()}));
}

TEST(Autoencoder, FollowsACurveWithOneNumberAndFlagsRowsOffIt) {
  const FitResult result =
      encoded(table_from(ring(400, 1)), {.code = 1, .max_epochs = 200}, {.assess = true});
  const double threshold = result.report.details->at("anomaly_threshold");
  EXPECT_GT(result.report.details->at("explained_variance"), 0.98);
  EXPECT_LT((result.predictor.predict(ring(500, 2)).rightCols(1).array() > threshold).count(), 25);
  EXPECT_GT(result.predictor.predict(Matrix::Constant(1, 4, 10))(0, 5), 2 * threshold)
      << "the circle's centre";
  for (const ReportSection& section : result.assessment->sections)
    for (const Figure& figure : section.figures) EXPECT_NO_THROW(figure.check());
}

TEST(Autoencoder, AGapRaisesNoFalseAlarm) {
  const Matrix line = Vector::LinSpaced(200, 0, 10) * Matrix{{1, 2, 3, 4, 5, 6}};
  const Predictor model =
      encoded(table_from(line), {.code = 1, .hidden = std::vector<Index>()}).predictor;
  const Matrix rows{{10, 20, 30, 40, 50, missing}, {10, 20, 30, 40, 50, 30}};
  const Matrix outputs = model.predict(rows);
  EXPECT_LT(outputs(0, 7), 0.01 * outputs(1, 7));
  EXPECT_TRUE(std::isnan(model.predict(Matrix::Constant(1, 6, missing))(0, 7)));
}

TEST(Autoencoder, ALinearDenoisingOneIsTheWienerFilter) {
  // With as much noise as signal, the best guess is half the noisy value. A cell that was masked
  // leaves the mean, and a cell that was not is exact.
  Random random(1);
  const Matrix x = random_matrix(2000, 1, random);
  const auto gain_with = [&](double noise, double masking) {
    const FitResult result = encoded(table_from(x), {.code = 1,
                                                     .hidden = std::vector<Index>(),
                                                     .noise = noise,
                                                     .masking = masking,
                                                     .max_epochs = 30});
    const Matrix y = result.predictor.predict(Matrix{{0}, {1}});
    return y(1, 1) - y(0, 1);
  };
  EXPECT_NEAR(gain_with(1, 0), 0.5, 0.02);
  EXPECT_NEAR(gain_with(1, 0.5), 0.5, 0.03);
  EXPECT_NEAR(gain_with(0, 0.5), 1, 0.02);
  EXPECT_THAT([&] { encoded(table_from(x), {.noise = 1, .trainer = Trainer::lm}); },
              refuses("adam or sgd"));
}

TEST(Autoencoder, ASparseOneUsesFewUnitsForEachRow) {
  Random random(1);
  const Matrix atoms = random_matrix(10, 6, random);
  Matrix x(600, 6);
  for (Index n = 0; n < x.rows(); ++n) {
    const double size = random.uniform(0.5, 2);
    x.row(n) = size * atoms.row(random.below(10));
  }
  const auto active_with = [&](double sparsity) {
    const FitResult result = encoded(table_from(x), {.code = 16,
                                                     .hidden = std::vector<Index>(),
                                                     .code_transfer = Transfer::relu,
                                                     .sparsity = sparsity,
                                                     .max_epochs = 100});
    EXPECT_GT(result.report.details->at("explained_variance"), 0.95);
    return (result.predictor.predict(x).leftCols(16).array() > 0).count() / 600.0;
  };
  EXPECT_LT(active_with(0.1), 0.5 * active_with(0));
}

TEST(Autoencoder, GoesOnFromAModelAndResumesItsNoiseExactly) {
  const Table table = table_from(ring(100, 1));
  const AutoencoderOptions options{.noise = 0.2, .masking = 0.1, .max_epochs = 20};
  const Predictor whole = encoded(table, options).predictor;
  EXPECT_LT(
      gap(encoded(table, {.max_epochs = 0}, {.warm_start = &whole}).predictor.predict(ring(9, 2)),
          whole.predict(ring(9, 2))),
      1e-10);

  const TemporaryFolder folder;
  FitOptions fitting{.checkpoint = (folder / "state").string()};
  const Monitor stops{
      .on_epoch = [](const std::string&, const Epoch& epoch) { return Next(epoch.number == 7); }};
  EXPECT_TRUE(encoded(table, options, {.monitor = stops}, fitting).report.interrupted);
  fitting.resume = true;
  EXPECT_TRUE(encoded(table, options, {}, fitting).predictor.to_bytes() == whole.to_bytes());
}

}  // namespace
}  // namespace widrow::test
