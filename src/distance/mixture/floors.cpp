#include <algorithm>

#include "distance/mixture/weighted_rows.h"
#include "widrow/distance/mixture.h"

namespace widrow {
namespace {

/// The median gap between distinct values, if most values repeat; otherwise 0.
double rounding_step(std::vector<double> values) {
  std::ranges::sort(values);
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i)
    if (values[i] > values[i - 1]) gaps.push_back(values[i] - values[i - 1]);
  if (gaps.empty() || 2 * gaps.size() >= values.size()) return 0;
  const auto middle = gaps.begin() + (gaps.size() - 1) / 2;
  std::ranges::nth_element(gaps, middle);
  return *middle;
}

}  // namespace

Vector variance_floors(MatrixView x, const Vector& weights) {
  const Vector mass = checked_weights("a mixture", x, weights);
  const Vector variances = column_moments(x, mass).variance;
  Rows counted = all_rows(x.rows());
  std::erase_if(counted, [&](Index row) { return mass[row] == 0; });
  std::vector<double> some(std::min<std::size_t>(counted.size(), 1000));
  // A constant column has no scale of its own.
  const double usual = variances.maxCoeff() > 0 ? variances.mean() : 1;
  Vector floors(x.cols());
  for (Index j = 0; j < x.cols(); ++j) {
    for (std::size_t i = 0; i < some.size(); ++i)
      some[i] = x(counted[i * counted.size() / some.size()], j);
    const double step = rounding_step(some);
    floors[j] = std::max({1e-6 * (variances[j] > 0 ? variances[j] : usual),
                          std::min(step * step / 12, variances[j]), 1e-290});
  }
  return floors;
}

}  // namespace widrow
