#pragma once

#include "reservoir/cursor.h"
#include "reservoir/held_out.h"
#include "reservoir/sums.h"

namespace widrow {

/// Drives a reservoir with recordings, feeding back their targets, and remembers where it stopped
/// in each.
class TrainingStream {
 public:
  /// `model` must outlive it, and needs no weights.
  TrainingStream(const ReservoirModel& model, const ReadoutOptions& options);

  /// Adds to `sums` each part's rows, up to the row that `limit` names, that it has not yet added.
  void feed(std::span<const RecordingPart> parts, Index RecordingPart::* limit, ReadoutSums& sums,
            const RowCounter& count);
  /// A few thousand validation rows at most. The parts must have been fed up to their splits.
  std::vector<ValidationRun> validation_runs(std::span<const RecordingPart> parts) const;
  /// What a pooled readout sees at the end of each part.
  Matrix pooled_rows(std::span<const RecordingPart> parts, const RowCounter& count) const;

  /// The state in which the last part was left.
  const Vector& last_state() const { return places_.back().state; }
  void restart() {
    places_.clear();
    pooled_ = 0;
  }

 private:
  struct Place {
    Index row = 0;
    Index first_counted = 0;
    /// Whether the row before had every target that is fed back. If not, this row's may have been
    /// used to fill the gap.
    bool was_forced = true;
    Vector state;
  };

  Place start_of(const RecordingPart& part) const;
  const double* noise_at(Index part, Index row) const;
  void feed_pooled(std::span<const RecordingPart> parts, ReadoutSums& sums,
                   const RowCounter& count);

  const ReservoirModel& model_;
  ReadoutOptions options_;
  std::vector<Place> places_;
  Index pooled_ = 0;  ///< How many whole parts a pooled readout has been given.
  /// Each row's noise is a run of these from a random start, which costs one draw a row.
  Vector noise_;
};

}  // namespace widrow
