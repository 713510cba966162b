#include "widrow/energy/hopfield.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace widrow::test {
namespace {

Matrix random_spins(Index rows, Index units, Random& random) {
  return random_matrix(rows, units, random).array().sign();
}

/// The mean overlap of stored patterns with the states that they settle in.
double retained(Index count, Index units, Storage storage) {
  Random random(1);
  const Matrix patterns = random_spins(count, units, random);
  const Matrix probes = patterns.topRows(12);
  return Hopfield(patterns, storage).recall_rows(probes).cwiseProduct(probes).mean();
}

TEST(Hopfield, HebbsWeightsByHand) {
  const Hopfield memory(Matrix{{1, -1, 1}, {1, 1, -1}}, Storage::hebb);
  EXPECT_LT(gap(3 * memory.weights(), Matrix{{0, 0, 0}, {0, 0, -2}, {0, -2, 0}}), 1e-15);
  EXPECT_NEAR(memory.energies(Matrix{{1, -1, 1}})[0], -2.0 / 3, 1e-15);
}

TEST(Hopfield, StorkeysWeightsFollowTheirDefinition) {
  Random random(2);
  const Matrix x = random_spins(4, 7, random);
  Matrix w = Matrix::Zero(7, 7);
  for (Index p = 0; p < 4; ++p) {
    const Matrix old = w;
    const auto h = [&](Index i, Index j) {
      double sum = 0;
      for (Index k = 0; k < 7; ++k) sum += k == i || k == j ? 0 : old(i, k) * x(p, k);
      return sum;
    };
    for (Index i = 0; i < 7; ++i)
      for (Index j = 0; j < 7; ++j)
        if (i != j) w(i, j) += (x(p, i) * x(p, j) - x(p, i) * h(j, i) - h(i, j) * x(p, j)) / 7;
  }
  EXPECT_LT(gap(Hopfield(x, Storage::storkey).weights(), w), 1e-14);
}

RC_GTEST_PROP(Hopfield, EnergyNeverRisesAndEndsAtTheStates, (std::uint16_t seed)) {
  Random random(seed);
  const Hopfield memory(random_spins(1 + seed % 8, 20, random), static_cast<Storage>(seed % 3));
  const Recall recall = memory.recall(random_spins(20, 1, random), {.seed = seed});
  RC_ASSERT(recall.converged);
  RC_ASSERT(std::ranges::is_sorted(recall.energies, std::greater()));
  RC_ASSERT(std::abs(recall.energies.back() - memory.energies(recall.state.transpose())[0]) < 1e-9);
}

TEST(Hopfield, HebbianRecallBreaksDownNearItsCapacity) {
  EXPECT_GT(retained(110, 1000, Storage::hebb), 0.98);
  EXPECT_GT(retained(130, 1000, Storage::hebb), 0.9);
  EXPECT_LT(retained(175, 1000, Storage::hebb), 0.65);
  EXPECT_GT(retained(50, 200, Storage::storkey), 0.99);
  EXPECT_EQ(retained(150, 200, Storage::pseudo_inverse), 1);
}

TEST(Hopfield, MendsAnyOneBitOfTwoPatternsInTheirOwnCoding) {
  const Matrix patterns{{1, 1, 1, 1, 1, 0, 0, 0, 0, 0}, {1, 0, 1, 0, 1, 0, 1, 0, 0, 1}};
  for (const Storage storage : {Storage::hebb, Storage::storkey, Storage::pseudo_inverse}) {
    const Hopfield memory = Hopfield::from_json(Hopfield(patterns, storage).to_json());
    for (Index bit = 0; bit < 10; ++bit) {
      Matrix probes = patterns;
      probes.col(bit) = 1 - probes.col(bit).array();
      EXPECT_EQ(gap(memory.recall_rows(probes), patterns), 0);
    }
    Matrix halves = patterns;
    halves.rightCols(4).setConstant(missing);
    EXPECT_EQ(gap(memory.recall_rows(halves), patterns), 0);
  }
}

TEST(Hopfield, SaysWhenSynchronousUpdatesCycle) {
  const Hopfield memory(Matrix{{1, -1}});
  EXPECT_FALSE(memory.recall(Vector::Ones(2), {.synchronous = true}).converged);
  EXPECT_THAT([&] { memory.recall_rows(Matrix{{1, 0.5}}); }, refuses("value 2 of row 1 is 0.5"));
  EXPECT_THAT([&] { memory.recall_rows(Matrix::Ones(1, 1)); }, refuses("must have 2"));
}

TEST(Hopfield, SaturatingAttractorsHaveThePublishedWeights) {
  const Attractors two = saturating_attractors(Matrix{{1, -1}, {-1, 1}});
  EXPECT_LT(gap(two.weights, Matrix{{0.6925, -0.4694}, {-0.4694, 0.6925}}), 1e-4);
  const Matrix patterns{{1, -1, -1, 1, -1}, {1, 1, -1, 1, -1}, {-1, 1, -1, 1, 1}, {1, -1, 1, 1, 1}};
  EXPECT_LT(gap(saturating_attractors(patterns).biases.transpose(),
                Matrix{{0.2849, 0, -0.2849, 0.8546, 0.2849}}),
            1e-4);
}

}  // namespace
}  // namespace widrow::test
