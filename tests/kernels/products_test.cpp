#include "kernels/products.h"

#include "kernels/each_target.h"

namespace widrow::test {
namespace {

using kernels::Pair;
using kernels::row_multiple;
using kernels::Update;

using Products = EachTarget;
INSTANTIATE_TEST_SUITE_P(On, Products, testing::ValuesIn(instruction_sets()),
                         [](const auto& test) { return test.param; });

template <class T>
void check_multiply(Index rows, Index depth, Index length, Update update, Random& random) {
  Grid<T> a(std::max(rows, depth), std::max(rows, depth), random);
  const Index stride = a.block().stride;
  const kernels::Strided<T> left =
      random.below(2) ? kernels::Strided<T>{a[0], stride, 1} : kernels::Strided<T>{a[0], 1, stride};
  Grid<T> b(depth, length, random);
  Grid<T> c(rows + 1, length, random);
  Grid<T> expected = c;
  for (Index i = 0; i < rows; ++i) {
    for (Index n = 0; n < length; ++n) {
      double sum = 0;
      for (Index k = 0; k < depth; ++k) sum += left.data[i * left.down + k * left.across] * b[k][n];
      T& entry = expected[i][n];
      entry = update == Update::assign ? sum : update == Update::add ? entry + sum : entry - sum;
      if (update == Update::assign) c[i][n] = missing;  // must be overwritten, never read
    }
  }
  kernels::multiply<T>(left, b.block(), c.block(), rows, depth, length, update);
  EXPECT_LE(c.gap(expected), 4 * depth * epsilon<T>) << rows << " x " << depth << " x " << length;
}

TEST_P(Products, MultiplyMatchesALoop) {
  Random random(1);
  for (Index rows = 0; rows <= 19; ++rows) {
    for (const Update update : {Update::assign, Update::add, Update::subtract}) {
      const Index lines = 1 + random.below(7);
      check_multiply<float>(rows, random.below(12), lines * row_multiple<float>, update, random);
      check_multiply<double>(rows, random.below(12), lines * row_multiple<double>, update, random);
    }
  }
}

template <class T>
void check_dot_products(Index a_rows, Index b_rows, Index length, Random& random) {
  Grid<T> a(a_rows, length, random);
  Grid<T> b(b_rows, length, random);
  Grid<double> sums(a_rows + 1, b_rows, random);
  Grid<double> expected = sums;
  for (Index i = 0; i < a_rows; ++i)
    for (Index j = 0; j < b_rows; ++j)
      for (Index n = 0; n < length; ++n) expected[i][j] += a[i][n] * b[j][n];
  kernels::add_dot_products<T>(a.block(), a_rows, b.block(), b_rows, length, sums.block());
  EXPECT_LE(sums.gap(expected), length * epsilon<T>) << a_rows << " x " << b_rows;
}

TEST_P(Products, DotProductsMatchALoop) {
  Random random(2);
  for (Index a_rows = 0; a_rows <= 13; ++a_rows) {
    for (Index b_rows = 0; b_rows <= 9; ++b_rows) {
      const Index lines = 1 + random.below(2);
      check_dot_products<float>(a_rows, b_rows, lines * row_multiple<float>, random);
      check_dot_products<double>(a_rows, b_rows, lines * row_multiple<double>, random);
    }
  }
  check_dot_products<float>(29, 7, 384, random);  // more rows than stay in cache together
  check_dot_products<double>(13, 5, 1000, random);
}

template <class T>
void check_pair_products(Index left_count, Index right_count, Index length, Random& random) {
  constexpr Index term_step = 5;
  Grid<T> features(3 * term_step, length, random);
  const auto draw = [&](Index count, std::vector<Pair>& pairs) {
    Grid<double> rows(count, length, random);
    const auto below = [&](Index limit) { return static_cast<std::int32_t>(random.below(limit)); };
    for (Index i = 0; i < count; ++i) {
      const Pair pair{below(term_step), below(term_step), 1 + below(3)};
      pairs.push_back(pair);
      std::fill_n(rows[i], length, 0.0);
      for (Index shift = 0; shift < pair.terms * term_step; shift += term_step)
        for (Index n = 0; n < length; ++n)
          rows[i][n] += features[pair.first + shift][n] * features[pair.second + shift][n];
    }
    return rows;
  };
  std::vector<Pair> left;
  std::vector<Pair> right;
  Grid<double> a = draw(left_count, left);
  Grid<double> b = draw(right_count, right);
  Grid<double> sums(left_count + 1, right_count, random);
  Grid<double> expected = sums;
  for (Index i = 0; i < left_count; ++i)
    for (Index j = 0; j < right_count; ++j)
      for (Index n = 0; n < length; ++n) expected[i][j] += a[i][n] * b[j][n];
  kernels::add_pair_products<T>(features.block(), term_step, left, right, length, sums.block());
  EXPECT_LE(sums.gap(expected), 20 * length * epsilon<T>) << left_count << " x " << right_count;
}

TEST_P(Products, PairProductsMatchALoop) {
  Random random(3);
  for (const Index length : {16, 48, 384}) {
    for (const auto& [left, right] : {std::pair{1, 1}, {5, 3}, {7, 10}, {26, 4}}) {
      check_pair_products<float>(left, right, length, random);
      check_pair_products<double>(left, right, length, random);
    }
  }
}

TEST_P(Products, PairProductsLeaveDenormalsToTheCaller) {
  Random random(4);
  check_pair_products<float>(1, 1, 16, random);
  const volatile double least_normal = std::numeric_limits<double>::min();
  EXPECT_GT(least_normal / 4, 0);
}

TEST_P(Products, NanAndInfinityReachOnlyTheirOwnSums) {
  Random random(5);
  Grid<float> a(7, 32, random);
  Grid<float> b(5, 32, random);
  Grid<double> sums(7, 5, random);
  a[2][31] = missing;
  b[4][0] = infinity;
  kernels::add_dot_products<float>(a.block(), 7, b.block(), 5, 32, sums.block());
  for (Index i = 0; i < 7; ++i) {
    for (Index j = 0; j < 5; ++j) {
      EXPECT_EQ(std::isnan(sums[i][j]), i == 2);
      EXPECT_EQ(std::isinf(sums[i][j]), i != 2 && j == 4);
    }
  }
}

TEST(InstructionSet, AnUnknownNameIsRefused) {
  EXPECT_THAT([] { use_instruction_set("Z80"); }, refuses("Z80"));
}

}  // namespace
}  // namespace widrow::test
