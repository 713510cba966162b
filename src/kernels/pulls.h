#pragma once

#include "kernels/products.h"
#include "widrow/kernels/pairing.h"

namespace widrow::kernels {

/// Adds to `pulls` the gradient, by one column z of some rows, of the sum of w[i][k] times the
/// distance between rows i and first + k. `w` is a panel: row-major, panel_width wide and
/// first + panel_width tall. z and pulls are as long as it is tall.
void add_pulls(Norm norm, const double* w, Index first, const double* z, double* pulls);

}  // namespace widrow::kernels
