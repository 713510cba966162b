#include "widrow/energy/rbm.h"

#include <nlohmann/json.hpp>
#include <numbers>

#include "support/support.h"
#include "widrow/core/threads.h"

namespace widrow::test {
namespace {

Rbm random_rbm(Index visible, Index hidden, VisibleUnits units = VisibleUnits::binary,
               double size = 1) {
  Random random(4);
  return {size * random_matrix(visible, hidden, random), random_matrix(visible, 1, random),
          random_matrix(hidden, 1, random), units};
}

Matrix every_bit_state(Index units) {
  Matrix states(1 << units, units);
  for (Index k = 0; k < states.size(); ++k) states.data()[k] = k / units >> k % units & 1;
  return states;
}

double mean_likelihood(const Rbm& machine, const Matrix& rows) {
  return -machine.free_energy(rows).mean() - machine.exact_log_partition().value();
}

Rbm trained(const Matrix& rows, const RbmOptions& options,
            VisibleUnits units = VisibleUnits::binary, const Vector& weights = {},
            const Rbm* start = nullptr) {
  RbmTrainer trainer(rows, weights, units, options, 1, start);
  for (int epoch = 0; epoch < trainer.epochs(); ++epoch) trainer.run_epoch(epoch);
  return trainer.machine();
}

TEST(Rbm, PartitionAndSamplesMatchAPlainSum) {
  for (const auto& [visible, hidden] : {std::pair{4, 3}, {3, 5}}) {
    const Rbm machine = random_rbm(visible, hidden);
    const Matrix v = every_bit_state(visible);
    const Matrix h = every_bit_state(hidden);
    Matrix logs = v * machine.weights * h.transpose();
    logs.colwise() += v * machine.visible_biases;
    logs.rowwise() += (h * machine.hidden_biases).transpose();
    const Vector sums = logs.array().exp().rowwise().sum();
    EXPECT_NEAR(machine.exact_log_partition().value(), std::log(sums.sum()), 1e-12);
    EXPECT_LT(gap(machine.free_energy(v), Vector(-sums.array().log())), 1e-12);

    const Matrix drawn = machine.sample(20000, 30);
    Vector shares = Vector::Zero(v.rows());
    for (Index row = 0; row < drawn.rows(); ++row) {
      Index number = 0;
      for (Index i = 0; i < visible; ++i) number += std::lround(drawn(row, i)) << i;
      shares[number] += 1.0 / drawn.rows();
    }
    EXPECT_LT(gap(shares, sums / sums.sum()), 0.012);
  }
}

TEST(Rbm, AGaussianDensityIntegratesToOneAndGivesItsSamples) {
  const Rbm machine = random_rbm(1, 3, VisibleUnits::gaussian);
  const Vector line = Vector::LinSpaced(2401, -12, 12);
  const Vector shares =
      0.01 * (-machine.free_energy(line).array() - machine.exact_log_partition().value()).exp();
  EXPECT_NEAR(shares.sum(), 1, 1e-9);
  EXPECT_NEAR(machine.sample(20000, 30).mean(), shares.dot(line), 0.03);
}

TEST(Rbm, AStepOfManyChainsFollowsTheExactGradient) {
  const Rbm start = random_rbm(4, 3);
  const Matrix few{{1, 0, 0, 1}, {0, 1, 1, 1}};
  const Matrix rows = few.replicate(10000, 1);
  const RbmOptions options{.max_epochs = 1,
                           .batch_size = 20000,
                           .learning_rate = 1,
                           .gibbs_steps = 15,
                           .centered = false,
                           .weight_decay = 0};
  const Rbm after = trained(rows, options, VisibleUnits::binary, {}, &start);
  const auto slope = [&](const auto& entry_of) {
    std::array ends{start, start};
    entry_of(ends[0]) += 1e-5;
    entry_of(ends[1]) -= 1e-5;
    return (mean_likelihood(ends[0], few) - mean_likelihood(ends[1], few)) / 2e-5;
  };
  for (Index k = 0; k < 12; ++k) {
    EXPECT_NEAR((after.weights - start.weights)(k / 3, k % 3),
                slope([&](Rbm& m) -> double& { return m.weights(k / 3, k % 3); }), 0.012);
    EXPECT_NEAR((after.visible_biases - start.visible_biases)[k / 3],
                slope([&](Rbm& m) -> double& { return m.visible_biases[k / 3]; }), 0.012);
    EXPECT_NEAR((after.hidden_biases - start.hidden_biases)[k % 3],
                slope([&](Rbm& m) -> double& { return m.hidden_biases[k % 3]; }), 0.012);
  }

  // The centred step, from the plain one of the same chains.
  RbmOptions centered = options;
  centered.centered = true;
  const Rbm moved = trained(rows, centered, VisibleUnits::binary, {}, &start);
  const Vector m = few.colwise().mean().transpose();
  const Vector l = 0.495 + 0.01 * start.features(few).colwise().mean().transpose().array();
  const Vector db = after.visible_biases - start.visible_biases;
  const Vector dc = after.hidden_biases - start.hidden_biases;
  const Matrix dw = after.weights - start.weights - m * dc.transpose() - db * l.transpose();
  EXPECT_LT(gap(moved.weights - start.weights, dw), 1e-3);
  EXPECT_LT(gap(moved.visible_biases - start.visible_biases, db - dw * l), 1e-3);
  EXPECT_LT(gap(moved.hidden_biases - start.hidden_biases, dc - dw.transpose() * m), 1e-3);
}

TEST(Rbm, ImportanceSamplingIsWithinHalfANat) {
  for (const VisibleUnits units : {VisibleUnits::binary, VisibleUnits::gaussian}) {
    const Rbm machine = random_rbm(60, 12, units, units == VisibleUnits::binary ? 1.5 : 0.3);
    const LogPartition estimate =
        machine.estimate_log_partition(machine.sample(200, 50), {.steps = 1000});
    EXPECT_NEAR(estimate.value, machine.exact_log_partition().value(), 0.5);
    EXPECT_GT(estimate.standard_error, 0);
  }
}

TEST(Rbm, LearnsBarsAndStripesByEitherRule) {
  const Matrix lines = every_bit_state(3);
  Matrix rows(16, 9);
  for (Index k = 0; k < 72; ++k) {
    rows(k / 9, k % 9) = lines(k / 9, k % 3);
    rows(8 + k / 9, k % 9) = lines(k / 9, k % 9 / 3);
  }
  for (const bool persistent : {true, false})  // The best is -2.6, and independent units give -6.2.
    EXPECT_GT(mean_likelihood(trained(rows, {.hidden = 12,
                                             .gibbs_steps = persistent ? 1 : 5,
                                             .persistent = persistent}),
                              rows),
              -3.4);
}

TEST(Rbm, GaussianUnitsLearnTwoClusters) {
  Random random(5);
  Matrix rows(400, 4);
  for (Index k = 0; k < rows.size(); ++k)
    rows.data()[k] = random.normal() + (k / 4 % 2 == 0 ? 1.5 : -1.5);
  const double best = -2 * std::log(2 * std::numbers::pi * std::numbers::e) - std::numbers::ln2;
  EXPECT_GT(mean_likelihood(trained(rows, {.hidden = 4}, VisibleUnits::gaussian), rows),
            best - 0.3);
}

TEST(Rbm, EveryRowOfAShortBatchCountsByItsWeight) {
  const Matrix rows = Matrix::Identity(13, 13);
  Vector weights = Vector::Constant(13, 13.0 / 15);
  weights[12] *= 3;
  const Rbm machine =
      trained(rows, {.hidden = 4, .max_epochs = 1500, .batch_size = 10, .learning_rate = 0.1},
              VisibleUnits::binary, weights);
  EXPECT_LT(gap(machine.sample(20000, 40).colwise().mean(), weights.transpose() / 13), 0.02);
}

TEST(Rbm, ResumesExactlyOnAnyNumberOfThreads) {
  Random random(6);
  const Matrix rows = (random_matrix(150, 70, random).array() > 0.4).cast<double>();
  const RbmOptions options{.hidden = 40, .max_epochs = 2};
  RbmTrainer first(rows, {}, VisibleUnits::binary, options, 1);
  RbmTrainer second(rows, {}, VisibleUnits::binary, options, 1);
  with_threads(1, [&] { first.run_epoch(0); });
  second.restore(first.save());
  with_threads(3, [&] { second.run_epoch(1); });
  EXPECT_EQ(gap(second.machine().weights, trained(rows, options).weights), 0);
  EXPECT_THAT([&] { trained(2 * rows, options); }, refuses("from 0 to 1"));
}

}  // namespace
}  // namespace widrow::test
