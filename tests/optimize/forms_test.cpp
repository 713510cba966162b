#include "optimize/forms.h"

#include <Eigen/Cholesky>

#include "kernels/each_target.h"

namespace widrow::test {
namespace {

using Factors = EachTarget;
INSTANTIATE_TEST_SUITE_P(On, Factors, testing::ValuesIn(instruction_sets()),
                         [](const auto& test) { return test.param; });

/// A Jacobian and all that the forms should say of it, worked out by Eigen.
struct Worked {
  Worked(Index rows, Index size) {
    Random random(size);
    jacobian = random_matrix(rows, size, random);
    residuals = random_matrix(rows, 1, random);
    pull = random_matrix(size, 1, random);
    diagonal = random_matrix(size, 1, random).array() + 1.5;
    slope = jacobian.transpose().lazyProduct(residuals);
    Matrix damped = jacobian.transpose().lazyProduct(jacobian);
    mean_curvature = damped.trace() / size;
    damped.diagonal() += diagonal;
    const Matrix inverse = damped.llt().solve(Matrix::Identity(size, size));
    step = -inverse.lazyProduct(slope + pull);
    variances = inverse.diagonal();
  }

  template <class Form>
  void check(Form& form) const {
    form.assign(jacobian, residuals);
    EXPECT_LT(gap(form.gradient(), slope), 1e-12);
    EXPECT_NEAR(form.mean_curvature(), mean_curvature, 1e-12);
    ASSERT_TRUE(form.factorize(7 * diagonal));  // which must leave nothing behind
    ASSERT_TRUE(form.factorize(diagonal));
    EXPECT_LT(gap(form.solve(pull), step), 1e-12);
    EXPECT_LT(gap(form.inverse_diagonal(), variances), 1e-12);
  }

  Matrix jacobian;
  Vector residuals, pull, diagonal, slope, step, variances;
  double mean_curvature;
};

TEST(Forms, PrimalAndDualMatchEigenOnEachTarget) {
  // Sizes lie about the panel's width, the depth at which the kernel splits its products, and the
  // length at which a Gram matrix does.
  const std::vector<Worked> cases{{1, 1},   {5, 2},   {7, 23}, {30, 24},
                                  {25, 25}, {49, 50}, {9, 99}, {260, 3}};
  for (const std::string& target : instruction_sets()) {
    use_instruction_set(target);
    PrimalForm primal;  // each is reused at another size
    DualForm dual;
    for (const Worked& worked : cases) {
      SCOPED_TRACE(target + ", size " + std::to_string(worked.slope.size()));
      worked.check(primal);
      worked.check(dual);
    }
  }
  use_instruction_set(instruction_sets().front());
}

TEST_P(Factors, CholeskyRefusesWhatIsNotPositiveDefiniteAndRecovers) {
  Triangle matrix;
  matrix.resize(60);
  Cholesky factor;
  for (const Index place : {0, 23, 24, 59}) {
    for (const double bad : {0.0, -1.0, missing, infinity}) {
      Vector diagonal = Vector::Ones(60);
      diagonal[place] = bad;
      EXPECT_FALSE(factor.factorize(matrix, diagonal)) << bad << " at " << place;
    }
  }
  ASSERT_TRUE(factor.factorize(matrix, Vector::Constant(60, 4)));
  EXPECT_EQ(gap(factor.solve(Vector::Ones(60)), Vector::Constant(60, 0.25)), 0);
  matrix(3, 50) = 5;
  EXPECT_FALSE(factor.factorize(matrix, Vector::Constant(60, 4)));
}

TEST(Forms, TheDualStepSurvivesATinyDamping) {
  const Worked worked(6, 20);
  DualForm dual;
  dual.assign(worked.jacobian, worked.residuals);
  ASSERT_TRUE(dual.factorize(Vector::Constant(20, 1e-20)));
  const Vector step = dual.solve(Vector::Zero(20));
  EXPECT_LT(gap(worked.jacobian.lazyProduct(step), -worked.residuals), 1e-13);
}

}  // namespace
}  // namespace widrow::test
