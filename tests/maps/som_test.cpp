#include "widrow/distance/som.h"

#include <rapidcheck/gtest.h>

#include <numbers>

#include "maps/blobs.h"
#include "widrow/core/threads.h"
#include "widrow/network/rules.h"

namespace widrow::test {
namespace {

using Shape = std::vector<Index>;

TEST(MapGrid, AnInnerHexagonHasSixNeighboursAtDistanceOne) {
  const MapGrid grid({6, 7});
  for (const Index unit : {2 * 7 + 3, 3 * 7 + 3}) {
    const Vector away = (grid.positions().rowwise() - grid.positions().row(unit)).rowwise().norm();
    EXPECT_EQ(((away.array() - 1).abs() < 1e-12).count(), 6);
    EXPECT_EQ((away.array() < 1.7).count(), 7);
    EXPECT_EQ(grid.neighbors(unit).size(), 6);
  }
}

TEST(MapGrid, EveryUnitOfATorusIsAnInnerOne) {
  for (const auto& [shape, topology, count] : {std::tuple{Shape{5}, Topology::hexagonal, 2},
                                               {Shape{4, 5}, Topology::hexagonal, 6},
                                               {Shape{3, 5}, Topology::rectangular, 4},
                                               {Shape{4, 4, 3}, Topology::hexagonal, 12},
                                               {Shape{3, 3, 4}, Topology::rectangular, 6}}) {
    const MapGrid grid(shape, topology, true);
    for (Index unit = 0; unit < grid.units(); ++unit) EXPECT_EQ(grid.neighbors(unit).size(), count);
  }
  EXPECT_THAT([] { MapGrid({5, 4}, Topology::hexagonal, true); }, refuses("even"));
  EXPECT_THAT([] { MapGrid({2, 2, 2, 2}); }, refuses("one to three"));
  EXPECT_THAT([] { MapGrid({1000, 1000}); }, refuses("too large"));
}

TEST(Som, ErrorsEqualABruteForceCount) {
  Random random(1);
  const Matrix x = random_matrix(300, 3, random);
  for (const Shape& shape : {Shape{11, 7}, Shape{7, 11}}) {
    const Som map = train_som(x, {.shape = shape, .max_epochs = 5});
    double distances = 0;
    double tears = 0;
    for (const auto row : x.rowwise()) {
      Vector away = (map.weights.rowwise() - row).rowwise().norm();
      Index first = 0;
      Index second = 0;
      distances += away.minCoeff(&first);
      away[first] = infinity;
      away.minCoeff(&second);
      const Index down = second / shape[1] - first / shape[1];
      const Index across = second % shape[1] - first % shape[1];
      const Index lean = first / shape[1] % 2 == 1 ? 1 : -1;
      tears += !(down == 0 ? std::abs(across) == 1
                           : std::abs(down) == 1 && (across == 0 || across == lean));
    }
    EXPECT_GT(tears, 0);
    EXPECT_NEAR(map.errors(x).quantization, distances / 300, 1e-12);
    EXPECT_EQ(map.errors(x).topographic, tears / 300);
  }
}

TEST(Som, ThePcaStartSpansTheTwoLeadingDirections) {
  const Matrix axes = Matrix{{2, -2, 1}, {1, 2, 2}, {2, 1, -2}} / 3;
  Random random(2);
  Matrix x = random_matrix(2000, 3, random) * Vector{{1000, 10, 0.1}}.asDiagonal() * axes;
  x.array() += 1e4;
  for (const Shape& shape : {Shape{4, 9}, Shape{9, 4}}) {
    const Matrix start =
        SomTrainer(x, {}, {.shape = shape, .topology = Topology::rectangular}).map.weights;
    const Vector across = axes * (start.row(1) - start.row(0)).normalized().transpose();
    const Vector down = axes * (start.row(shape[1]) - start.row(0)).normalized().transpose();
    EXPECT_NEAR(std::abs((shape[1] == 9 ? across : down)[0]), 1, 1e-5);
    EXPECT_NEAR(std::abs((shape[1] == 9 ? down : across)[1]), 1, 1e-5);
  }
}

/// The rule on a table of all distances shares nothing with the sums along each axis.
RC_GTEST_PROP(Som, ABatchEpochIsTheBatchRule,
              (std::uint64_t seed, bool hexagonal, bool toroidal, bool gappy)) {
  Random random(seed);
  Shape shape(1 + random.below(3));
  for (Index& side : shape)
    side = toroidal && hexagonal ? 2 + 2 * random.below(2) : 1 + random.below(4);
  Matrix x = random_matrix(25, 3, random);
  for (Index row = 0; gappy && row < 25; row += 2) x(row, random.below(3)) = missing;
  const Vector weights = random_matrix(25, 1, random).cwiseAbs();
  const Topology topology = hexagonal ? Topology::hexagonal : Topology::rectangular;
  SomTrainer trainer(x, weights,
                     {.shape = shape, .topology = topology, .toroidal = toroidal, .radius = 1.3},
                     seed);
  const Som before = trainer.map;
  trainer.run_epoch(0);

  Signals signals{
      .inputs = x, .outputs = Matrix::Zero(25, before.grid.units()), .weights = weights};
  for (Index row = 0; const Index unit : before.winners(x)) signals.outputs(row++, unit) = 1;
  const Vector periods =
      toroidal ? grid_periods({shape.rbegin(), shape.rend()}, topology) : Vector();
  RuleState state;
  const Matrix change = weight_change(
      {.rule = Rule::batch_som, .neighborhood = Neighborhood::gaussian, .radius = 1.3},
      before.weights, signals, state,
      unit_distances(before.grid.positions(), GridDistance::euclidean, periods));
  RC_ASSERT(gap(trainer.map.weights, before.weights + change) < 1e-12);
}

TEST(Som, UnfoldsOverASquareFromAnyStartByEitherTraining) {
  Random random(3);
  const Matrix x = random_matrix(1000, 2, random);
  for (const SomTraining training : {SomTraining::batch, SomTraining::online})
    for (const SomStart start : {SomStart::pca, SomStart::random}) {
      const Som map = train_som(x, {.shape = Shape{8, 8},
                                    .topology = Topology::rectangular,
                                    .training = training,
                                    .start = start});
      EXPECT_LT(map.errors(x).quantization, 0.125);  // a perfect lattice gives 0.096
      EXPECT_LT(map.errors(x).topographic, 0.03);
    }
}

TEST(Som, ARingFollowsACircle) {
  Matrix x(200, 2);
  for (Index i = 0; i < 200; ++i)
    x.row(i) << std::cos(std::numbers::pi * i / 100), std::sin(std::numbers::pi * i / 100);
  const Som ring = train_som(x, {.shape = Shape{20}, .toroidal = true, .start = SomStart::random});
  EXPECT_EQ(ring.errors(x).topographic, 0);
  EXPECT_LT(ring.u_matrix().maxCoeff(), 0.4);
}

TEST(Som, AWeightCountsAsRepeatedRowsAndThreadsChangeNothing) {
  const Matrix x = blobs(5000, 3);
  const SomOptions options{.shape = Shape{4, 5}, .max_epochs = 4};
  Som one = train_som(x, options);
  with_threads(3, [&] { EXPECT_EQ(gap(train_som(x, options).weights, one.weights), 0); });
  const Matrix few = x.topRows(3);
  const Matrix repeated = few(Rows{0, 1, 1, 1, 2, 2}, Eigen::all);
  EXPECT_LT(
      gap(train_som(few, options, Vector{{1, 3, 2}}).weights, train_som(repeated, options).weights),
      1e-9);
}

TEST(Som, FillsGapsFromTheOtherColumns) {
  Random random(4);
  const Matrix whole = random_matrix(500, 1, random) * Matrix{{1, 2, -1}};
  Matrix x = whole;
  for (Index row = 0; row < 500; ++row) x(row, row % 3) = missing;
  for (const SomTraining training : {SomTraining::batch, SomTraining::online})
    EXPECT_LT(gap(train_som(x, {.shape = Shape{40}, .training = training}).fill_missing(x), whole),
              0.25);
}

TEST(Som, OnlyHalvesASingleCrowd) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const Matrix x = blobs(200, 1, seed, 3);
    EXPECT_EQ(cluster_units(train_som(x), x).centers.rows(), 2);
  }
}

TEST(Som, FindsHowManyClustersThereAre) {
  for (const Index groups : {2, 3, 7}) {
    const Matrix x = blobs(40 * groups, groups, 5, 7);
    const Som map = train_som(x);
    const UnitClusters clusters = cluster_units(map, x);
    ASSERT_EQ(clusters.centers.rows(), groups);
    const Rows winners = map.winners(x);
    Index strays = 0;
    for (Index row = 0; row < x.rows(); ++row)
      strays += clusters.of_unit[winners[row]] != clusters.of_unit[winners[row % groups]];
    EXPECT_LE(strays, 2);
    EXPECT_EQ(cluster_units(map, x, 5).centers.rows(), 5);
  }
}

}  // namespace
}  // namespace widrow::test
