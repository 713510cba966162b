#pragma once

#include "fit/knn/recipe.h"

namespace widrow::knn {

/// Some examples, each with its nearest others. A row of `nearest` is for each of `rows`.
struct Probed {
  Rows rows;
  Nearest nearest;
};

/// Examples to predict from the others. Each is left out with its whole group; where time matters
/// or groups are large, some are held out together instead.
class Probes {
 public:
  Probes(const Examples& examples, const Splitter& splitter, Index most, std::uint64_t seed);

  Index count() const { return std::ssize(rows_); }
  /// How many neighbours each is sure to have. With one group only, there are no probes.
  Index most_neighbors() const { return most_neighbors_; }
  Probed find(const Geometry& geometry, Index k) const;

 private:
  const Examples& examples_;
  Rows units_;
  Rows rows_;
  Rows searched_;
  Index largest_unit_ = 0;  ///< How many of those searched a probe may have to skip.
  Index most_neighbors_ = 0;
};

/// The weighted mean squared error of the probes, summed over the outputs.
double probe_error(const Examples& examples, const Probed& probed, Index k, Weighting weighting);

/// Scales for the inputs that should predict the probes better than the geometry's own.
Vector better_scales(const Examples& examples, const Probed& probed, const Geometry& geometry);

}  // namespace widrow::knn
