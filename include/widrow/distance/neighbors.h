#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "widrow/distance/nearest.h"

namespace widrow {

enum class Metric {
  euclidean,
  manhattan,
  cosine,        ///< 1 - cos(angle). A row of zeros is at 1 from every row.
  great_circle,  ///< Kilometres between rows of latitude and longitude, in degrees.
};
constexpr auto names(Metric /*tag*/) {
  return std::array{"euclidean", "manhattan", "cosine", "great_circle"};
}

/// The radius, in kilometres, of the sphere that stands for the Earth: its mean radius.
inline constexpr double earth_radius = 6371.0088;

/// Finds the nearest of a set of rows, exactly as a plain search in double precision would. It is
/// immutable, so copies are cheap and threads may share one. It uses all threads itself.
class NeighborIndex {
 public:
  /// Throws InvalidArgument unless the rows are finite and suit the metric. There may be none.
  explicit NeighborIndex(MatrixView rows, Metric metric = Metric::euclidean);

  const Matrix& rows() const;
  Metric metric() const;

  /// Throws InvalidArgument unless k is from 1 to the number of rows, and the queries are as the
  /// rows must be. Throws Interrupted soon after `*stop` becomes true.
  Nearest search(MatrixView queries, Index k, const std::atomic<bool>* stop = nullptr) const;
  /// The same for each of its own rows, which is not its own neighbour.
  Nearest search_others(Index k, const std::atomic<bool>* stop = nullptr) const;

 private:
  class Parts;
  std::shared_ptr<const Parts> parts_;
};

}  // namespace widrow
