#include "distance/kernel/covariance.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow {

Pairing pairing_of(Kernel kernel) {
  switch (kernel) {
    case Kernel::gaussian: return {Norm::squares, Profile::exponential, 0.5};
    case Kernel::matern12: return {Norm::squares, Profile::matern12, 1};
    case Kernel::matern32: return {Norm::squares, Profile::matern32, 3};
    case Kernel::matern52: return {Norm::squares, Profile::matern52, 5};
    case Kernel::laplacian: break;
  }
  return {Norm::manhattan, Profile::exponential, 1};
}

// Each Matern kernel's derivative is a multiple of the next rougher one.
void to_kernel_slopes(Kernel kernel, std::span<double> distances) {
  const Pairing pairing = pairing_of(kernel);
  Eigen::Map<Eigen::ArrayXd> values(distances.data(), std::ssize(distances));
  if (kernel == Kernel::matern12) {
    const Eigen::ArrayXd roots = values.sqrt();
    values = roots;
    apply_profile(Profile::exponential, 1, distances);
    values = (roots > 1e-100).select(-0.5 * values / roots, 0);
    return;
  }
  const auto [profile, factor] = kernel == Kernel::matern32 ? std::pair(Profile::matern12, 0.5)
                                 : kernel == Kernel::matern52
                                     ? std::pair(Profile::matern32, 1 / 6.0)
                                     : std::pair(Profile::exponential, 1.0);
  apply_profile(profile, pairing.scale, distances);
  values *= -factor * pairing.scale;
}

Triangle pair_with_itself(MatrixView rows, const Pairing& pairing) {
  const PackedRows<double> packed(rows);
  Triangle pairs;
  pairs.resize(rows.rows());
  parallel_for(pairs.panels(), (rows.cols() + 10.0) * rows.rows() * rows.rows(), [&](Index task) {
    const Index number = pairs.panels() - 1 - task;
    const Index first = number * Triangle::width;
    const Index count = std::min(Triangle::width, rows.rows() - first);
    // A whole panel has no padding, and its profile is quicker in one long run.
    const bool at_once = count == Triangle::width && pairing.profile != Profile::none;
    packed.pair(rows.topRows(first + count), first, count,
                at_once ? Pairing{pairing.norm} : pairing, pairs.panel(number), Triangle::width);
    if (at_once)
      apply_profile(pairing.profile, pairing.scale,
                    std::span(pairs.panel(number), (first + count) * count));
  });
  return pairs;
}

bool factorize_kernel(Cholesky& factor, Kernel kernel, MatrixView mapped, Vector noises,
                      const std::function<bool()>& stop) {
  double jitter = 1e-12;
  while (!factor.factorize_in_place(pair_with_itself(mapped, pairing_of(kernel)), noises, stop)) {
    if (stop && stop()) return false;
    if (jitter > 1) throw InvalidArgument("the kernel's values are not finite; scale the inputs");
    noises.array() += jitter;
    jitter *= 100;
  }
  return true;
}

Vector local_variances(Kernel kernel, const Matrix& centres, const Vector& noises,
                       MatrixView queries, Index count, const Rows& own) {
  const PackedRows<double> packed(centres);
  const Pairing pairing = pairing_of(kernel);
  count = std::min(count, centres.rows() - !own.empty());
  Vector variances(queries.rows());
  parallel_for(queries.rows(), [&](Index query) {
    Vector distances(centres.rows());
    packed.pair(queries.row(query), 0, centres.rows(), {pairing.norm}, distances.data(), 0);
    if (!own.empty()) distances[own[query]] = infinity;
    Rows near = all_rows(centres.rows());
    std::ranges::partial_sort(near, near.begin() + count, {},
                              [&](Index i) { return std::pair(distances[i], i); });
    near.resize(count);
    Cholesky factor;
    factorize_kernel(factor, kernel, centres(near, Eigen::all), noises(near));
    Vector links = distances(near);
    apply_profile(pairing.profile, pairing.scale, std::span(links.data(), links.size()));
    variances[query] = std::max(0.0, 1 - links.dot(factor.solve(links)));
  });
  return variances;
}

void apply_softmax(Matrix& rows) {
  for (Index i = 0; i < rows.rows(); ++i) {
    const double largest = rows.row(i).maxCoeff();
    double total = 0;
    for (double& value : rows.row(i)) total += value = std::exp(value - largest);
    rows.row(i) /= total;
  }
}

}  // namespace widrow
