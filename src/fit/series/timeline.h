#pragma once

#include <string>
#include <vector>

#include "fit/series/clock.h"
#include "widrow/core/matrix.h"

namespace widrow {

/// A run of evenly spaced samples: a sequence, or the part of one between long gaps.
struct SeriesTrack {
  Index sequence = 0;
  Rows rows;                  ///< Each sample's row in the table, or -1 if the table lacks it.
  std::vector<double> times;  ///< Empty if there is no clock.

  Index size() const { return std::ssize(rows); }
  /// Its rows of a matrix that has the table's. Absent ones are NaN.
  Matrix gather(const Matrix& table_rows) const;
  SeriesTrack part(Index first, Index end) const;
};

/// The rows that have each value of the column, in order of first appearance. With no column, all.
std::vector<Rows> sequences_of(const Table& table, const Column* column);

/// Puts each sequence in order of `time`, which may be null. Up to `most_absent` samples in a row
/// are left blank; after a longer gap another track begins. `notes` is told of both.
std::vector<SeriesTrack> arrange_tracks(const std::vector<Rows>& sequences, const Column* time,
                                        const SampleClock& clock, Index most_absent,
                                        std::vector<std::string>& notes);

}  // namespace widrow
