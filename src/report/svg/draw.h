#pragma once

#include <span>
#include <vector>

#include "report/svg/canvas.h"
#include "widrow/core/figure.h"

namespace widrow::report {

Drawing draw(const Plot& plot);
Drawing draw(const Map& map);
Drawing draw(const Diagram& diagram);
/// Throws InvalidArgument for a Listing.
Drawing draw(const Figure& figure);

/// The drawing as an <svg> element on white, which is also a whole file.
std::string svg_element(const Drawing& drawing, const std::string& title);

/// The closed outlines of the region where a grid's values, row by row, are at least `level`. In
/// their points, x is the column and y the row.
std::vector<std::vector<Point>> outlines(std::span<const double> values, Index columns,
                                         double level);

}  // namespace widrow::report
