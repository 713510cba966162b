#pragma once

#include <span>

#include "widrow/reservoir/train.h"

namespace widrow {

/// A readout's scores on rows that it did not learn from.
struct HeldOut {
  HeldOut() = default;
  /// Room for so many rows, each of weight 0 until it is set.
  HeldOut(Index rows, Index outputs);

  /// Gives `row` the targets and weights of row `place` of `data`.
  void set_targets(Index row, const Dataset& data, Index place);
  /// The weighted sum of squared errors in some rows. Infinite if a score is not finite.
  double squares(Index first, Index count) const;
  /// Their mean over all rows, blended with `one_step`. NaN if there is nothing to score.
  double error() const;
  /// The factor by which chance may well raise the error of so few rows.
  double slack() const;
  /// The ReservoirModel::sharpness with the least log loss.
  double best_sharpness(std::span<const Index> classes) const;

  Matrix scores;
  Matrix targets;  ///< 0 where missing.
  Matrix weights;
  /// If the scores are of free runs: the mean squared error one step ahead, and what it counts.
  double one_step = 1;
  double one_step_share = 0;
};

/// Validation rows [first, end) of part number `part`, and the state in which they begin.
struct ValidationRun {
  Index part = 0;
  Index first = 0;
  Index end = 0;
  Vector state;
};

/// The scores of each of `readouts`, which are weights for `model`. With feedback each run is
/// free, and a readout is given up, with no rows, once it is clearly behind an earlier one.
std::vector<HeldOut> try_readouts(const ReservoirModel& model, std::span<const Matrix> readouts,
                                  std::span<const RecordingPart> parts,
                                  std::span<const ValidationRun> runs);

/// For each penalty, the scores of each part by a pooled readout that learnt from all the others.
/// `rows` has what the readout sees at the end of each part.
std::vector<HeldOut> leave_each_out(const Matrix& rows, std::span<const RecordingPart> parts,
                                    std::span<const double> penalties);

}  // namespace widrow
