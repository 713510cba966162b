#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "kernels/each_target.h"
#include "neighbors/plain.h"
#include "widrow/core/threads.h"
#include "widrow/distance/kmeans.h"
#include "widrow/distance/pairwise.h"

namespace widrow::test {
namespace {

void expect_plain_result(const Matrix& queries, const Matrix& rows, Index k, Metric metric) {
  const Nearest found = NeighborIndex(rows, metric).search(queries, k);
  Nearest plain = plain_search(queries, rows, k, metric);
  if (metric == Metric::euclidean) plain.distances = plain.distances.cwiseSqrt();
  EXPECT_TRUE(same_rows(found.indices, plain.indices))
      << rows.rows() << " by " << rows.cols() << ", k = " << k << ", " << name_of(metric);
  EXPECT_LT(relative_gap(found.distances, plain.distances), 1e-14);
}

void expect_plain_units(const Matrix& x, const Matrix& units, Index k) {
  const Nearest found = nearest_units(x, units, k);
  const Nearest plain = plain_search(x, units, k, Metric::euclidean);
  EXPECT_TRUE(same_rows(found.indices, plain.indices)) << units.rows() << " by " << units.cols();
  EXPECT_LT(relative_gap(found.distances, plain.distances), 1e-14);
}

/// Its labels rest on codes alone where it can, and on bounds that it carries between epochs.
void expect_plain_labels(const Matrix& x, const Matrix& start) {
  const Clustering found = kmeans(x, {.max_epochs = 4, .start = start});
  const Nearest plain = plain_search(x, found.centres, 1, Metric::euclidean);
  EXPECT_TRUE(std::equal(found.labels.begin(), found.labels.end(), plain.indices.data()));
}

/// Rows near a flat of 12 dimensions in 100, which are searched through a projection.
Matrix near_a_flat(Index rows, Random& random) {
  Random fixed(9);
  const Matrix directions = normal_matrix(12, 100, fixed);
  Matrix values = random_matrix(rows, 100, random);
  for (Index i = 0; i < rows; ++i) {
    double* const row = values.data() + 100 * i;
    for (const double* direction = directions.data(); direction < directions.data() + 1200;) {
      const double along = random.normal();
      for (Index j = 0; j < 100; ++j) row[j] += along * *direction++;
    }
  }
  return values;
}

class Distances : public EachTarget {};
INSTANTIATE_TEST_SUITE_P(Kernels, Distances, testing::ValuesIn(instruction_sets()),
                         [](const auto& info) { return info.param; });

TEST_P(Distances, PairingsFollowTheirFormulas) {
  Random random(1);
  const Matrix a = random_matrix(37, 5, random);
  const Matrix b = random_matrix(75, 5, random);
  using Formula = double (*)(double);
  const std::pair<Profile, Formula> formulas[] = {
      {Profile::none, [](double d) { return d; }},
      {Profile::exponential, [](double d) { return std::exp(-d); }},
      {Profile::matern12, [](double d) { return std::exp(-std::sqrt(d)); }},
      {Profile::matern32, [](double d) { return (1 + std::sqrt(d)) * std::exp(-std::sqrt(d)); }},
      {Profile::matern52,
       [](double d) { return (1 + std::sqrt(d) + d / 3) * std::exp(-std::sqrt(d)); }}};
  for (const Norm norm : {Norm::squares, Norm::manhattan}) {
    for (const auto& [profile, formula] : formulas) {
      Matrix plain(a.rows(), b.rows());
      for (Index i = 0; i < a.rows(); ++i)
        for (Index j = 0; j < b.rows(); ++j)
          plain(i, j) = formula(0.7 * plain_sum(&a(i, 0), &b(j, 0), 5, norm == Norm::manhattan));
      EXPECT_LT(relative_gap(pairwise(a, b, {norm, profile, 0.7}), plain), 1e-14);
      std::vector<float> single(plain.size());
      PackedRows<float>(b).pair_all(a, {norm, profile, 0.7}, single.data(), b.rows());
      Matrix widened(a.rows(), b.rows());
      std::ranges::copy(single, widened.data());
      EXPECT_LT(gap(widened, plain), 3e-6);
    }
  }
}

TEST_P(Distances, APairDoesNotDependOnItsPlace) {
  Random random(2);
  const Matrix rows = random_matrix(90, 7, random);
  const Pairing pairing{Norm::squares, Profile::matern52, 3};
  const Matrix all = pairwise(rows, rows, pairing);
  EXPECT_EQ(gap(all, all.transpose()), 0);
  EXPECT_EQ(all(17, 17), 1);
  Matrix part = Matrix::Constant(1, 72, -1);
  PackedRows<double>(rows).pair(rows.row(41), 5, 71, pairing, part.data(), 72);
  EXPECT_EQ(gap(part.leftCols(71), all.block(41, 5, 1, 71)), 0);
  EXPECT_EQ(part(71), -1);
  Matrix later = pairwise(rows, rows);
  apply_profile(pairing.profile, pairing.scale, std::span(later.data(), later.size()));
  EXPECT_EQ(gap(later, all), 0);
  double extremes[] = {infinity, missing};
  apply_profile(Profile::matern52, 1, extremes);
  EXPECT_LT(extremes[0], 1e-290);
  EXPECT_TRUE(std::isnan(extremes[1]));
}

TEST_P(Distances, SearchesEqualPlainOnes) {
  Random random(3);
  const Matrix rows = normal_matrix(1300, 19, random);
  const Matrix queries = normal_matrix(21, 19, random);
  expect_plain_result(queries, rows, 7, Metric::euclidean);
  expect_plain_result(queries, rows, 7, Metric::manhattan);
  expect_plain_units(queries, rows.topRows(203), 2);
  expect_plain_labels(rows, queries);
  expect_plain_result(near_a_flat(6, random), near_a_flat(1400, random), 4, Metric::euclidean);
}

RC_GTEST_PROP(Search, EqualsAPlainOneOnAnyShapeScaleAndPlace, ()) {
  Random random(*rc::gen::arbitrary<std::uint32_t>());
  const Index count = 1 + random.below(random.below(4) == 0 ? 1200 : 120);
  const Index columns = 1 + random.below(20);
  const Index levels = random.below(4);
  Matrix rows = levels > 0 ? whole_matrix(count + 12, columns, levels, random)
                           : normal_matrix(count + 12, columns, random);
  const double scale = std::pow(10.0, random.below(3) == 0 ? random.below(121) - 60 : 0);
  const double offset = random.below(3) == 0 ? std::pow(10.0, random.below(14)) : 0;
  for (double* value = rows.data(); value < rows.data() + rows.size(); ++value)
    *value = (*value + offset) * scale;
  for (Index wild = random.below(4); wild > 0; --wild)
    rows(random.below(rows.size())) *= std::pow(10.0, random.below(30));
  const Index k = 1 + random.below(std::min<Index>(count, random.below(3) == 0 ? 100 : 4));
  const Matrix queries = rows.bottomRows(12);
  rows.conservativeResize(count, columns);
  expect_plain_result(queries, rows, k, random.below(2) ? Metric::euclidean : Metric::manhattan);
  expect_plain_units(queries, rows, k);
  expect_plain_labels(rows, queries);
  RC_ASSERT(!testing::Test::HasFailure());
}

TEST(Search, AProjectionLosesNoNeighbour) {
  Random random(4);
  Matrix rows = near_a_flat(2500, random);
  rows.row(7) *= 1e6;
  rows.row(900) = rows.row(30);
  Matrix queries = near_a_flat(40, random);
  queries.row(0) = rows.row(900);
  queries.row(1) = 1.01 * rows.row(7);
  queries.row(2) = 30 * random_matrix(1, 100, random);
  expect_plain_result(queries, rows, 10, Metric::euclidean);
}

TEST(Search, TellsApartRowsThatAreCloserThanTheirCodes) {
  Random random(5);
  Matrix rows = 1e-7 * normal_matrix(700, 9, random);
  for (Index i = 0; i < rows.rows(); ++i) rows(i, 0) += 1000.0 * (i % 3);
  expect_plain_result(rows.topRows(30), rows.bottomRows(670), 5, Metric::euclidean);
  expect_plain_units(rows.topRows(30), rows.bottomRows(670), 2);
}

TEST(Search, ALargeOffsetChangesNothing) {
  for (const Index columns : {1, 3, 16}) {
    for (const Index others : {0, 200}) {
      Matrix rows = Matrix::Zero(3 + others, columns);
      for (Index i = 0; i < rows.rows(); ++i) rows(i, 0) = i < 3 ? (3 - i) / 1024.0 : i;
      const Matrix queries = Matrix::Zero(500, columns);
      const Nearest near = NeighborIndex(rows).search(queries, 3);
      const Nearest far = NeighborIndex(rows.array() + 1e9).search(queries.array() + 1e9, 3);
      EXPECT_TRUE(same_rows(far.indices, near.indices));
      EXPECT_EQ(gap(far.distances, near.distances), 0);
      EXPECT_EQ(far.indices(499, 0), 2);
      EXPECT_EQ(far.distances(499, 0), 1 / 1024.0);
    }
  }
}

TEST(Search, SquaresNeitherOverflowNorUnderflow) {
  Random random(6);
  for (const Index columns : {2, 8}) {
    const Matrix rows = normal_matrix(200, columns, random);
    const Nearest usual = NeighborIndex(rows).search_others(4);
    for (const double scale : {0x1p1000, 0x1p-1000}) {
      const Nearest scaled = NeighborIndex(scale * rows).search_others(4);
      EXPECT_TRUE(same_rows(scaled.indices, usual.indices));
      EXPECT_EQ(gap(scaled.distances / scale, usual.distances), 0);
    }
    const Nearest far = NeighborIndex(rows).search(Matrix::Constant(1, columns, 1e300), 1);
    EXPECT_NEAR(far.distances(0) / 1e300, std::sqrt(columns), 1e-12);
  }
}

TEST(Search, RefusesAlikeHoweverManyQueries) {
  const NeighborIndex empty(Matrix(0, 8));
  const NeighborIndex three(Matrix::Identity(3, 8));
  for (const Index count : {0, 1, 19, 20, 500}) {
    const Matrix queries = Matrix::Zero(count, 8);
    EXPECT_THAT([&] { empty.search(queries, 1); },
                refuses("k = 1, but the number of rows to search is 0"));
    EXPECT_THAT([&] { three.search(queries, 4); },
                refuses("k = 4, but the number of rows to search is 3"));
    EXPECT_THAT([&] { three.search(queries, 0); }, refuses("1 or more"));
    EXPECT_THAT([&] { nearest_units(queries, three.rows(), 4); }, refuses("k = 4"));
    EXPECT_EQ(three.search(queries, 3).indices.rows(), count);
  }
  EXPECT_THAT([&] { three.search_others(3); }, refuses("other rows to search is 2"));
  EXPECT_THAT([&] { three.search(Matrix::Zero(1, 7), 1); }, refuses("7 columns"));
  Matrix gappy = Matrix::Zero(4, 8);
  gappy(2, 5) = missing;
  EXPECT_THAT([&] { three.search(gappy, 1); }, refuses("query row 3 has NaN in column 6"));
  EXPECT_THAT([&] { NeighborIndex{gappy}; }, refuses("row 3 has NaN"));
}

TEST(Search, ARowIsNotItsOwnNeighbourButItsTwinsAre) {
  const Nearest found = NeighborIndex(Matrix{{5}, {5}, {0}, {5}, {5}}).search_others(2);
  EXPECT_TRUE(same_rows(found.indices, IndexMatrix{{1, 3}, {0, 3}, {0, 1}, {0, 1}, {0, 1}}));
  EXPECT_EQ(found.distances(2, 1), 5);
}

TEST(Search, CosinesAreOfAnglesAlone) {
  Random random(7);
  const Matrix rows = normal_matrix(600, 11, random);
  const Matrix queries = 1e200 * normal_matrix(15, 11, random);
  const Nearest plain = plain_search(queries / 1e200, rows, 6, [](auto a, auto b) {
    return 1 -
           std::inner_product(a, a + 11, b, 0.0) / std::sqrt(std::inner_product(a, a + 11, a, 0.0) *
                                                             std::inner_product(b, b + 11, b, 0.0));
  });
  const Nearest found = NeighborIndex(rows, Metric::cosine).search(queries, 6);
  EXPECT_TRUE(same_rows(found.indices, plain.indices));
  EXPECT_LT(gap(found.distances, plain.distances), 1e-14);

  const Matrix counts{{0, 3, 7}, {0, 0, 0}, {0, 1, 1}, {9, 0, 0}, {3, 0, 0}};
  const Nearest words =
      NeighborIndex(counts, Metric::cosine).search(Matrix{{2, 0, 0}, {0, 0, 0}}, 5);
  EXPECT_TRUE(same_rows(words.indices, IndexMatrix{{3, 4, 0, 1, 2}, {0, 1, 2, 3, 4}}));
  EXPECT_EQ(gap(words.distances, Matrix{{0, 0, 1, 1, 1}, {1, 1, 1, 1, 1}}), 0);
}

TEST(Search, GreatCirclesFollowTheHaversineFormula) {
  Random random(8);
  Matrix places = random_matrix(830, 2, random);
  places.col(0) *= 90;
  places.col(1) *= 180;
  constexpr double radian = std::numbers::pi / 180;
  const Matrix rows = places.topRows(800);
  const Nearest plain = plain_search(places.bottomRows(30), rows, 3, [](auto a, auto b) {
    const auto haversine = [](double degrees) {
      return std::pow(std::sin(degrees * radian / 2), 2);
    };
    const double across =
        std::cos(a[0] * radian) * std::cos(b[0] * radian) * haversine(a[1] - b[1]);
    return 2 * earth_radius * std::asin(std::sqrt(haversine(a[0] - b[0]) + across));
  });
  const Nearest found = NeighborIndex(rows, Metric::great_circle).search(places.bottomRows(30), 3);
  EXPECT_TRUE(same_rows(found.indices, plain.indices));
  EXPECT_LT(gap(found.distances, plain.distances), 1e-9);

  const NeighborIndex edges(Matrix{{10, 180}, {90, 20}, {-10, 0}}, Metric::great_circle);
  const Nearest across = edges.search(Matrix{{10, -180}, {90, -77}}, 3);
  EXPECT_EQ(across.distances.col(0).maxCoeff(), 0);
  EXPECT_NEAR(across.distances(0, 2), std::numbers::pi * earth_radius, 1e-9);
  EXPECT_THAT([&] { edges.search(Matrix{{139.7, 35.7}}, 1); }, refuses("latitude first"));
}

TEST(Search, MissingValuesAreLeftOutOfDistancesToUnits) {
  Random random(9);
  Matrix x = normal_matrix(1100, 6, random);
  for (Index i = 0; i < 300; ++i) x(random.below(x.size())) = missing;
  x.row(5).setConstant(missing);
  expect_plain_units(x, normal_matrix(30, 6, random), 2);
}

TEST(Search, IsTheSameOnAnyThreadsAndCanBeStopped) {
  Random random(10);
  const Matrix rows = whole_matrix(3000, 10, 3, random);
  Nearest one, five;
  with_threads(1, [&] { one = NeighborIndex(rows).search_others(8); });
  with_threads(5, [&] { five = NeighborIndex(rows).search_others(8); });
  EXPECT_TRUE(same_rows(one.indices, five.indices));
  const std::atomic<bool> stop = true;
  EXPECT_THROW(NeighborIndex(rows).search(rows, 1, &stop), Interrupted);
}

}  // namespace
}  // namespace widrow::test
