#pragma once

#include <span>

#include "optimize/cholesky.h"
#include "widrow/distance/kernel_machine.h"

namespace widrow {

/// A Gaussian process's prior, but for its variance: kernel(map(x), map(x')), and on the diagonal
/// noise / the row's weight.
struct GpPrior {
  Kernel kernel = Kernel::gaussian;
  InputMap map;
  double noise = 0;
};

/// Replaces each sum of squares or of absolute values, d, by the kernel's derivative by d. Where
/// that is infinite, at 0, it gives 0.
void to_kernel_slopes(Kernel kernel, std::span<double> distances);

/// The pairing of every two rows.
Triangle pair_with_itself(MatrixView rows, const Pairing& pairing);

/// Factorises kernel + diag(noises). If rounding has left that indefinite, the noises are raised
/// until it is not. False only if `stop` said so.
bool factorize_kernel(Cholesky& factor, Kernel kernel, MatrixView mapped, Vector noises,
                      const std::function<bool()>& stop = {});

/// For each query, the share of the prior's variance that its `count` nearest centres leave. If
/// `own` is not empty, it has for each query a centre to pass over.
Vector local_variances(Kernel kernel, const Matrix& centres, const Vector& noises,
                       MatrixView queries, Index count, const Rows& own = {});

/// Each row becomes its softmax.
void apply_softmax(Matrix& rows);

}  // namespace widrow
