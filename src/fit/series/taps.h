#pragma once

#include <span>
#include <vector>

#include "widrow/fit/series_learner.h"
#include "widrow/network/dynamic.h"

namespace widrow {

/// first, ..., last.
Delays delay_range(int first, int last);

/// The past values that a model reads. As *regressors* they stand line by line and then the
/// feedback, each with a block of columns for each delay.
struct Taps {
  /// Neighbouring inputs that share their delays.
  struct Line {
    Index columns = 0;
    Delays delays;
    bool operator==(const Line&) const = default;
  };

  /// With each signal's delays. The problem's other inputs are read undelayed.
  Taps(const SeriesProblem& problem, const std::vector<Delays>& signals, Delays fed_back);

  std::vector<Line> inputs;
  Delays feedback;
  Index outputs = 0;

  bool operator==(const Taps&) const = default;
  Index count() const;
  int longest() const;

  /// The regressors and targets of up to `most_rows` of the stretches' rows, evenly spaced. A
  /// missing target is held where it is fed back.
  Dataset regressors(const SeriesProblem& problem, std::span<const Stretch> stretches,
                     Index most_rows) const;
  /// The closed loop that computes what `plain` does from the regressors. It has the same weights
  /// in the same order.
  Network close(const Network& plain) const;
};

/// Each NaN replaced by the value above it, or by 0 at the top.
Matrix held_where_missing(Matrix values);

}  // namespace widrow
