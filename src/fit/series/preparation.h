#pragma once

#include "fit/series/model.h"

namespace widrow {

/// A table made ready for a dynamic kind. Those tracks that the draft learns from come first.
struct Preparation {
  Preparation(const Table& table, const SeriesLearner& learner, const FitOptions& options,
              bool has_test_file);

  Encoding encoding;
  SeriesFrame frame;
  std::vector<SeriesTrack> tracks;
  SeriesProblem whole;  ///< A recording for each track.
  /// Of each track, how many rows the draft learns from, and how many of those are for training.
  Rows draft_ends;
  Rows draft_training;
  std::vector<Stretch> held_out;
  bool holds_out_whole = false;
  std::vector<std::string> notes;

  /// The problem without the held-out rows.
  SeriesProblem draft_problem() const;
};

}  // namespace widrow
