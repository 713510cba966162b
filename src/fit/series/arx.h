#pragma once

#include "fit/series/taps.h"

namespace widrow {

/// What least squares on one-step errors says of a problem's structure.
struct LinearStructure {
  std::vector<int> dead_times;  ///< For each signal, how many of its latest values do nothing.
  int order = 1;                ///< Of the best linear model, by Schwarz's criterion.
  Delays seasonal;              ///< The longer feedback delays that it gains from.

  /// From up to `most_rows`. The fewer they are, the shorter the dead times that it looks for.
  static LinearStructure identify(const SeriesProblem& problem, std::span<const Stretch> stretches,
                                  Index most_rows);

  /// `feedback` and the seasonal delays; and each signal at `delays` after its dead time.
  Taps taps(const SeriesProblem& problem, const Delays& delays, Delays feedback) const;
};

/// A linear network of the regressors, with the least squared error.
Network fit_linear(const Dataset& regressors);

}  // namespace widrow
