// Support vector machines, against libsvm.
#include <libsvm/svm.h>

#include "distance/kernel/support_vectors.h"
#include "kernel_models/plain_kernels.h"

namespace widrow::test {
namespace {

/// Libsvm's decision values at the training rows, with the kernel exp(-r^2 / 2). The first row's
/// class is the positive one.
Vector libsvm_values(const Matrix& x, Vector y, int type, double cost, double epsilon = 0) {
  std::vector<std::vector<svm_node>> nodes(x.rows());
  std::vector<svm_node*> rows;
  for (Index i = 0; i < x.rows(); ++i) {
    for (int j = 0; j < x.cols(); ++j) nodes[i].push_back({j + 1, x(i, j)});
    nodes[i].push_back({-1, 0});
    rows.push_back(nodes[i].data());
  }
  const svm_problem problem{static_cast<int>(x.rows()), y.data(), rows.data()};
  const svm_parameter settings{.svm_type = type,
                               .kernel_type = RBF,
                               .gamma = 0.5,
                               .cache_size = 50,
                               .eps = 1e-6,
                               .C = cost,
                               .p = epsilon};
  svm_set_print_string_function([](const char*) {});
  svm_model* model = svm_train(&problem, &settings);
  Vector values(x.rows());
  for (Index i = 0; i < x.rows(); ++i) svm_predict_values(model, rows[i], &values[i]);
  if (type == C_SVC) values *= model->label[0];
  svm_free_and_destroy_model(&model);
  return values;
}

Vector own_values(const Matrix& x, MarginProblem problem) {
  problem.tolerance = 1e-6;
  const MarginSolution solution = maximize_margin(Kernel::gaussian, x, problem);
  EXPECT_TRUE(solution.converged);
  return KernelMachine({Kernel::gaussian, InputMap::straight(Vector::Ones(3)), x,
                        solution.weights.transpose(), Vector::Constant(1, solution.bias)})
      .predict(x);
}

MarginProblem two_classes(const Vector& y, const Vector& costs) {
  return {y, y.cwiseMin(0).cwiseProduct(costs), y.cwiseMax(0).cwiseProduct(costs)};
}

// 1000 rows are more than one working set.
TEST(Svm, ClassesMatchLibsvm) {
  for (const Index rows : {50, 1000}) {
    const Observations seen = noisy_waves(rows, 1);
    const Matrix x = 2 * seen.inputs;
    const Vector y = (seen.targets.array() - 2.3).sign();
    for (const double cost : {0.1, 10.0})
      EXPECT_LT(gap(own_values(x, two_classes(y, Vector::Constant(rows, cost))),
                    libsvm_values(x, y, C_SVC, cost)),
                1e-3);
  }
}

TEST(Svm, RegressionMatchesLibsvm) {
  for (const Index rows : {50, 800}) {
    const Observations seen = noisy_waves(rows, 1);
    const Matrix x = 2 * seen.inputs;
    const Vector costs = Vector::Constant(rows, 2);
    for (const double epsilon : {0.0, 0.1})
      EXPECT_LT(gap(own_values(x, {seen.targets, -costs, costs, epsilon}),
                    libsvm_values(x, seen.targets, EPSILON_SVR, 2, epsilon)),
                1e-3);
  }
}

TEST(Svm, AWeightOfTwoIsTheRowTwice) {
  const Observations seen = noisy_waves(100, 1);
  const Vector y = (seen.targets.array() - 2.3).sign();
  Rows repeated = all_rows(140);
  for (Index& row : repeated) row %= 100;
  Vector costs = Vector::Ones(100);
  costs.head(40).setConstant(2);
  EXPECT_LT(gap(own_values(seen.inputs, two_classes(y, costs)),
                libsvm_values(seen.inputs(repeated, Eigen::all), y(repeated), C_SVC, 1).head(100)),
            1e-3);
}

TEST(Svm, StopsAtAFeasiblePoint) {
  const Observations seen = noisy_waves(2000, 1);
  const Vector costs = Vector::Ones(2000);
  const MarginSolution solution = maximize_margin(
      Kernel::laplacian, seen.inputs, {seen.targets, -costs, costs}, [] { return true; });
  EXPECT_EQ(solution.rounds, 1);
  EXPECT_FALSE(solution.converged);
  EXPECT_NEAR(solution.weights.sum(), 0, 1e-10);
  EXPECT_LE(solution.weights.cwiseAbs().maxCoeff(), 1);
}

}  // namespace
}  // namespace widrow::test
