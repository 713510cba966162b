// Arithmetic for networks of units that are on or off by chance.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/products.h"

namespace widrow::kernels {

/// c[i] = keep * c[i] + sum_k a(i, k) * b[k], or the sum alone if `keep` is 0. It skips the zeros
/// of `a` where there are enough of them to pay. `length` is a multiple of row_multiple<float>.
void multiply_sparse(Strided<float> a, Block<const float> b, Block<float> c, Index rows,
                     Index depth, Index length, float keep);

/// The form in which multiply_sparse holds `a`.
struct SparseRows {
  struct Entry {
    std::uint32_t offset;  ///< Of the row of b that it multiplies.
    float value;
  };
  std::vector<Entry> entries;
  Rows starts;
};

/// Replaces each of `length` probabilities by 1 or 0, given as many uniform random numbers.
void draw_bits(float* probabilities, const std::uint16_t* random, Index length);

/// How many copies of a system of spins are swept together.
inline constexpr Index replicas = row_multiple<float>;

/// Spins s of -1 or 1, with E = sum over links of J s_i s_j + sum_i h_i s_i + balance (sum_i
/// s_i)^2.
struct SpinSystem {
  Index size;
  const Index* starts;  ///< Where each spin's links start, and where the last one's end.
  const std::int32_t* neighbors;
  const float* couplings;
  const float* fields;
  float balance;
};

/// One Metropolis update of each spin in turn. `spins` has a row of `replicas` for each. A flip is
/// taken if it raises E by less than `temperature` times an exponential variate, and those for spin
/// i are read from noise[offsets[i]] on.
void sweep_spins(const SpinSystem& system, float temperature, const float* noise,
                 const std::uint16_t* offsets, float* spins);

}  // namespace widrow::kernels
