// Lloyd's algorithm with the bounds of Hamerly (2010): a row is searched again only if the centres
// have moved enough to close the gap between its nearest and its second nearest.
#include "widrow/distance/kmeans.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "distance/mixture/seeds.h"
#include "distance/mixture/weighted_rows.h"
#include "widrow/core/error.h"
#include "widrow/core/threads.h"
#include "widrow/distance/nearest.h"

namespace widrow {
namespace {

/// What the rows of each cluster add up to, about a point near its centre.
struct ClusterSums {
  Matrix offsets;  ///< The sum of weight * (row - origin).
  Vector weight;
  Vector squares;  ///< The sum of weight * |row - origin|^2.
  Vector members;  ///< Rows of positive weight, counted exactly.

  ClusterSums(Index clusters, Index columns)
      : offsets(Matrix::Zero(clusters, columns)),
        weight(Vector::Zero(clusters)),
        squares(weight),
        members(weight) {}

  /// Adds the row, or with a negative weight takes it away.
  void add(const double* row, double amount, const Matrix& origins, Index cluster) {
    const auto offset =
        Eigen::Map<const Eigen::RowVectorXd>(row, origins.cols()) - origins.row(cluster);
    offsets.row(cluster) += amount * offset;
    squares[cluster] += amount * offset.squaredNorm();
    weight[cluster] += amount;
    members[cluster] += (amount > 0) - (amount < 0);
  }

  void take(ClusterSums& other) {
    offsets += other.offsets;
    weight += other.weight;
    squares += other.squares;
    members += other.members;
    other = {offsets.rows(), offsets.cols()};
  }
};

class Lloyd {
 public:
  Lloyd(MatrixView x, const Vector& weights, Matrix centres)
      : x_(x),
        weights_(weights),
        centres_(std::move(centres)),
        labels_(x.rows(), -1),
        gaps_(Vector::Constant(x.rows(), -1)),
        closing_(Vector::Zero(centres_.rows())),
        sums_(centres_.rows(), x.cols()),
        changes_(std::clamp<Index>(x.rows() / std::max<Index>(2048, 8 * centres_.rows()), 1, 64),
                 sums_) {}

  Clustering run(const KMeansOptions& options, double least_move) {
    Clustering result;
    while (!result.converged && result.epochs < options.max_epochs) {
      const bool changed = assign();
      result.history.push_back(std::max(0.0, sums_.squares.sum()));
      ++result.epochs;
      const bool refilled = refill();
      const double moved = changed || refilled ? move_centres() : 0;
      result.converged = !refilled && moved <= least_move;
      if (options.stop && options.stop()) break;
    }
    // Sums that are kept up by adding and taking away gather rounding, so the last word is direct.
    const Nearest nearest = nearest_units(x_, centres_);
    result.labels.assign(nearest.indices.data(), nearest.indices.data() + x_.rows());
    result.inertia = nearest.distances.col(0).dot(weights_);
    result.centres = std::move(centres_);
    return result;
  }

 private:
  const double* row(Index i) const { return x_.data() + i * x_.outerStride(); }

  /// True if the row counts, and was in another cluster.
  bool relabel(Index i, Index label, ClusterSums& sums) {
    if (labels_[i] == label) return false;
    if (labels_[i] >= 0) sums.add(row(i), -weights_[i], centres_, labels_[i]);
    sums.add(row(i), weights_[i], centres_, label);
    labels_[i] = label;
    return weights_[i] > 0;
  }

  /// The two nearest of a few centres, for which measuring all is quicker than a shortlist.
  static Nearest nearest_two(MatrixView x, const PackedRows<double>& centres) {
    Matrix all(x.rows(), centres.rows());
    centres.pair(x, 0, centres.rows(), {}, all.data(), all.cols());
    Nearest nearest{Matrix(x.rows(), 2), IndexMatrix(x.rows(), 1)};
    for (Index i = 0; i < x.rows(); ++i) {
      double first = infinity;
      double second = infinity;
      Index label = 0;
      for (Index j = 0; j < all.cols(); ++j) {
        label = all(i, j) < first ? j : label;
        second = std::min(second, std::max(first, all(i, j)));
        first = std::min(first, all(i, j));
      }
      nearest.distances(i, 0) = first;
      nearest.distances(i, 1) = second;
      nearest.indices(i, 0) = label;
    }
    return nearest;
  }

  /// Gives each row its nearest centre. True if any changed.
  bool assign() {
    const bool few = centres_.rows() <= 48;
    const PackedRows<double> packed = few ? PackedRows<double>(centres_) : PackedRows<double>();
    const Index shares = std::ssize(changes_);
    const Index batch = few ? 128 : 2048;
    std::vector<char> changed(shares);
    parallel_for(shares, [&](Index share) {
      const Index end = (share + 1) * x_.rows() / shares;
      Rows doubtful(batch);
      Matrix rows;
      for (Index i = share * x_.rows() / shares; i < end;) {
        Index count = 0;
        for (; i < end && count < batch; ++i) {
          gaps_[i] -= closing_[std::max<Index>(labels_[i], 0)];
          doubtful[count] = i;
          count += gaps_[i] <= 0;
        }
        if (rows.rows() < count) rows.resize(count, x_.cols());
        for (Index n = 0; n < count; ++n) rows.row(n) = x_.row(doubtful[n]);
        const Nearest nearest = few ? nearest_two(rows.topRows(count), packed)
                                    : nearest_units(rows.topRows(count), centres_, 2);
        for (Index n = 0; n < count; ++n) {
          gaps_[doubtful[n]] =
              std::sqrt(nearest.distances(n, 1)) * (1 - 1e-10) - std::sqrt(nearest.distances(n, 0));
          if (relabel(doubtful[n], nearest.indices(n, 0), changes_[share])) changed[share] = 1;
        }
      }
    });
    for (Index share = 0; share < shares; ++share)
      if (changed[share]) sums_.take(changes_[share]);
    return std::ranges::count(changed, 1) > 0;
  }

  /// Gives each empty cluster the row farthest from its centre. True if any row moved.
  bool refill() {
    if (sums_.members.minCoeff() > 0) return false;
    Vector distances(x_.rows());
    for (Index i = 0; i < x_.rows(); ++i)
      distances[i] = weights_[i] > 0 ? (x_.row(i) - centres_.row(labels_[i])).squaredNorm() : 0;
    bool moved = false;
    for (Index cluster = 0; cluster < centres_.rows(); ++cluster) {
      for (Index i = 0; sums_.members[cluster] == 0 && distances.maxCoeff(&i) > 0;) {
        distances[i] = 0;
        if (sums_.members[labels_[i]] == 1) continue;
        centres_.row(cluster) = x_.row(i);
        sums_.offsets.row(cluster).setZero();
        sums_.weight[cluster] = sums_.squares[cluster] = 0;
        moved = relabel(i, cluster, sums_);
      }
    }
    if (moved) gaps_.setConstant(-1);
    return moved;
  }

  /// Moves each centre to the mean of its rows, and returns the sum of the squared moves.
  double move_centres() {
    Vector moves = Vector::Zero(centres_.rows());
    for (Index c = 0; c < centres_.rows(); ++c) {
      if (sums_.members[c] == 0 || !(sums_.weight[c] > 0)) continue;
      const Eigen::RowVectorXd mean = centres_.row(c) + sums_.offsets.row(c) / sums_.weight[c];
      const Eigen::RowVectorXd step = mean - centres_.row(c);
      sums_.squares[c] += step.dot(sums_.weight[c] * step - 2 * sums_.offsets.row(c));
      sums_.offsets.row(c) -= sums_.weight[c] * step;
      centres_.row(c) = mean;
      moves[c] = step.norm();
    }
    Index fastest = 0;
    closing_ = moves.array() + moves.maxCoeff(&fastest);
    const double total = moves.squaredNorm();
    const double largest = std::exchange(moves[fastest], 0);
    closing_[fastest] = largest + moves.maxCoeff();
    return total;
  }

  MatrixView x_;
  const Vector& weights_;
  Matrix centres_;
  Rows labels_;
  Vector gaps_;     ///< No other centre is nearer to the row than its own plus this.
  Vector closing_;  ///< By cluster, the most that the last move can have taken off a gap.
  ClusterSums sums_;
  std::vector<ClusterSums> changes_;  ///< One for each share of the rows.
};

}  // namespace

Clustering kmeans(MatrixView x, const KMeansOptions& options, const Vector& weights) {
  const Vector mass = checked_weights("k-means", x, weights);
  if (options.clusters < 1 || options.restarts < 1)
    throw InvalidArgument(
        fmt::format("k-means needs clusters and restarts of 1 or more, not {} and {}",
                    options.clusters, options.restarts));
  const double least_move = options.tolerance * column_moments(x, mass).variance.mean();
  if (options.start.size() > 0) {
    if (options.start.cols() != x.cols() || !options.start.allFinite())
      throw InvalidArgument(
          fmt::format("k-means needs a start of finite centres with {} columns", x.cols()));
    return Lloyd(x, mass, options.start).run(options, least_move);
  }
  const PackedRows<double> packed(x);
  const auto run = [&](Index restart) {
    const Random random(Random(options.seed).branch(restart));
    return Lloyd(x, mass,
                 draw_centres(x, packed, mass, std::min(options.clusters, x.rows()), random))
        .run(options, least_move);
  };
  // Small runs go side by side; large ones use every thread themselves.
  const Index together = x.rows() < 16384 ? 16 : 1;
  Clustering best;
  for (Index first = 0; first < options.restarts; first += together) {
    std::vector<Clustering> runs(std::min<Index>(together, options.restarts - first));
    parallel_for(std::ssize(runs), [&](Index i) { runs[i] = run(first + i); });
    for (Clustering& other : runs)
      if (best.labels.empty() || other.inertia < best.inertia) best = std::move(other);
    if (options.stop && options.stop()) break;
  }
  return best;
}

}  // namespace widrow
