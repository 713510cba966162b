#include "widrow/energy/boltzmann.h"

#include "support/support.h"
#include "widrow/core/threads.h"

namespace widrow::test {
namespace {

Boltzmann random_machine(Index visible, Index hidden) {
  Random random(3);
  const Matrix raw = 0.4 * random_matrix(visible + hidden, visible + hidden, random);
  Boltzmann machine{raw + raw.transpose(), 0.5 * random_matrix(raw.rows(), 1, random), visible};
  machine.weights.diagonal().setZero();
  return machine;
}

Matrix every_spin_state(Index units) {
  Matrix states(1 << units, units);
  for (Index k = 0; k < states.size(); ++k) states.data()[k] = (k / units >> k % units & 1) * 2 - 1;
  return states;
}

TEST(Boltzmann, LikelihoodsAndSamplesMatchAPlainSum) {
  const Boltzmann machine = random_machine(3, 3);
  const Matrix all = every_spin_state(6);
  Vector chances = Vector::Zero(8);
  for (Index k = 0; k < 64; ++k) {
    const Vector s = all.row(k).transpose();
    chances[k % 8] += std::exp(s.dot(machine.weights * s) / 2 + s.dot(machine.biases));
  }
  chances /= chances.sum();
  EXPECT_LT(gap(machine.log_likelihood(every_spin_state(3)), Vector(chances.array().log())), 1e-12);

  const Matrix drawn = machine.sample(20000);
  Vector shares = Vector::Zero(8);
  for (Index row = 0; row < drawn.rows(); ++row)
    shares[std::lround((drawn(row, 0) + 2 * drawn(row, 1) + 4 * drawn(row, 2) + 7) / 2)] +=
        1.0 / drawn.rows();
  EXPECT_LT(gap(shares, chances), 0.012);
  EXPECT_NEAR(machine.probabilities(Matrix{{1, -1, missing}}, {.sweeps = 300})(0, 2),
              chances[5] / (chances[1] + chances[5]), 0.02);
}

TEST(Boltzmann, ThePhasesDifferenceIsTheGradientOfTheLikelihood) {
  const Boltzmann machine = random_machine(3, 2);
  const Matrix patterns{{1, -1, 1}, {-1, missing, 1}};
  const Matrix unknown = Matrix::Constant(1, 3, missing);
  const auto clamped = machine.exact_averages(patterns);
  const auto free = machine.exact_averages(unknown);
  for (Index i = 0; i < 5; ++i) {
    for (Index j = 0; j <= i; ++j) {
      const auto moved = [&](double step) {
        Boltzmann other = machine;
        if (i == j)
          other.biases[i] += step;
        else
          other.weights(j, i) = other.weights(i, j) += step;
        return other.log_likelihood(patterns).mean();
      };
      EXPECT_NEAR(
          (moved(1e-5) - moved(-1e-5)) / 2e-5,
          i == j ? clamped.units[i] - free.units[i] : clamped.products(i, j) - free.products(i, j),
          1e-8);
    }
  }
  EXPECT_LT(gap(machine.sampled_averages(patterns, {.sweeps = 20000}).products, clamped.products),
            0.03);
  EXPECT_LT(gap(machine.sampled_averages(unknown, {.sweeps = 40000}).products, free.products),
            0.03);
}

TEST(Boltzmann, HiddenUnitsLearnExclusiveOrAndCompleteIt) {
  const Matrix table{{0, 0, 0}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}};
  Matrix partial = table;
  partial.col(2).setConstant(missing);
  for (const bool exact : {true, false}) {
    const Boltzmann machine = train_boltzmann(table, {.exact = exact}).machine;
    EXPECT_EQ(gap(machine.complete(partial), table), 0) << exact;
    EXPECT_GT(machine.log_likelihood(table).mean(), -1.65);  // the best is -1.39
  }
  EXPECT_NEAR(train_boltzmann(table, {.hidden = 0}).machine.log_likelihood(table).mean(),
              std::log(0.125), 1e-3);
}

TEST(Boltzmann, GivesTheSameBitsOnAnyNumberOfThreads) {
  std::array<Matrix, 2> weights;
  for (const int k : {0, 1})
    with_threads(1 + 2 * k, [&] {
      weights.at(k) =
          train_boltzmann(every_spin_state(4), {.hidden = 12, .max_epochs = 3}).machine.weights;
    });
  EXPECT_EQ(gap(weights[0], weights[1]), 0);
}

}  // namespace
}  // namespace widrow::test
