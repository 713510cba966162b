// Sums about a centre, for mixtures. A row of `x` is one column's values for a run of samples, and
// `length` is a multiple of 2 * row_multiple<double>.
#pragma once

#include "kernels/block.h"

namespace widrow::kernels {

/// out[n] = sum_j (scale[j] (x[j][n] - centre[j]))^2
void scaled_squares(Block<const double> x, const double* centre, const double* scale, Index rows,
                    Index length, double* out);

/// out[j][n] = sqrt(weight[n]) (x[j][n] - centre[j]), and out[rows][n] = sqrt(weight[n]).
void weigh_offsets(Block<const double> x, const double* centre, const double* weight, Index rows,
                   Index length, Block<double> out);

/// With d = x[j][n] - centre[j], adds weight[n] d to first[j] and weight[n] d^2 to second[j].
void add_moments(Block<const double> x, const double* centre, const double* weight, Index rows,
                 Index length, double* first, double* second);

}  // namespace widrow::kernels
