#include "fit/net/select_features.h"

#include <algorithm>
#include <cmath>

#include "fit/study.h"

namespace widrow {

Rows select_features(const Dataset& data, const Rows& rows, Index most) {
  const Index count = data.inputs.cols();
  const Matrix inputs = standardized(data.inputs(rows, Eigen::all));
  Matrix terms(2 * count, inputs.rows());  // each input, then each one's square
  terms << inputs.transpose(), standardized(inputs.cwiseAbs2()).transpose();
  Matrix left = standardized(data.targets(rows, Eigen::all)).transpose();

  // Gram-Schmidt: what a chosen term explains is taken out of the targets and of every other term.
  const double spent = 1e-6 * inputs.rows();
  const auto take_out = [&](Index term) {
    if (terms.row(term).squaredNorm() < spent) return;
    const Eigen::RowVectorXd unit = terms.row(term).normalized();
    for (Matrix* values : {&left, &terms})
      for (auto row : values->rowwise()) row -= row.dot(unit) * unit;
  };
  const auto gain = [&](Index term) {
    const double size = terms.row(term).squaredNorm();
    return size < spent ? 0 : (left * terms.row(term).transpose()).squaredNorm() / size;
  };
  Rows chosen;
  while (std::ssize(chosen) < std::min(most, count)) {
    Vector gains(count);
    for (Index j = 0; j < count; ++j) gains[j] = gain(j) + gain(count + j);
    Index best = 0;
    const double chance = (2 * std::log(count) + 2) / inputs.rows() * left.squaredNorm();
    if (!(gains.maxCoeff(&best) > chance) && !chosen.empty()) break;
    chosen.push_back(best);
    take_out(best);
    take_out(count + best);
  }
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace widrow
