// The kernels from their textbook formulas, and simulated rows.
#pragma once

#include <cmath>

#include "distance/kernel/observations.h"
#include "support/support.h"

namespace widrow::test {

inline constexpr std::array every_kernel{Kernel::gaussian, Kernel::matern12, Kernel::matern32,
                                         Kernel::matern52, Kernel::laplacian};

inline Matrix plain_kernel(Kernel kernel, const Matrix& a, const Matrix& b) {
  Matrix values(a.rows(), b.rows());
  const Index width = a.cols();
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index k = 0; k < b.rows(); ++k) {
      double squares = 0;
      double sizes = 0;
      for (Index j = 0; j < width; ++j) {
        const double step = a.data()[i * width + j] - b.data()[k * width + j];
        squares += step * step;
        sizes += std::abs(step);
      }
      const double s3 = std::sqrt(3 * squares);
      const double s5 = std::sqrt(5 * squares);
      values(i, k) = kernel == Kernel::gaussian   ? std::exp(-squares / 2)
                     : kernel == Kernel::matern12 ? std::exp(-std::sqrt(squares))
                     : kernel == Kernel::matern32 ? (1 + s3) * std::exp(-s3)
                     : kernel == Kernel::matern52 ? (1 + s5 + s5 * s5 / 3) * std::exp(-s5)
                                                  : std::exp(-sizes);
    }
  }
  return values;
}

/// Three inputs, of which the last says nothing, and uneven weights.
inline Observations noisy_waves(Index rows, Index targets, std::uint64_t seed = 1) {
  Random random(seed);
  Observations seen{random_matrix(rows, 3, random), Matrix(rows, targets), Vector(rows)};
  for (Index i = 0; i < rows; ++i) {
    seen.weights[i] = random.uniform(0.5, 2);
    for (Index o = 0; o < targets; ++o)
      seen.targets(i, o) = 2 + std::sin(3 * seen.inputs(i, 0) + o) +
                           std::pow(seen.inputs(i, 1), 2) + 0.1 * random.normal();
  }
  return seen;
}

inline InputMap three_scales() { return InputMap::straight(Eigen::Vector3d(2, 1, 0.3)); }

}  // namespace widrow::test
