// Gaussian processes, against their closed forms and finite differences.
#include <Eigen/LU>
#include <numbers>

#include "distance/kernel/posterior.h"
#include "distance/kernel/prior_loss.h"
#include "kernel_models/plain_kernels.h"
#include "optimize/dense/product.h"
#include "widrow/core/threads.h"

namespace widrow::test {
namespace {

Matrix plain_covariance(const Observations& seen, const GpPrior& prior) {
  const Matrix mapped = prior.map.apply(seen.inputs);
  Matrix covariance = plain_kernel(prior.kernel, mapped, mapped);
  covariance.diagonal() += prior.noise * seen.weights.cwiseInverse();
  return covariance;
}

/// With some rows' inputs met again.
Observations with_replicates(Observations seen) {
  seen.inputs.bottomRows(10) = seen.inputs.topRows(10);
  return seen;
}

TEST(GaussianProcess, MeanAndDeviationEqualTheClosedForm) {
  const Observations seen = with_replicates(noisy_waves(60, 2));
  const Matrix x = noisy_waves(20, 1, 2).inputs;
  for (const Kernel kernel : every_kernel) {
    const GpPrior prior{kernel, three_scales(), 0.02};
    const Matrix inverse = plain_covariance(seen, prior).inverse();
    const Matrix links = plain_kernel(kernel, prior.map.apply(x), prior.map.apply(seen.inputs));
    const Matrix y = seen.targets.rowwise() - seen.mean().transpose();
    const Matrix solved = times(inverse, y);
    const double variance = solved.cwiseProduct(y).mean();
    const Vector explained = times(links, inverse).cwiseProduct(links).rowwise().sum();

    const KernelMachine machine(
        find_posterior(merged(seen, equal_rows(seen.inputs)), prior, {}).parts);
    EXPECT_EQ(machine.parts().centres.rows(), 50);
    EXPECT_LT(gap(machine.predict(x), times(links, solved).rowwise() + seen.mean().transpose()),
              1e-10);
    EXPECT_LT(gap(machine.deviation(x), Vector((variance * (1.02 - explained.array())).sqrt())),
              1e-10);
  }
}

TEST(GaussianProcess, LeavingOneOutEqualsRefitting) {
  const Observations seen = noisy_waves(30, 1);
  const GpPrior prior{Kernel::matern32, three_scales(), 0.05};
  const Posterior posterior = find_posterior(seen, prior, {.leave_one_out = true});
  const Matrix covariance = plain_covariance(seen, prior);
  const Matrix y = seen.targets.array() - seen.mean()[0];
  const Matrix solved =
      times(Matrix(covariance.bottomRightCorner(29, 29)).inverse(), y.bottomRows(29));
  EXPECT_NEAR(posterior.predictions(0, 0),
              seen.mean()[0] + times(covariance.topRightCorner(1, 29), solved)(0, 0), 1e-10);
}

TEST(MarginalLikelihood, EqualsTheNormalDensity) {
  const Observations seen = with_replicates(noisy_waves(40, 1));
  Observations even = seen;
  even.weights.setOnes();
  const GpPrior prior{Kernel::matern52, three_scales(), 0.05};
  const Matrix covariance = plain_covariance(even, prior);
  const Matrix y = even.targets.array() - even.mean()[0];
  const double variance = times(covariance.inverse(), y).cwiseProduct(y).mean();
  const double expected = 0.5 * (std::log(covariance.determinant()) +
                                 40 * (1 + std::log(2 * std::numbers::pi * variance)));
  // Merging the ten pairs changes it by a constant.
  PriorLoss likelihood(merged(even, equal_rows(even.inputs)), {all_rows(30)}, prior,
                       {.noise = false});
  EXPECT_NEAR(likelihood.value(Vector::Zero(likelihood.size())) + 5 * std::numbers::ln2, expected,
              1e-9);
}

TEST(MarginalLikelihood, GradientEqualsFiniteDifferences) {
  const Observations all = with_replicates(noisy_waves(90, 2));
  const Observations seen = merged(all, equal_rows(all.inputs));
  Random random(4);
  for (const Kernel kernel : every_kernel) {
    for (const auto& [pieces, leave_one_out] : {std::pair(1, false), {4, false}, {4, true}}) {
      PriorLoss likelihood(seen, cut_into_cells(seen.inputs, 2),
                           {kernel, starting_map(kernel, seen.inputs, pieces), 0.05},
                           {.leave_one_out = leave_one_out, .worth = 0.7});
      const Vector at = 0.5 * random_matrix(likelihood.size(), 1, random);
      Vector gradient;
      likelihood.value_and_gradient(at, gradient);
      for (Index i = 0; i < at.size(); ++i) {
        const Vector step = 1e-5 * Vector::Unit(at.size(), i);
        EXPECT_NEAR(gradient[i], (likelihood.value(at + step) - likelihood.value(at - step)) / 2e-5,
                    1e-5)
            << name_of(kernel) << ' ' << pieces << ' ' << i;
      }
    }
  }
}

TEST(GaussianProcess, ConjugateGradientsComeCloseToTheFactorisation) {
  const Observations seen = noisy_waves(3000, 2);
  const Matrix x = noisy_waves(200, 1, 2).inputs;
  for (const auto& [kernel, noise] :
       {std::pair(Kernel::laplacian, 0.03), std::pair(Kernel::gaussian, 1e-4)}) {
    const GpPrior prior{kernel, three_scales(), noise};
    const Posterior exact = find_posterior(seen, prior, {.exact = true});
    const auto iterate_on = [&](int threads) {
      std::optional<Posterior> found;
      with_threads(threads, [&] { found = find_posterior(seen, prior, {.work = 1e10}); });
      return *found;
    };
    const Posterior iterated = iterate_on(1);
    ASSERT_TRUE(iterated.iterated);
    ASSERT_EQ(iterated.parts.centres.rows(), 3000);
    const Matrix differences =
        KernelMachine(iterated.parts).predict(x) - KernelMachine(exact.parts).predict(x);
    EXPECT_LT(differences.norm() / std::sqrt(differences.size()), 0.01);  // the noise is 0.1
    EXPECT_EQ(gap(iterate_on(3).parts.weights, iterated.parts.weights), 0);
  }
}

TEST(GaussianProcess, PoolsRowsPastItsLimitAndWhenStopped) {
  const Observations seen = noisy_waves(8000, 1);
  const Observations fresh = noisy_waves(500, 1, 2);
  const GpPrior prior{Kernel::matern52, three_scales().times(0.5), 0.01};
  for (const PosteriorOptions& options :
       {PosteriorOptions{.most_centres = 400}, {.stop = [] { return true; }}}) {
    const KernelMachine machine(find_posterior(seen, prior, options).parts);
    EXPECT_LE(machine.parts().centres.rows(), options.stop ? 1500 : 400);
    EXPECT_LT((machine.predict(fresh.inputs) - fresh.targets).norm() / std::sqrt(500), 0.11);
  }
}

TEST(GaussianProcess, NearestCentresBoundTheVariance) {
  const Matrix centres = three_scales().apply(noisy_waves(400, 1).inputs);
  const Matrix queries = three_scales().apply(noisy_waves(10, 1, 2).inputs);
  const auto from = [&](Index count) {
    return local_variances(Kernel::matern32, centres, Vector::Constant(400, 0.05), queries, count);
  };
  const Eigen::ArrayXd ratios = from(96).array() / from(400).array();
  EXPECT_GE(ratios.minCoeff(), 1 - 1e-9);
  EXPECT_LT(ratios.maxCoeff(), 1.05);
}

}  // namespace
}  // namespace widrow::test
