#include "widrow/distance/som.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "distance/maps/online.h"
#include "widrow/core/error.h"
#include "widrow/distance/nearest.h"

namespace widrow {
namespace {

constexpr double grid_rounding = 1e-9;

/// The sizes with the fastest first, as grid_positions takes them.
std::vector<Index> checked_sides(const std::vector<Index>& shape, Topology topology,
                                 bool toroidal) {
  const std::string shown = fmt::format("{}", fmt::join(shape, ","));
  double units = 1;
  for (const Index side : shape) units *= std::max<Index>(side, 0);
  if (shape.empty() || shape.size() > 3 || units < 1)
    throw InvalidArgument(fmt::format(
        "the map's shape is '{}', but must be one to three sizes of 1 or more, such as 20,30",
        shown));
  if (units > MapGrid::most_units || std::ranges::max(shape) > MapGrid::longest_side)
    throw InvalidArgument(
        fmt::format("a map of shape {} is too large; it may have {} units, and {} along a side",
                    shown, MapGrid::most_units, MapGrid::longest_side));
  if (toroidal && topology == Topology::hexagonal &&
      std::any_of(shape.begin(), shape.end() - 1, [](Index side) { return side > 1 && side % 2; }))
    throw InvalidArgument(fmt::format(
        "a hexagonal torus of shape {} would not join up; make each size but the last even",
        shown));
  return {shape.rbegin(), shape.rend()};
}

}  // namespace

MapGrid::MapGrid(std::vector<Index> shape, Topology topology, bool toroidal)
    : shape_(std::move(shape)), topology_(topology), toroidal_(toroidal) {
  const std::vector<Index> sides = checked_sides(shape_, topology, toroidal);
  positions_ = grid_positions(sides, topology);
  periods_ = grid_periods(sides, topology);
}

double MapGrid::separation(Index axis, double a, double b) const {
  const double direct = std::abs(a - b);
  return toroidal_ ? std::min(direct, std::abs(periods_[axis] - direct)) : direct;
}

double MapGrid::distance(Index unit, Index other) const {
  double squared = 0;
  for (Index axis = 0; axis < positions_.cols(); ++axis) {
    const double step = separation(axis, positions_(unit, axis), positions_(other, axis));
    squared += step * step;
  }
  return std::sqrt(squared);
}

Rows MapGrid::neighbors(Index unit) const {
  // Those whose place on each axis is within one of this unit's are the only candidates.
  Rows near{0};
  Index stride = units();
  for (const Index side : shape_) {
    stride /= side;
    Rows wider;
    for (const Index start : near)
      for (const Index step : {-1, 0, 1})
        wider.push_back(start + (unit / stride + step + side) % side * stride);
    near = std::move(wider);
  }
  std::ranges::sort(near);
  near.erase(std::ranges::unique(near).begin(), near.end());
  std::erase_if(near, [&](Index other) {
    return other == unit || distance(unit, other) > 1 + grid_rounding;
  });
  return near;
}

bool MapGrid::touch(Index unit, Index other) const {
  const double reach = topology_ == Topology::hexagonal ? 1 : std::sqrt(shape_.size());
  return distance(unit, other) <= reach + grid_rounding;
}

Rows Som::winners(MatrixView x) const {
  const Nearest nearest = nearest_units(x, weights);
  Rows units(x.rows());
  for (Index row = 0; row < x.rows(); ++row)
    units[row] = x.row(row).array().isNaN().all() ? -1 : nearest.indices(row, 0);
  return units;
}

Matrix Som::fill_missing(MatrixView x) const {
  Matrix filled = x;
  for (Index row = 0; const Index unit : winners(x)) {
    if (unit >= 0)
      filled.row(row) = x.row(row).array().isNaN().select(weights.row(unit), x.row(row));
    ++row;
  }
  return filled;
}

Vector Som::u_matrix() const {
  Vector heights = Vector::Zero(grid.units());
  for (Index unit = 0; unit < grid.units(); ++unit)
    for (const Rows near = grid.neighbors(unit); const Index other : near)
      heights[unit] += (weights.row(unit) - weights.row(other)).norm() / near.size();
  return heights;
}

Som::Errors Som::errors(MatrixView x, const Vector& row_weights) const {
  if (row_weights.size() > 0) maps::check_training_rows("a map", x, row_weights, true);
  const Nearest nearest = nearest_units(x, weights, std::min<Index>(2, grid.units()));
  double total = 0;
  double distances = 0;
  double tears = 0;
  for (Index row = 0; row < x.rows(); ++row) {
    if (nearest.distances(row, 0) == 0 && x.row(row).array().isNaN().all()) continue;
    const double weight = maps::weight_of(row_weights, row);
    total += weight;
    distances += weight * std::sqrt(nearest.distances(row, 0));
    if (grid.units() > 1 && !grid.touch(nearest.indices(row, 0), nearest.indices(row, 1)))
      tears += weight;
  }
  return total > 0 ? Errors{distances / total, tears / total} : Errors{};
}

}  // namespace widrow
