#include "distance/mixture/weighted_rows.h"

#include <fmt/format.h>

#include "widrow/core/error.h"

namespace widrow {

Vector checked_weights(std::string_view who, MatrixView x, const Vector& weights) {
  if (x.size() == 0)
    throw InvalidArgument(fmt::format("{} needs rows of numbers, but was given {} rows of {}", who,
                                      x.rows(), x.cols()));
  constexpr double largest = 1e140;  // sums of squares stay finite
  for (Index i = 0; i < x.rows(); ++i)
    if (!(x.row(i).squaredNorm() < largest * largest))
      throw InvalidArgument(fmt::format(
          "{} needs finite numbers below {}, but row {} has another; rescale or mend it", who,
          largest, i + 1));
  if (weights.size() == 0) return Vector::Ones(x.rows());
  if (weights.size() != x.rows())
    throw InvalidArgument(
        fmt::format("{} was given {} weights for {} rows", who, weights.size(), x.rows()));
  if (!weights.allFinite() || weights.minCoeff() < 0 || weights.maxCoeff() == 0)
    throw InvalidArgument(
        fmt::format("{} needs weights that are finite, not negative and not all zero", who));
  return weights;
}

ColumnMoments column_moments(MatrixView x, const Vector& weights) {
  // Sums are taken about a row that counts, so a constant column has a variance of exactly zero.
  Index heaviest = 0;
  weights.maxCoeff(&heaviest);
  const double total = weights.sum();
  ColumnMoments moments{Vector::Zero(x.cols()), Vector::Zero(x.cols())};
  for (Index i = 0; i < x.rows(); ++i) moments.mean += weights[i] * (x.row(i) - x.row(heaviest));
  moments.mean = moments.mean / total + x.row(heaviest).transpose();
  for (Index i = 0; i < x.rows(); ++i)
    moments.variance += weights[i] * (x.row(i).transpose() - moments.mean).cwiseAbs2();
  moments.variance /= total;
  return moments;
}

}  // namespace widrow
