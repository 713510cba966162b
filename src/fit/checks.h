// What static and dynamic predictors ask alike of their intervals.
#pragma once

#include "widrow/fit/scores.h"

namespace widrow {

/// Throws InvalidArgument unless a model can give bounds at this level.
void check_interval_request(const Encoding& encoding, bool has_bars, double level);

/// Sets each score's share of the known targets that lie within the bounds.
void set_coverage(std::vector<Score>& scores, const Interval& bounds, const Matrix& targets);

}  // namespace widrow
