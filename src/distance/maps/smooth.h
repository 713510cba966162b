#pragma once

#include "widrow/distance/som.h"

namespace widrow::maps {

/// Row i of the result is the sum over units j of h(i, j) values[j], for the Gaussian h.
Matrix smooth_over_grid(const MapGrid& grid, const Matrix& values, double radius);

}  // namespace widrow::maps
