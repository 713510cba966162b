#pragma once

#include <string>
#include <vector>

#include "widrow/core/figure.h"
#include "widrow/fit/assessment.h"

namespace widrow::report {

/// Targets beyond these have scores, but no verdict or figures.
inline constexpr Index most_targets_shown = 8;
/// As many as have colours of their own.
inline constexpr Index most_classes_named = 6;

/// One target's scored rows, where it is known.
struct Outcomes {
  Outcomes(const Encoding& encoding, const Assessment& assessment, Index target);

  const Variable& variable;
  std::vector<double> rows;  ///< Numbered from 1.
  Vector actual;             ///< Raw.
  Matrix outputs;            ///< Its prediction, or the probability of each of its classes.
  Index distinct_rows = 0;
  std::string which;  ///< The rows in words: "the 344 held-out rows".
};

/// The place of a target's first output among them all.
Index first_output(const Encoding& encoding, Index target);
/// Has the variable's name after `lead`, and the scale that suits it.
Axis axis_for(const Variable& variable, const std::string& lead = "");
std::vector<double> to_list(const Vector& values);

std::vector<Figure> regression_figures(const Outcomes& outcomes);
Figure coverage_figure(const Outcomes& outcomes, const Coverage& coverage, bool from_fit);
std::vector<Figure> class_figures(const Outcomes& outcomes);
Figure training_figure(const FitReport& fit);

/// For each target that is shown: which inputs matter, their response curves, and contours.
std::vector<std::vector<Figure>> response_figures(const Predictor& predictor, const Matrix& inputs);

/// The share of positives against the share of negatives that score above each threshold.
struct Roc {
  std::vector<double> false_rate;
  std::vector<double> true_rate;
  double area = missing;  ///< Missing unless there are rows of both kinds.
};
Roc roc_of(const Vector& scores, const Vector& actual, Index positive);

}  // namespace widrow::report
