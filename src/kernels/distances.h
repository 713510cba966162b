// Distances by direct differences, and functions of them. T is float or double.
#pragma once

#include "kernels/block.h"
#include "widrow/kernels/pairing.h"

namespace widrow::kernels {

/// The rows in a panel. A panel holds their first column, then their second, and so on.
template <class T>
inline constexpr Index pair_panel = 2 * row_multiple<T>;

/// out[i][j] = d(a[i], row j of the panels), for i < rows and every row of `count` panels.
template <class T>
void pair_panels(Norm norm, Block<const T> a, Index rows, const T* panels, Index count, Index depth,
                 Block<T> out);

/// Replaces each d, of any number, by profile(scale * d).
template <class T>
void profile_values(Profile profile, T scale, T* values, Index size);

}  // namespace widrow::kernels
