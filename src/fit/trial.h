#pragma once

#include <span>
#include <vector>

#include "fit/baselines.h"
#include "widrow/fit/fit.h"

namespace widrow {

/// Some rows, and what a model and the baselines predicted for them, decoded.
struct Trial {
  Rows row_numbers;
  Matrix inputs;   ///< Raw.
  Matrix targets;  ///< Raw.
  Vector weights;
  Matrix model;
  Matrix linear;  ///< Empty if there is no linear model.
  Matrix mean;

  /// Fills in the predictions.
  void predict(const Encoding& encoding, const std::shared_ptr<const Model>& fitted,
               const Baselines& baselines);
};

/// Scores over all the trials' rows together, and their spread among the trials.
std::vector<TargetReport> score_trials(const Encoding& encoding, std::span<const Trial> trials);

/// Error bars for the final model, whose encoding this is, from rows that were held out. If `test`
/// has enough rows, it sets their width. Empty unless every target has some rows.
std::vector<ErrorBars> learn_error_bars(const Encoding& encoding, std::span<const Trial> held_out,
                                        const Trial* test);

}  // namespace widrow
