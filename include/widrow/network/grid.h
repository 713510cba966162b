// Where a map's units lie, how far apart they are, and where their weights start.
#pragma once

#include <array>
#include <vector>

#include "widrow/core/matrix.h"

namespace widrow {

enum class Topology { hexagonal, rectangular };
constexpr auto names(Topology /*tag*/) { return std::array{"hexagonal", "rectangular"}; }

/// A row for each unit and a column for each of `sizes`, the first of which varies fastest.
/// Neighbours are 1 apart. In a hexagonal grid odd rows are shifted by 0.5, and further dimensions
/// are close-packed.
Matrix grid_positions(const std::vector<Index>& sizes, Topology topology);
/// The lengths after which that grid would repeat, if its edges were joined.
Vector grid_periods(const std::vector<Index>& sizes, Topology topology);

enum class GridDistance {
  euclidean,
  link,  ///< The fewest hops between units that are at most 1 apart; the count of units if none.
  manhattan,
  box,  ///< The greatest difference in any dimension.
};
constexpr auto names(GridDistance /*tag*/) {
  return std::array{"euclidean", "link", "manhattan", "box"};
}

/// Between each pair of rows of `positions`. With `periods`, the shorter way round a torus.
Matrix unit_distances(MatrixView positions, GridDistance distance = GridDistance::euclidean,
                      const Vector& periods = {});

struct PrincipalAxes {
  Vector mean;
  Matrix directions;  ///< A row each, of length 1, widest first; zeros where there are no more.
  Vector deviations;  ///< Along each.
};

/// The leading principal components of up to a few thousand of the rows, evenly spaced. A NaN
/// counts as its column's mean. `weights` is empty, or has one for each row.
PrincipalAxes principal_axes(MatrixView x, Index count, const Vector& weights = {});

/// Weights for units at `positions`, spread evenly over the leading principal components. The
/// grid's longest side lies along the first.
Matrix principal_start(const PrincipalAxes& axes, MatrixView positions);
inline Matrix principal_start(MatrixView x, MatrixView positions) {
  return principal_start(principal_axes(x, positions.cols()), positions);
}

}  // namespace widrow
