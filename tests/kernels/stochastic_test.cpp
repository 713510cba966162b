#include "kernels/stochastic.h"

#include "kernels/each_target.h"
#include "support/support.h"

namespace widrow::test {
namespace {

using StochasticKernels = EachTarget;
INSTANTIATE_TEST_SUITE_P(On, StochasticKernels, testing::ValuesIn(instruction_sets()),
                         [](const auto& test) { return test.param; });
using Floats = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

TEST_P(StochasticKernels, SparseProductsMatchPlainOnes) {
  Random random(1);
  for (const double least : {0.6, -0.8}) {
    for (const float keep : {0.0F, 1.0F, 0.5F}) {
      const Matrix dense = random_matrix(7, 33, random);
      const Floats a = (dense.array() > least).select(dense, 0).cast<float>();
      const Floats b = random_matrix(33, 240, random).cast<float>();
      Floats c = random_matrix(7, 240, random).cast<float>();
      const Matrix expected = keep * c.cast<double>() + a.cast<double>() * b.cast<double>();
      kernels::multiply_sparse({a.data(), 33, 1}, {b.data(), 240}, {c.data(), 240}, 7, 33, 240,
                               keep);
      EXPECT_LT(gap(c.cast<double>(), expected), 1e-5);
    }
  }
}

TEST_P(StochasticKernels, BitsAreDrawnBelowTheirProbabilities) {
  std::vector<float> chances(32, 0.25F);
  std::vector<std::uint16_t> noise(32);
  for (int i = 0; i < 32; ++i) noise[i] = 2048 * i;
  kernels::draw_bits(chances.data(), noise.data(), 32);
  for (int i = 0; i < 32; ++i) EXPECT_EQ(chances[i], i < 8 ? 1 : 0);
}

TEST_P(StochasticKernels, ASweepFlipsTheSpinsThatMetropolisWould) {
  using kernels::replicas;
  const Rows starts{0, 1, 3, 4};
  const std::array<std::int32_t, 4> neighbors{1, 0, 2, 1};
  const std::array<float, 4> couplings{0.5, 0.5, -1, -1};
  const std::array<float, 3> fields{0.25, 0, -0.5};
  const std::array<std::uint16_t, 3> offsets{0, 5, 9};
  const auto energy = [](const std::array<float, 3>& s) {
    return 0.5 * s[0] * s[1] - s[1] * s[2] + 0.25 * s[0] - 0.5 * s[2] +
           0.125 * std::pow(s[0] + s[1] + s[2], 2);
  };
  std::array<float, 32> noise{};
  for (int i = 0; i < 32; ++i) noise.at(i) = 0.013F + 0.11F * (i * 7 % 32);
  kernels::Buffer<float> buffer;
  float* spins = buffer.reserve(3 * replicas);
  for (Index k = 0; k < 3 * replicas; ++k)
    spins[k] = (k % replicas >> k / replicas & 1) == 0 ? -1 : 1;
  kernels::sweep_spins({3, starts.data(), neighbors.data(), couplings.data(), fields.data(), 0.125},
                       1, noise.data(), offsets.data(), spins);
  for (Index copy = 0; copy < replicas; ++copy) {
    std::array<float, 3> s{};
    for (int i = 0; i < 3; ++i) s.at(i) = (copy >> i & 1) == 0 ? -1 : 1;
    for (int i = 0; i < 3; ++i) {
      auto flipped = s;
      flipped.at(i) *= -1;
      if (energy(flipped) - energy(s) < noise.at(offsets.at(i) + copy)) s = flipped;
      EXPECT_EQ(spins[i * replicas + copy], s.at(i));
    }
  }
}

}  // namespace
}  // namespace widrow::test
