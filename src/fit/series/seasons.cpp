#include "fit/series/seasons.h"

#include <algorithm>
#include <cmath>

#include "fit/study.h"

namespace widrow {

Rows calendar_seasons(const SampleClock& clock, Index rows) {
  constexpr double longest = 2100;  // a week of five-minute steps
  Rows seasons;
  if (!clock.is_date() || clock.step == 0) return seasons;
  for (const double period : {seconds_in_day, 7 * seconds_in_day, seconds_in_year})
    if (const double steps = std::round(period / clock.seconds());
        steps >= 2 && steps <= longest && 3 * steps <= rows)
      seasons.push_back(static_cast<Index>(steps));
  return seasons;
}

Vector autocorrelation(const Vector& values, Index most_lag) {
  const Vector z = standardized(values);
  Vector sums(std::min(most_lag + 1, z.size()));
  for (Index lag = 0; lag < sums.size(); ++lag)
    sums[lag] = z.head(z.size() - lag).dot(z.tail(z.size() - lag));
  return sums.size() > 0 && sums[0] > 0 ? Vector(sums / sums[0]) : sums;
}

Rows repeating_periods(const Matrix& targets) {
  // Differences have no trend, which would hide the peaks.
  const Index rows = std::min<Index>(targets.rows() - 1, 3000);
  const Vector last = targets.col(0).tail(rows + 1);
  const Vector correlations =
      autocorrelation(last.tail(rows) - last.head(rows), std::min<Index>(rows / 3, 400));
  constexpr double clear = 0.3;
  Rows best;
  double highest = std::max(clear, 3 / std::sqrt(rows + 1.0));
  for (Index lag = 2; lag + 1 < correlations.size(); ++lag) {
    if (correlations[lag] <= highest || correlations[lag] < correlations[lag - 1] ||
        correlations[lag] < correlations[lag + 1])
      continue;
    best = {lag};
    highest = 1.15 * correlations[lag];  // a multiple of the period must be clearly better
  }
  return best;
}

}  // namespace widrow
