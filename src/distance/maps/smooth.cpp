// A Gaussian of the distance is a product of one for each axis, so the sum over units is a short
// one along each axis in turn, and no table of all pairs of units is needed. Hexagonal rows are
// shifted, so the sums run over a finer lattice that has every coordinate, of which the units fill
// a part.
#include "distance/maps/smooth.h"

#include <algorithm>
#include <cmath>

#include "network/rules/steps.h"
#include "optimize/dense/product.h"

namespace widrow::maps {
namespace {

/// The distinct coordinates on an axis. Adds each unit's place among them, times `stride`, to
/// `cells`.
std::vector<double> lattice_lines(const MapGrid& grid, Index axis, Index stride, Rows& cells) {
  constexpr double rounding = 1e-6;
  const auto coordinates = grid.positions().col(axis);
  std::vector<double> lines(coordinates.begin(), coordinates.end());
  std::ranges::sort(lines);
  lines.erase(
      std::ranges::unique(lines, [](double a, double b) { return b - a < rounding; }).begin(),
      lines.end());
  for (Index unit = 0; unit < grid.units(); ++unit)
    cells[unit] +=
        stride * (std::ranges::lower_bound(lines, coordinates[unit] - rounding) - lines.begin());
  return lines;
}

}  // namespace

Matrix smooth_over_grid(const MapGrid& grid, const Matrix& values, double radius) {
  Rows cells(grid.units());
  std::vector<Matrix> kernels;
  Index cell_count = 1;
  for (Index axis = 0; axis < grid.positions().cols(); ++axis) {
    const std::vector<double> lines = lattice_lines(grid, axis, cell_count, cells);
    Matrix& kernel = kernels.emplace_back(lines.size(), lines.size());
    for (Index i = 0; i < kernel.rows(); ++i)
      for (Index j = 0; j <= i; ++j)
        kernel(i, j) = kernel(j, i) = rules::closeness(
            Neighborhood::gaussian, grid.separation(axis, lines[i], lines[j]), radius);
    cell_count *= kernel.rows();
  }

  Matrix lattice = Matrix::Zero(cell_count, values.cols());
  lattice(cells, Eigen::all) = values;
  Index inner = values.cols();
  for (const Matrix& kernel : kernels) {
    const Index slab = kernel.rows() * inner;
    for (Index first = 0; first < lattice.size(); first += slab) {
      Eigen::Map<Matrix> part(lattice.data() + first, kernel.rows(), inner);
      part = times(kernel, part);
    }
    inner = slab;
  }
  return lattice(cells, Eigen::all);
}

}  // namespace widrow::maps
