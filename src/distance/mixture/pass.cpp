#include "distance/mixture/pass.h"

#include <algorithm>

#include "kernels/elementwise.h"
#include "kernels/moments.h"
#include "kernels/products.h"

namespace widrow {

MixturePass::MixturePass(Index columns, Index components)
    : columns_(columns),
      samples_(memory_.block(2 * columns + components + 2, most_rows + 8)),
      spare_(samples_.from(columns)),
      probabilities_(spare_.from(columns + 1)),
      log_density_(probabilities_[components]) {}

void MixturePass::load(MatrixView rows, const Vector& origin) {
  length_ = round_up(rows.rows(), 2 * kernels::row_multiple<double>);
  for (Index n = 0; n < rows.rows(); ++n)
    for (Index j = 0; j < columns_; ++j) samples_[j][n] = rows(n, j) - origin[j];
  for (Index j = 0; j < columns_; ++j)
    std::fill(samples_[j] + rows.rows(), samples_[j] + length_, 0.0);
}

/// The factor is lower triangular, so each band of its rows stops at the diagonal.
void MixturePass::whiten(const double* inverse_factor) {
  constexpr Index band = 8;
  for (Index top = 0; top < columns_; top += band) {
    const Index end = std::min(top + band, columns_);
    kernels::multiply<double>({inverse_factor + top * columns_, columns_, 1}, samples_,
                              spare_.from(top), end - top, end, length_, kernels::Update::assign);
  }
}

const Vector& MixturePass::expect(const Mixture& mixture, MatrixView rows) {
  using Row = Eigen::Map<Eigen::ArrayXd>;
  load(rows, mixture.origin_);
  Row top(log_density_, length_);
  top.setConstant(-infinity);
  for (Index k = 0; k < mixture.components(); ++k) {
    if (mixture.form_ == Covariance::full || (mixture.form_ == Covariance::tied && k == 0))
      whiten(&mixture.inverse_factors_(mixture.factor_row(k), 0));
    kernels::scaled_squares(mixture.has_matrices() ? spare_ : samples_, &mixture.centres_(k, 0),
                            &mixture.scales_(k, 0), columns_, length_, probabilities_[k]);
    Row joint(probabilities_[k], length_);
    joint = mixture.log_heights_[k] - 0.5 * joint.min(double{farthest});
    top = top.max(joint);
  }
  kernels::activate<double>(Transfer::softmax, probabilities_, {}, mixture.components(), length_);
  // The density is the largest joint density over that component's probability.
  Row likeliest(spare_[0], length_);
  likeliest.setZero();
  for (Index k = 0; k < mixture.components(); ++k)
    likeliest = likeliest.max(Row(probabilities_[k], length_));
  for (Index n = 0; n < rows.rows(); ++n) top[n] -= std::log(likeliest[n]);
  return mixture.origin_;
}

}  // namespace widrow
