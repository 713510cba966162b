// The classic problems are from More, Garbow and Hillstrom 1981. The badly scaled models have the
// forms of NIST's reference fits, on data generated here.
#include "widrow/optimize/least_squares.h"

#include <cmath>

#include "support/support.h"
#include "widrow/core/names.h"

namespace widrow::test {
namespace {

using Numbers = std::vector<double>;
using Curve = std::function<double(const double* b, double x)>;

Vector vec(const Numbers& values) { return Vector::Map(values.data(), std::ssize(values)); }

Vector rosenbrock(const Vector& x) { return vec({10 * (x[1] - x[0] * x[0]), 1 - x[0]}); }

/// The residuals of a curve at `count` points from `low` to `high`, against the curve at `truth`
/// plus normal noise.
ResidualFunction curve_residuals(const Curve& curve, const Numbers& truth, double low, double high,
                                 Index count, double noise = 0) {
  Numbers x(count);
  Numbers y(count);
  Random random(1);
  for (Index i = 0; i < count; ++i) {
    x[i] = low + (high - low) * i / (count - 1);
    y[i] = curve(truth.data(), x[i]) + noise * random.normal();
  }
  return [=](const Vector& b) {
    Numbers r(count);
    for (Index i = 0; i < count; ++i) r[i] = curve(b.data(), x[i]) - y[i];
    return vec(r);
  };
}

void expect_recovery(const Curve& curve, const Numbers& truth, double low, double high,
                     const std::vector<Numbers>& starts) {
  for (const Numbers& start : starts) {
    const auto result = least_squares(curve_residuals(curve, truth, low, high, 20), vec(start));
    for (std::size_t j = 0; j < truth.size(); ++j)
      EXPECT_NEAR(result.parameters[j] / truth[j], 1, 1e-7)
          << "parameter " << j << " from " << start[j] << ": " << result.report.message;
  }
}

TEST(LeastSquares, RosenbrockWithAndWithoutAJacobian) {
  const JacobianFunction exact = [](const Vector& x) { return Matrix{{-20 * x[0], 10}, {-1, 0}}; };
  for (const JacobianFunction& jacobian : {exact, JacobianFunction()}) {
    const auto result = least_squares(rosenbrock, vec({-1.2, 1}), jacobian);
    EXPECT_LT(gap(result.parameters, vec({1, 1})), 1e-12);
    EXPECT_LT(result.report.epochs, 50);
  }
}

TEST(LeastSquares, EveryTrainerWithoutAPriorSolvesRosenbrock) {
  for (const Trainer trainer : {Trainer::lbfgs, Trainer::scg, Trainer::rprop, Trainer::adam}) {
    const auto result =
        least_squares(rosenbrock, vec({-1.2, 1}), {},
                      {.trainer = trainer, .max_epochs = 5000, .goal = 1e-8, .learning_rate = 0.1});
    EXPECT_LT(gap(result.parameters, vec({1, 1})), 1e-2) << name_of(trainer);
  }
}

TEST(LeastSquares, PowellsSingularFunction) {
  const auto powell = [](const Vector& x) {
    return vec({x[0] + 10 * x[1], std::sqrt(5) * (x[2] - x[3]), std::pow(x[1] - 2 * x[2], 2),
                std::sqrt(10) * std::pow(x[0] - x[3], 2)});
  };
  EXPECT_LT(least_squares(powell, vec({3, -1, 0, 1})).parameters.norm(), 1e-7);
}

TEST(LeastSquares, BothMinimaOfFreudensteinAndRoth) {
  const auto residuals = [](const Vector& x) {
    return vec(
        {x[0] - 13 + ((5 - x[1]) * x[1] - 2) * x[1], x[0] - 29 + ((x[1] + 1) * x[1] - 14) * x[1]});
  };
  EXPECT_LT(gap(least_squares(residuals, vec({6, 3})).parameters, vec({5, 4})), 1e-10);
  const auto local = least_squares(residuals, vec({0.5, -2}));
  EXPECT_NEAR(local.residuals.squaredNorm(), 48.9842, 1e-4);
  EXPECT_NEAR(local.report.loss, 48.9842 / 2, 1e-4);
  EXPECT_EQ(local.report.stop_reason, StopReason::no_descent);
}

TEST(LeastSquares, Misra1a) {
  expect_recovery([](const double* b, double x) { return b[0] * (1 - std::exp(-b[1] * x)); },
                  {239, 5.5e-4}, 77, 760, {{500, 1e-4}, {250, 5e-4}});
}

TEST(LeastSquares, Mgh10) {
  expect_recovery([](const double* b, double x) { return b[0] * std::exp(b[1] / (x + b[2])); },
                  {5.6e-3, 6181, 345}, 50, 125, {{0.02, 4000, 250}});
}

TEST(LeastSquares, Thurber) {
  const auto rational = [](const double* b, double x) {
    return (b[0] + x * (b[1] + x * (b[2] + x * b[3]))) / (1 + x * (b[4] + x * (b[5] + x * b[6])));
  };
  expect_recovery(rational, {1288, 1491, 583, 75, 0.97, 0.4, 0.05}, -3, 2.2,
                  {{1000, 1000, 400, 40, 0.7, 0.3, 0.03}, {1300, 1500, 500, 75, 1, 0.4, 0.05}});
}

TEST(LeastSquares, AStartThatSaysNothingOfTheUnits) {
  const auto line = [](const double* b, double x) { return b[0] + b[1] * x; };
  for (const double unit : {1e-12, 1e-6, 1e6, 1e12}) {
    SCOPED_TRACE(unit);
    expect_recovery(line, {3, 2 / unit}, 0, unit, {{0, 0}, {1, 1}, {1e-12, 1e-12}});
  }
  const auto decay = [](const double* b, double x) { return b[0] * std::exp(-b[1] * x); };
  expect_recovery(decay, {3, 2e-10}, 0, 1e10, {{1, 0}});
}

TEST(LeastSquares, TheCovarianceOfALineIsTheTextbookOne) {
  constexpr int n = 31;
  const auto line = [](const double* b, double x) { return b[0] + b[1] * x; };
  const auto result =
      least_squares(curve_residuals(line, {40, 0.003}, 100, 400, n, 0.1), vec({30, 0.01}));
  const double mean = 250;
  const double spread = 100.0 * n * (n * n - 1) / 12;  // sum (x - mean)^2
  const double variance = result.residuals.squaredNorm() / (n - 2);
  ASSERT_EQ(result.covariance.size(), 4);
  EXPECT_NEAR(result.residuals.sum(), 0, 1e-6);
  EXPECT_NEAR(result.covariance(0, 0) / variance, 1.0 / n + mean * mean / spread, 1e-7);
  EXPECT_NEAR(result.covariance(0, 1) / variance * spread, -mean, 1e-4);
  EXPECT_NEAR(result.covariance(1, 1) / variance * spread, 1, 1e-6);
}

TEST(LeastSquares, ParametersThatTheDataCannotTellApartHaveNoCovariance) {
  const auto sum = [](const double* b, double x) { return (b[0] + b[1]) * x; };
  const auto twins = least_squares(curve_residuals(sum, {1, 2}, 0, 1, 9, 0.01), vec({1, 5}));
  EXPECT_NEAR(twins.parameters.sum(), 3, 0.05);
  EXPECT_EQ(twins.covariance.size(), 0);
  const auto few =
      least_squares([](const Vector& x) { return vec({x.squaredNorm() - 4}); }, vec({1, 1, 1}));
  EXPECT_NEAR(few.parameters.norm(), 2, 1e-12);
  EXPECT_EQ(few.covariance.size(), 0);
}

TEST(LeastSquares, StepsOutsideTheDomainAreRejected) {
  const auto logarithm = [](const Vector& x) { return vec({std::log(x[0]) + 8}); };
  EXPECT_NEAR(std::log(least_squares(logarithm, vec({5})).parameters[0]), -8, 1e-12);
  const auto root = [](const Vector& x) { return vec({std::sqrt(x[0]) - 2}); };
  EXPECT_NEAR(least_squares(root, vec({0})).parameters[0], 4, 1e-12);
}

TEST(LeastSquares, TheCallbackSeesParametersInTheCallersUnits) {
  const auto stop = [](const Epoch& /*epoch*/, const Vector& at) {
    EXPECT_EQ(gap(at, vec({300, 0.001})), 0);
    return Next::stop;
  };
  EXPECT_EQ(least_squares(rosenbrock, vec({300, 0.001}), {}, {}, stop).report.stop_reason,
            StopReason::callback);
}

TEST(LeastSquares, BadFunctionsAreRefused) {
  const auto solving = [](const ResidualFunction& r, const JacobianFunction& jacobian = {}) {
    return [=] { least_squares(r, vec({2, 2}), jacobian); };
  };
  EXPECT_THAT(solving([](const Vector&) { return Vector(); }), refuses("no residuals"));
  EXPECT_THAT(solving([](const Vector&) { return vec({missing}); }), refuses("starting point"));
  EXPECT_THAT(solving([](const Vector& x) { return x[0] == 2 ? x : vec({1}); }),
              refuses("returned 1 residuals, and 2 before"));
  EXPECT_THAT(solving(rosenbrock, [](const Vector&) { return Matrix(3, 2); }),
              refuses("3 x 2 but must be 2 x 2"));
}

}  // namespace
}  // namespace widrow::test
