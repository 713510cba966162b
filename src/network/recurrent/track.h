#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "kernels/block.h"
#include "widrow/network/sequence.h"

namespace widrow::recurrent {

inline kernels::Block<const double> rows_of(const MatrixView& matrix) {
  return {matrix.size() == 0 ? nullptr : matrix.data(), matrix.outerStride()};
}

/// A sequence, or some rows of a table, in someone else's memory.
struct Track {
  Index steps = 0;
  kernels::Block<const double> inputs{};
  const State* start = nullptr;
  kernels::Block<const double> measured{};
  Index measured_steps = 0;

  /// For a label, these have a stride of 0.
  kernels::Block<const double> targets{};
  kernels::Block<const double> weights{};
  Index weight_step = 0;  ///< From one output's weight to the next's.
  Index first_scored = 0;
  bool is_pooled = false;

  /// Zero for a missing target.
  double weight(Index step, Index output) const {
    if (std::isnan(targets[step][output])) return 0;
    return weights.data ? weights[step][output * weight_step] : 1;
  }
};

inline Track track_of(const MatrixView& inputs, const State* start, const MatrixView& measured) {
  return {inputs.rows(), rows_of(inputs), start, rows_of(measured),
          measured.size() == 0 ? 0 : measured.rows()};
}

using Group = std::span<const Track* const>;

/// Tracks dealt into *shares* of about equal work, which threads take whole. Their number depends
/// on the problem alone, so sums over them in order do not depend on the threads.
class Shares {
 public:
  /// The tracks lie in one array. A share is to have `least_tracks` if there are enough, and clears
  /// and adds up `sums` totals.
  Shares(std::vector<const Track*> tracks, Index least_tracks, Index sums);

  Index count() const { return std::ssize(shares_); }
  Index steps() const { return steps_; }

  /// Calls visit(group) for runs of tracks of about one length, which are to run side by side.
  /// bytes(steps) is what a track takes meanwhile.
  template <class Bytes, class Visit>
  void for_each_group(Index share, const Bytes& bytes, const Visit& visit) const {
    constexpr double group_bytes = 32 << 20;
    for (Group rest = shares_[share]; !rest.empty();) {
      const Index steps = rest[0]->steps;
      const Index most =
          std::clamp<Index>(group_bytes / bytes(steps), 1, std::max<Index>(16, 128 / steps));
      const Index size = divide_up(std::ssize(rest), divide_up(std::ssize(rest), most));
      visit(rest.first(size));
      rest = rest.subspan(size);
    }
  }

 private:
  std::vector<std::vector<const Track*>> shares_;
  Index steps_ = 0;
};

}  // namespace widrow::recurrent
