#pragma once

#include "fit/series/clock.h"
#include "widrow/core/matrix.h"

namespace widrow {

/// The lengths of a day, a week and a year in steps, of those that `rows` hold three times.
Rows calendar_seasons(const SampleClock& clock, Index rows);

/// The period at which the first column's changes best repeat, if there is a clear one.
Rows repeating_periods(const Matrix& targets);

/// Of the values that are not NaN, at lags from 0 to `most_lag`.
Vector autocorrelation(const Vector& values, Index most_lag);

}  // namespace widrow
