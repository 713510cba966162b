#pragma once

#include <vector>

#include "widrow/core/json.h"
#include "widrow/core/matrix.h"

namespace widrow {

/// One target's predictions for rows that the model had not seen, in encoded units. A row that was
/// held out more than once appears as often.
struct HeldOutErrors {
  Matrix features;
  Vector predictions;
  Vector errors;
  Rows folds;           ///< Rows that err together, such as those of one group, share one of these.
  Index rows = 0;       ///< How many different rows there are.
  double evidence = 0;  ///< How many independent rows they are worth.
};

/// How far one regression target is likely to lie from its prediction, in encoded units.
///
/// A small model gives each row a *spread*, which follows the local noise. The errors of held-out
/// rows, divided by their spreads, then say how many spreads reach a given share of rows
/// (normalised conformal prediction; Papadopoulos et al. 2008).
struct ErrorBars {
  /// Adds height * tanh(slope * (v - center)) to the logarithm of the spread, where v is one of the
  /// model's inputs, or its prediction if `feature` is -1.
  struct Step {
    Index feature;
    double center;
    double slope;
    double height;
  };
  std::vector<Step> steps;
  Vector scores;   ///< Evenly spaced order statistics of |error| / spread, rising to the largest.
  Index rows = 0;  ///< How many independent rows those are worth.

  /// `even` bars have no steps.
  static ErrorBars learn(const HeldOutErrors& seen, bool even = false);
  /// Keeps the spreads, and takes the scores from other rows.
  void calibrate(const HeldOutErrors& seen);

  Vector spreads(MatrixView features, const Vector& predictions) const;
  /// How many spreads on each side of the prediction hold `level` of new rows.
  double reach(double level) const;

  Json to_json() const;
  static ErrorBars from_json(const Json& tree, Index feature_count);
};

}  // namespace widrow
