#include "reservoir/sums.h"

#include <algorithm>
#include <cmath>

#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

constexpr Index panel_columns = Triangle::width;
constexpr Index panel_size = ReadoutSums::block_rows * panel_columns;

}  // namespace

std::vector<Rows> alike_outputs(std::span<const RecordingPart> parts, Index outputs) {
  std::vector<Rows> sets;
  for (Index output = 0; output < outputs; ++output) {
    const auto is_alike = [&](const Rows& set) {
      for (const RecordingPart& part : parts)
        for (Index row = part.first; row < part.end; ++row)
          if (part.data->weight(row, output) != part.data->weight(row, set[0])) return false;
      return true;
    };
    const auto found = std::ranges::find_if(sets, is_alike);
    (found == sets.end() ? sets.emplace_back() : *found).push_back(output);
  }
  return sets;
}

ReadoutSums::ReadoutSums(Index width, Index spared, const std::vector<Rows>& output_sets)
    : width_(width), spared_(spared) {
  for (const Rows& outputs : output_sets) {
    Set& set = sets_.emplace_back();
    set.outputs = outputs;
    set.products.resize(width + std::ssize(outputs));
    const Index size = set.products.panels() * panel_size;
    for (Pending* pending : {&set.filling, &set.full})  // only the last panel has unused columns
      std::fill_n(pending->panels.reserve(size) + size - panel_size, panel_size, 0.0);
  }
}

void ReadoutSums::add(const double* row, const Dataset& data, Index place) {
  using Piece = Eigen::Matrix<double, panel_columns, 1>;
  for (Set& set : sets_) {
    const double weight = data.weight(place, set.outputs[0]);
    if (weight == 0) continue;
    if (set.origin.size() == 0) {
      set.origin = Eigen::Map<const Vector>(row, width_);
      set.origin[0] = 0;
      set.first_targets = data.targets(place, set.outputs).transpose();
    }
    const double root = std::sqrt(weight);
    double* const start = set.filling.panels.data() + set.filling.rows++ * panel_columns;
    const auto at = [&](std::size_t column) {
      return start + column / panel_columns * panel_size + column % panel_columns;
    };
    Index column = 0;
    for (; column + panel_columns <= width_; column += panel_columns)
      Piece::Map(at(column)) =
          root * (Piece::Map(row + column) - set.origin.segment<panel_columns>(column));
    for (; column < width_; ++column) *at(column) = root * (row[column] - set.origin[column]);
    for (Index k = 0; k < std::ssize(set.outputs); ++k)
      *at(width_ + k) = root * (data.targets(place, set.outputs[k]) - set.first_targets[k]);
  }
}

void ReadoutSums::sum_panel(const Set& set, Index number) {
  constexpr Index chunk = 72;  // rows of two panels that fit the first-level cache together
  const Index columns = std::min(panel_columns, set.products.size() - number * panel_columns);
  const double* const right = set.full.panels.data() + number * panel_size;
  for (Index tile = 0; tile <= number; ++tile) {
    const double* const left = set.full.panels.data() + tile * panel_size;
    double* const sums = set.products.panel(number) + tile * panel_columns * panel_columns;
    for (Index row = 0; row < set.full.rows; row += chunk)
      kernels::multiply<double>(
          {left + row * panel_columns, 1, panel_columns},
          {right + row * panel_columns, panel_columns}, {sums, panel_columns},
          tile < number ? panel_columns : columns, std::min(chunk, set.full.rows - row),
          round_up(columns, kernels::row_multiple<double>), kernels::Update::add);
  }
}

void ReadoutSums::gather(const std::function<bool()>& fill) {
  std::vector<std::pair<const Set*, Index>> panels;  // the tallest first
  for (const Set& set : sets_)
    for (Index number = set.products.panels() - 1; number >= 0; --number)
      panels.emplace_back(&set, number);
  bool more = fill();
  for (bool is_last = false; !is_last;) {
    is_last = !more;
    for (Set& set : sets_) {
      std::swap(set.filling, set.full);
      set.filling.rows = 0;
    }
    const double work = 0.5 * block_rows * width_ * width_;
    parallel_for(1 + std::ssize(panels), work, [&](Index task) {
      if (task > 0)
        sum_panel(*panels[task - 1].first, panels[task - 1].second);
      else if (more)
        more = fill();
    });
  }
}

bool ReadoutSums::is_empty() const {
  return std::ranges::all_of(sets_, [](const Set& set) { return set.origin.size() == 0; });
}

double ReadoutSums::scale() const {
  double sum = 0;
  for (const Set& set : sets_)
    for (Index i = 1; i < width_; ++i) sum += set.products(i, i);
  if (!std::isfinite(sum))
    throw InvalidArgument("the inputs or weights are too large to be squared; scale them down");
  return sum > 1e-100 ? sum / (width_ - 1) / std::ssize(sets_) : 1;
}

Matrix ReadoutSums::solve(double& penalty, Vector* factor) {
  Index outputs = 0;
  for (const Set& set : sets_) outputs += std::ssize(set.outputs);
  Matrix weights = Matrix::Zero(outputs, width_);
  const double usual = scale();
  penalty = std::max(penalty, 1e-16 * usual);
  for (const Set& set : sets_) {
    if (set.origin.size() == 0) continue;
    // The targets' columns are in the triangle too. A vast penalty takes them out of the system.
    Vector diagonal = Vector::Constant(set.products.size(), 1e100 * set.products.trace());
    diagonal[0] = 0;
    for (;; penalty *= 4) {
      diagonal.segment(1, width_ - 1).setConstant(penalty);
      // They keep enough of it to outweigh rounding, in case they repeat each other.
      diagonal.segment(width_ - spared_, spared_)
          .setConstant(std::clamp(1e-10 * usual, 1e-6 * penalty, penalty));
      if (cholesky_.factorize(set.products, diagonal)) break;
      if (!std::isfinite(penalty))
        throw InvalidArgument("the targets are too large to be squared; scale them down");
    }
    Vector right = Vector::Zero(set.products.size());
    for (Index k = 0; k < std::ssize(set.outputs); ++k) {
      for (Index i = 0; i < width_; ++i) right[i] = set.products(i, width_ + k);
      Vector solved = cholesky_.solve(right).head(width_);
      solved[0] += set.first_targets[k] - solved.dot(set.origin);
      weights.row(set.outputs[k]) = solved.transpose();
    }
    if (!factor) continue;
    const Triangle& upper = cholesky_.factor();
    factor->resize(width_ * (width_ + 1) / 2);
    for (Index i = 0, place = 0; i < width_; ++i)
      for (Index j = i; j < width_; ++j) (*factor)[place++] = upper(i, j);
    factor->head(width_) += upper(0, 0) * set.origin;  // undoes the change of origin
  }
  return weights;
}

}  // namespace widrow
