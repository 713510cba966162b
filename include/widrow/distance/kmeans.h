#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "widrow/core/matrix.h"
#include "widrow/distance/stepping.h"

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
  Driver driver;  ///< If set, it runs the epochs, and max_epochs has no effect.
};

struct Clustering {
  Matrix centres;
  Rows labels;         ///< Each row's nearest centre.
  double inertia = 0;  ///< The weighted sum of squared distances to those.
  Index run = 0;       ///< The restart that gave it.
  int epochs = 0;
  bool converged = false;
  std::vector<double> history;  ///< The inertia at the start of each epoch.
};

/// Lloyd's algorithm on finite rows, with a weight a row or none. A cluster that empties takes the
/// row farthest from its centre. With fewer distinct rows of positive weight than `clusters`, there
/// are only that many centres.
Clustering kmeans(MatrixView x, const KMeansOptions& options, const Vector& weights = {});

/// The mean silhouette (Rousseeuw 1987) of rows with these labels, given the distances between
/// them: near 1 if the clusters are tight and far apart, and 0 or less if they are not clusters.
double silhouette(MatrixView distances, const Rows& labels, const Vector& weights);

}  // namespace widrow
