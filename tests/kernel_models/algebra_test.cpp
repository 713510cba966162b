// The products, factorisations and pulls that kernel models rest on, against Eigen or plain loops.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <Eigen/LU>

#include "kernels/each_target.h"
#include "kernels/pulls.h"
#include "optimize/cholesky.h"
#include "optimize/dense/product.h"
#include "support/support.h"
#include "widrow/optimize/basic_solution.h"

namespace widrow::test {
namespace {

RC_GTEST_PROP(DenseProduct, EqualsEigensAtAnyShape, (std::uint64_t seed)) {
  Random random(seed);
  const Matrix a = random_matrix(random.below(8) * random.below(9), random.below(140), random);
  const Matrix b = random_matrix(a.cols(), random.below(20), random);
  const Matrix expected = a * b;
  RC_ASSERT(gap(times(a, b), expected) < 1e-12);
  RC_ASSERT(gap(times_transposed(a, b.transpose()), expected) < 1e-12);
}

TEST(CholeskyFactor, InvertsAndSolvesManyAtOnce) {
  Random random(1);
  for (const Index size : {1, 23, 24, 25, 100}) {
    const Matrix root = random_matrix(size, size, random);
    const Matrix a = times_transposed(root, root) + Matrix::Identity(size, size);
    const Matrix b = random_matrix(size, 30, random);
    Triangle upper;
    upper.assign(a);
    Cholesky factor;
    ASSERT_TRUE(factor.factorize_in_place(std::move(upper), Vector::Zero(size)));
    const Matrix inverse = a.inverse();
    EXPECT_LT(gap(factor.inverse().dense(), inverse), 1e-12);
    EXPECT_LT(gap(factor.solve_rows(b.transpose()), times(inverse, b).transpose()), 1e-12);
    const Matrix half = factor.forward_solve(b);
    EXPECT_LT(gap(times(half.transpose(), half), times(b.transpose(), times(inverse, b))), 1e-11);
    EXPECT_NEAR(factor.log_determinant(), std::log(a.determinant()), 1e-9);
  }
}

TEST(BasicSolution, IsTheLeastSquaresOneWithAsFewTermsAsTheRank) {
  Random random(2);
  Matrix a = random_matrix(30, 6, random);
  a.col(4) = a.col(0) - a.col(1);
  const Matrix b = random_matrix(30, 2, random);
  const Matrix x = basic_solution(a, b);
  EXPECT_LT(times(a.transpose(), times(a, x) - b).norm(), 1e-12);
  EXPECT_EQ((x.col(0).array() != 0).count(), 5);
  EXPECT_THAT([&] { basic_solution(a, b.topRows(3)); }, refuses("30 rows"));
}

using Pulls = EachTarget;
INSTANTIATE_TEST_SUITE_P(On, Pulls, testing::ValuesIn(instruction_sets()),
                         [](const auto& info) { return info.param; });

TEST_P(Pulls, AreTheGradientOfWeightedDistances) {
  constexpr Index width = kernels::panel_width;
  Random random(3);
  const Matrix w = random_matrix(2 * width, width, random);
  const Vector z = (4 * random_matrix(2 * width, 1, random)).array().round();  // with ties
  for (const Norm norm : {Norm::squares, Norm::manhattan}) {
    Vector expected = Vector::Ones(z.size());
    Vector found = expected;
    for (Index i = 0; i < w.rows(); ++i) {
      for (Index k = 0; k < width; ++k) {
        const double step = z[width + k] - z[i];
        const double pull = w(i, k) * (norm == Norm::squares ? 2 * step : (step > 0) - (step < 0));
        expected[width + k] += pull;
        expected[i] -= pull;
      }
    }
    kernels::add_pulls(norm, w.data(), width, z.data(), found.data());
    EXPECT_LT(gap(found, expected), 1e-12);
  }
}

}  // namespace
}  // namespace widrow::test
