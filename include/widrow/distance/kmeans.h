#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "widrow/core/matrix.h"

namespace widrow {

struct KMeansOptions {
  Index clusters = 8;
  int restarts = 1;  ///< Runs from different starts; the one of least inertia is kept.
  int max_epochs = 300;
  /// Stop once the centres' squared moves add up to less than this times the columns' mean
  /// variance. With 0, only when no row changes cluster.
  double tolerance = 1e-4;
  std::uint64_t seed = 0;
  Matrix start;  ///< The first centres, for one run. If empty, greedy k-means++ draws them.
  /// Asked after each epoch, from any thread. True ends the work with the best centres so far.
  std::function<bool()> stop;
};

struct Clustering {
  Matrix centres;
  Rows labels;         ///< Each row's nearest centre.
  double inertia = 0;  ///< The weighted sum of squared distances to those.
  int epochs = 0;
  bool converged = false;
  std::vector<double> history;  ///< The inertia at the start of each epoch.
};

/// Lloyd's algorithm on finite rows, with a weight a row or none. A cluster that empties takes the
/// row farthest from its centre. With fewer distinct rows of positive weight than `clusters`, there
/// are only that many centres.
Clustering kmeans(MatrixView x, const KMeansOptions& options, const Vector& weights = {});

}  // namespace widrow
