#include "distance/search/coder.h"

#include "widrow/core/system.h"
#include "widrow/core/threads.h"

namespace widrow::search {
namespace {

/// The value that `share` of them do not exceed, or 0 if there are none.
double order_statistic(std::vector<double>& values, double share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + static_cast<Index>(share * (values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace

Matrix spaced_rows(MatrixView x, Index count) {
  Matrix sample(std::min(count, x.rows()), x.cols());
  for (Index i = 0; i < sample.rows(); ++i) sample.row(i) = x.row(i * x.rows() / sample.rows());
  return sample;
}

Coder::Coder(Norm norm, MatrixView sample) : norm_(norm), centre_(sample.cols()) {
  // Medians and a quantile, so that a few wild rows are clipped and the rest keep their detail.
  std::vector<double> values;
  for (Index j = 0; j < sample.cols(); ++j) {
    values.clear();
    for (Index i = 0; i < sample.rows(); ++i)
      if (std::isfinite(sample(i, j))) values.push_back(sample(i, j));
    centre_[j] = order_statistic(values, 0.5);
  }
  values.clear();
  for (Index i = 0; i < sample.rows() && sample.cols() > 0; ++i) {
    const auto offset = sample.row(i) - centre_.transpose();
    const double length = norm == Norm::squares ? offset.norm() : offset.cwiseAbs().maxCoeff();
    if (length > 0) values.push_back(length);
  }
  // Within these limits, overflow is always clipped and underflow is far smaller than the slack.
  const double radius = std::clamp(2 * order_statistic(values, 0.97), 0x1p-400, 0x1p500);
  // Twice a code fits 16 bits, and a score stays below padding_score.
  const double columns = std::max<double>(sample.cols(), 1);
  bound_ = norm == Norm::squares ? 16000 : std::min(16000.0, std::floor(0x1p28 / columns));
  scale_ = bound_ / radius;
  stretch_ = scale_ * (1 + 1e-7);
  slack_ = (norm == Norm::squares ? std::sqrt(columns) : columns) * (1 + 1e-3);
}

void Coder::encode(MatrixView x, Code* codes, Score* own) const {
  kernels::encode({norm_, centre_.data(), centre_.size(), scale_, bound_},
                  {x.data(), x.outerStride()}, x.rows(), {codes, length()}, own);
}

CodedRows::CodedRows(const Coder& coder, MatrixView x)
    : codes(memory.block(x.rows(), coder.length())), own(x.rows()) {
  parallel_for(divide_up(x.rows(), rows_a_task), 4.0 * x.size(), [&](Index task) {
    const Index first = task * rows_a_task;
    const Index count = std::min(rows_a_task, x.rows() - first);
    Code* const out = memory.data() + first * coder.length();
    prepare_to_fill(out, count * coder.length() * sizeof(Code));
    coder.encode(x.middleRows(first, count), out, &own[first]);
  });
}

Panels::Panels(const CodedRows& rows, Index columns) : Panels(std::ssize(rows.own), columns) {
  for (Index i = 0; i < std::ssize(rows.own); ++i)
    set(i, rows.codes[i], Norm::squares, rows.own[i]);
}

Panels::Panels(Index rows, Index columns) : pairs_(divide_up(columns, 2)) {
  const Index padded = round_up(rows, code_panel);
  const Index whole = rows / code_panel * code_panel;
  Code* const codes = codes_.reserve(padded * 2 * pairs_);
  std::fill(codes + whole * 2 * pairs_, codes + padded * 2 * pairs_, Code{0});
  std::fill_n(offsets_.reserve(padded), padded, padding_score);
}

void Panels::set(Index row, const Code* codes, int factor, Score offset) {
  Code* out = codes_.data() + 2 * (row / code_panel * code_panel * pairs_ + row % code_panel);
  for (Index k = 0; k < pairs_; ++k, out += 2 * code_panel) {
    out[0] = static_cast<Code>(factor * codes[2 * k]);
    out[1] = static_cast<Code>(factor * codes[2 * k + 1]);
  }
  offsets_.data()[row] = offset;
}

}  // namespace widrow::search
