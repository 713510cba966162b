#include "fit/knn/probes.h"

#include <algorithm>
#include <utility>

#include "fit/study.h"

namespace widrow::knn {

Probes::Probes(const Examples& examples, const Splitter& splitter, Index most, std::uint64_t seed)
    : examples_(examples), units_(splitter.units()) {
  if (splitter.unit_count() < 2) return;
  Rows sizes(splitter.unit_count());
  for (const Index unit : units_) ++sizes[unit];
  // A few large groups among many small ones are searched, but are not probes.
  constexpr Index most_skipped = 40;
  rows_ = searched_ = all_rows(splitter.rows());
  std::erase_if(rows_, [&](Index row) { return sizes[units_[row]] > most_skipped; });
  if (splitter.by_time() || 5 * rows_.size() < 4 * searched_.size()) {
    Split split = splitter.hold_out(0.25, seed);
    rows_ = std::move(split.held_out);
    searched_ = std::move(split.training);
  } else {
    for (const Index row : rows_) largest_unit_ = std::max(largest_unit_, sizes[units_[row]]);
  }
  rows_ = shuffled_sample(std::move(rows_), most, seed);
  most_neighbors_ = std::ssize(searched_) - largest_unit_;
}

Probed Probes::find(const Geometry& geometry, Index k) const {
  const Matrix points = geometry.points(examples_.inputs);
  const NeighborIndex index(points(searched_, Eigen::all), geometry.point_metric());
  const Nearest found = index.search(points(rows_, Eigen::all), k + largest_unit_);
  Probed probed{rows_, {Matrix(count(), k), IndexMatrix(count(), k)}};
  for (Index i = 0; i < count(); ++i) {
    for (Index j = 0, kept = 0; kept < k; ++j) {
      const Index row = searched_[found.indices(i, j)];
      if (largest_unit_ > 0 && units_[row] == units_[rows_[i]]) continue;
      probed.nearest.indices(i, kept) = row;
      probed.nearest.distances(i, kept++) = geometry.distance(found.distances(i, j));
    }
  }
  return probed;
}

double probe_error(const Examples& examples, const Probed& probed, Index k, Weighting weighting) {
  Eigen::RowVectorXd mean(examples.targets.cols());
  double sum = 0;
  double total = 0;
  for (Index i = 0; const Index row : probed.rows) {
    blend(examples, weighting, std::span(&probed.nearest.indices(i, 0), k),
          &probed.nearest.distances(i, 0), mean.data());
    sum += examples.weights[row] * (mean - examples.targets.row(row)).squaredNorm();
    total += examples.weights[row];
    ++i;
  }
  return sum / total;
}

}  // namespace widrow::knn
