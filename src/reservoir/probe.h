#pragma once

#include <cmath>
#include <numbers>

#include "widrow/core/matrix.h"

namespace widrow {

inline constexpr const char* probe_caption =
    "Every input rests at its mean for 10 rows, swings twice by 1.5 standard deviations, and rests "
    "again from row 50.";

/// The inputs that a reservoir's figure shows the response to. A model keeps no training rows.
inline Matrix probe_inputs(Index inputs) {
  Matrix values = Matrix::Zero(80, inputs);
  for (Index row = 10; row < 50; ++row)
    values.row(row).setConstant(1.5 * std::sin(std::numbers::pi * (row - 10) / 10));
  return values;
}

}  // namespace widrow
