#pragma once

#include "widrow/core/matrix.h"
#include "widrow/core/random.h"
#include "widrow/distance/pairwise.h"

namespace widrow {

/// Greedy k-means++ (Arthur and Vassilvitskii 2007): for each centre, 2 + ln k rows are drawn in
/// proportion to weight times squared distance from the centres so far, and the one that lowers
/// the inertia most is kept. It ends early once every row of positive weight is a centre.
/// `packed` holds the rows of `x`.
Matrix draw_centres(MatrixView x, const PackedRows<double>& packed, const Vector& weights,
                    Index count, Random random);

}  // namespace widrow
