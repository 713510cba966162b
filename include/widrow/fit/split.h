#pragma once

#include <cstdint>
#include <vector>

#include "widrow/core/index.h"

namespace widrow {

/// Rows to learn from, and rows held out. Both are in rising order.
struct Split {
  Rows training;
  Rows held_out;
};

/// Divides rows so that the held-out ones are as new to a model as the user's will be.
class Splitter {
 public:
  Splitter() = default;
  /// Rows with one number in `units` stay together. If `by_time`, the numbers rise with time, and
  /// the latest units are held out; otherwise they are drawn at random, in proportion from each of
  /// the `strata`, which may be empty.
  Splitter(Rows units, Rows strata, bool by_time);

  bool by_time() const { return by_time_; }
  Index rows() const { return std::ssize(units_); }
  /// Each row's unit, numbered from 0 without gaps.
  const Rows& units() const { return units_; }
  Index unit_count() const { return unit_count_; }

  /// The same rule for some of the rows, which are numbered afresh.
  Splitter subset(const Rows& rows) const;

  /// Holds out about `fraction` of the rows: at least one unit, and never all. Needs two units.
  Split hold_out(double fraction, std::uint64_t seed) const;

  /// Up to `count` splits that each hold out a different `fraction` of the rows. By time, each
  /// learns only from the rows before those it holds out.
  std::vector<Split> folds(int count, double fraction, std::uint64_t seed) const;

 private:
  Rows units_;
  Rows strata_;
  Index unit_count_ = 0;
  bool by_time_ = false;
};

}  // namespace widrow
