#include "fit/series/discounted.h"

#include <algorithm>

#include "fit/series/course.h"

namespace widrow {

double repeats_among(const Matrix& residuals) {
  Rows known = all_rows(residuals.rows());
  std::erase_if(known, [&](Index row) { return residuals.row(row).array().isNaN().all(); });
  const Matrix errors = residuals.array().isNaN().select(0, residuals)(known, Eigen::all);
  const Index pairs = errors.rows() - 1;
  if (pairs < 1) return 1;
  const double correlation =
      errors.topRows(pairs).cwiseProduct(errors.bottomRows(pairs)).sum() / errors.squaredNorm();
  return correlation > 0 ? std::min((1 + correlation) / (1 - correlation), 1e3) : 1;
}

Matrix residuals_of(const Network& network, const Sequences& sequences) {
  std::vector<Matrix> errors = SequenceSimulator(network).run(sequences);
  for (std::size_t k = 0; k < errors.size(); ++k) errors[k] -= sequences[k].targets;
  return stack_rows(errors);
}

}  // namespace widrow
