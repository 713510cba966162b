#pragma once

#include <span>
#include <string>

#include "fit/series/model.h"

namespace widrow {

/// Holds out the rows that are newest to a model: later ones, or those of other sequences.
class Divider {
 public:
  /// `groups` and `strata` are empty, or have a number for each track. The tracks of one group
  /// stay together; with no groups, those of one sequence do if there are enough.
  Divider(std::span<const SeriesTrack> tracks, const Matrix& targets, const SeriesFrame& frame,
          const FitOptions& options, Rows groups, Rows strata);

  /// Of the first `ends` rows of each track, how many to learn from, so that `fraction` of those
  /// with a target are left.
  Rows cut(const Rows& ends, double fraction, std::uint64_t seed) const;

  bool holds_out_whole() const { return rule_ == Rule::whole; }

 private:
  enum class Rule { whole, by_date, by_position };

  Rows cut_whole(Rows ends, double fraction, std::uint64_t seed) const;
  /// It rises along a track.
  double key(Index track, Index row) const;

  std::span<const SeriesTrack> tracks_;
  const Matrix& targets_;  ///< The table's.
  Rule rule_ = Rule::by_position;
  Splitter splitter_;  ///< Its rows are tracks.
  Rows offsets_;       ///< How many rows of its sequence come before each track.
  Rows lengths_;       ///< Of each sequence.
};

}  // namespace widrow
