// Marching squares. A border of low values around the grid closes every outline.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "report/svg/draw.h"

namespace widrow::report {

std::vector<std::vector<Point>> outlines(std::span<const double> values, Index columns,
                                         double level) {
  using Node = std::pair<Index, Index>;    // column and row
  using Crossing = std::pair<Node, Node>;  // a side of a square, from within the region to outside
  const Index rows = std::ssize(values) / columns;
  const auto value_at = [&](Node node) {
    const auto [column, row] = node;
    return column < 0 || column >= columns || row < 0 || row >= rows
               ? missing
               : values[row * columns + column];
  };
  const auto is_within = [&](Node node) { return value_at(node) >= level; };

  // Going round a square, the outline runs from each side that leaves the region to the next side
  // that enters it. That side leaves the region in the neighbouring square.
  std::map<Crossing, Crossing> next;
  for (Index row = -1; row < rows; ++row)
    for (Index column = -1; column < columns; ++column) {
      const std::array<Node, 4> corners{
          {{column, row}, {column + 1, row}, {column + 1, row + 1}, {column, row + 1}}};
      for (int i = 0; i < 4; ++i) {
        if (!is_within(corners[i]) || is_within(corners[(i + 1) % 4])) continue;
        int j = i + 1;
        while (!is_within(corners[(j + 1) % 4])) ++j;
        next[{corners[i], corners[(i + 1) % 4]}] = {corners[(j + 1) % 4], corners[j % 4]};
      }
    }

  std::vector<std::vector<Point>> loops;
  while (!next.empty()) {
    std::vector<Point>& loop = loops.emplace_back();
    for (auto step = next.extract(next.begin()); step; step = next.extract(step.mapped())) {
      const auto [in, out] = step.key();
      const double share = (value_at(in) - level) / (value_at(in) - value_at(out));
      const double t = std::isfinite(share) ? share : 0;
      loop.push_back(
          {in.first + t * (out.first - in.first), in.second + t * (out.second - in.second)});
    }
  }
  return loops;
}

}  // namespace widrow::report
