// Each unit stands for the rows that it wins, by their weight, mean and scatter. So clustering the
// units costs nothing per row, and its silhouette is close to that of the rows themselves.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "distance/maps/online.h"
#include "distance/maps/tally.h"
#include "network/rules/steps.h"
#include "widrow/core/error.h"
#include "widrow/distance/kmeans.h"
#include "widrow/distance/nearest.h"
#include "widrow/distance/pairwise.h"
#include "widrow/distance/som.h"

namespace widrow {
namespace maps {
namespace {

/// Sets of rows.
struct Blobs {
  Matrix means;
  Vector weights;   ///< In rows.
  Vector scatters;  ///< The mean squared distance from the mean.

  Index count() const { return weights.size(); }

  /// With each blob put into one of `count` groups.
  Blobs grouped(const Rows& groups, Index group_count) const {
    Blobs all{Matrix::Zero(group_count, means.cols()), Vector::Zero(group_count),
              Vector::Zero(group_count)};
    for (Index i = 0; i < count(); ++i) {
      all.means.row(groups[i]) += weights[i] * means.row(i);
      all.weights[groups[i]] += weights[i];
    }
    all.means.array().colwise() /= all.weights.array();
    for (Index i = 0; i < count(); ++i)
      all.scatters[groups[i]] +=
          weights[i] * (scatters[i] + (means.row(i) - all.means.row(groups[i])).squaredNorm());
    all.scatters.array() /= all.weights.array();
    return all;
  }
};

struct Merge {
  Index kept;
  Index absorbed;
  double cost;
};

/// Ward's merges, cheapest first, by following nearest neighbours until two are each other's.
std::vector<Merge> ward_merges(Blobs blobs) {
  std::vector<Merge> merges;
  Rows open = all_rows(blobs.count());
  Rows chain;
  Vector heights = Vector::Zero(blobs.count());
  const auto cost = [&](Index a, Index b) {
    return blobs.weights[a] * blobs.weights[b] / (blobs.weights[a] + blobs.weights[b]) *
           (blobs.means.row(a) - blobs.means.row(b)).squaredNorm();
  };
  while (open.size() > 1) {
    if (chain.empty()) chain.push_back(open.front());
    const Index last = chain.back();
    const Index before = chain.size() > 1 ? chain[chain.size() - 2] : -1;
    Merge best{last, before, before >= 0 ? cost(last, before) : infinity};
    for (const Index other : open)
      if (const double own = other == last ? missing : cost(last, other);
          own < best.cost || (best.absorbed < 0 && other != last))
        best = {last, other, own};
    if (best.absorbed != before && std::ranges::count(chain, best.absorbed) == 0) {
      chain.push_back(best.absorbed);
      continue;
    }
    const Index other = best.absorbed;
    std::erase_if(chain, [&](Index blob) { return blob == last || blob == other; });
    std::erase(open, other);
    blobs.weights[last] += blobs.weights[other];
    rules::pull_whole(blobs.means.row(last), blobs.means.row(other),
                      blobs.weights[other] / blobs.weights[last]);
    // Rounding must not put a merge before those that made its parts.
    heights[last] = best.cost = std::max({best.cost, heights[last], heights[other]});
    merges.push_back(best);
  }
  std::ranges::stable_sort(merges, {}, &Merge::cost);
  return merges;
}

/// Each blob's group, from 0, once only `count` are left.
Rows cut_tree(const std::vector<Merge>& merges, Index count) {
  const Index blobs = std::ssize(merges) + 1;
  Rows groups(blobs, -1);
  std::vector<bool> absorbed(blobs);
  for (Index i = 0; i < blobs - count; ++i) absorbed[merges[i].absorbed] = true;
  for (Index blob = 0, next = 0; blob < blobs; ++blob)
    if (!absorbed[blob]) groups[blob] = next++;
  for (Index i = blobs - count - 1; i >= 0; --i)
    groups[merges[i].absorbed] = groups[merges[i].kept];
  return groups;
}

/// Rousseeuw's silhouette, with each mean distance taken as a root mean square, which follows from
/// means and scatters. A row that is alone in its group counts as 0.
double silhouette(const Blobs& blobs, const Rows& groups, Index count) {
  const Blobs whole = blobs.grouped(groups, count);
  Matrix squared = pairwise(blobs.means, whole.means).rowwise() + whole.scatters.transpose();
  double sum = 0;
  for (Index i = 0; i < blobs.count(); ++i) {
    const double rows = whole.weights[groups[i]];
    if (rows < 1.5) continue;
    double& own = squared(i, groups[i]);
    const double within = std::sqrt((own + blobs.scatters[i]) * rows / (rows - 1));
    own = infinity;
    const double between = std::sqrt(squared.row(i).minCoeff() + blobs.scatters[i]);
    if (between + within > 0)
      sum += blobs.weights[i] * (between - within) / std::max(between, within);
  }
  return sum / blobs.weights.sum();
}

/// One crowd's silhouette has no peak: it drifts, often upward, as the crowd is cut finer.
Index clearest_count(const std::vector<double>& silhouettes) {
  constexpr double distinct = 0.5;
  constexpr double least_peak = 0.06;
  const auto best = std::ranges::max_element(silhouettes);
  if (silhouettes.empty() || (*best < distinct && *best < silhouettes.back() + least_peak))
    return 2;
  return best - silhouettes.begin() + 2;
}

/// The rows of the units that win any, which go into `units`.
Blobs blobs_of(const Som& map, const MatrixView& x, const Vector& row_weights, Rows& units) {
  const Tally tally = tally_winners(x, row_weights, map.weights, std::isnan(x.sum()));
  Matrix means = map.weights;
  rules::move_to_means(means, tally.values(), tally.totals());
  const Vector totals = tally.totals().rowwise().maxCoeff();
  units = all_rows(map.grid.units());
  std::erase_if(units, [&](Index unit) { return totals[unit] == 0; });
  if (units.empty()) throw InvalidArgument("no row has any value by which to cluster the units");
  const Vector offsets = (means - map.weights).rowwise().squaredNorm();
  const Vector scatters = (tally.squared_distances.cwiseQuotient(totals) - offsets)(units);
  const double mean_weight = row_weights.size() > 0 ? row_weights.mean() : 1;
  return {means(units, Eigen::all), totals(units) / mean_weight, scatters.cwiseMax(0)};
}

}  // namespace
}  // namespace maps

UnitClusters cluster_units(const Som& map, MatrixView x, std::optional<Index> count,
                           const Vector& row_weights) {
  constexpr Index most_tried = 30;
  maps::check_training_rows("clustering a map", x, row_weights, true);
  if (count && *count < 1)
    throw InvalidArgument(fmt::format("there must be 1 cluster or more, not {}", *count));
  Rows units;
  const maps::Blobs blobs = maps::blobs_of(map, x, row_weights, units);
  const std::vector<maps::Merge> merges = maps::ward_merges(blobs);

  UnitClusters clusters;
  const Index most = std::min({most_tried, blobs.count(), std::max<Index>(2, blobs.count() / 2)});
  for (Index k = 2; k <= most; ++k)
    clusters.silhouettes.push_back(maps::silhouette(blobs, maps::cut_tree(merges, k), k));
  const Index best = maps::clearest_count(clusters.silhouettes);
  const Index chosen = std::min(count.value_or(best), blobs.count());

  // Ward's method never undoes a merge; a few steps of k-means move the units that it misplaced.
  const Clustering refined =
      kmeans(blobs.means,
             {.clusters = chosen,
              .tolerance = 0,
              .start = blobs.grouped(maps::cut_tree(merges, chosen), chosen).means},
             blobs.weights);
  Vector sizes = Vector::Zero(refined.centres.rows());
  for (Index i = 0; i < blobs.count(); ++i) sizes[refined.labels[i]] += blobs.weights[i];
  Rows order = all_rows(sizes.size());
  std::ranges::stable_sort(order, std::greater(), [&](Index cluster) { return sizes[cluster]; });
  clusters.centers = refined.centres(order, Eigen::all);

  Matrix places = map.weights;
  places(units, Eigen::all) = blobs.means;
  const Nearest nearest = nearest_units(places, clusters.centers);
  clusters.of_unit.assign(nearest.indices.data(), nearest.indices.data() + places.rows());
  return clusters;
}

}  // namespace widrow
