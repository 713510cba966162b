#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "widrow/fit/learner.h"

namespace widrow {

/// The terms that a quadratic response surface has beyond a linear model's: pairs of features to
/// multiply. If all products are too many, it has the squares alone.
struct QuadraticTerms {
  std::vector<std::pair<Index, Index>> pairs;
  bool interactions = true;

  /// Nothing if even the squares are too many.
  static std::optional<QuadraticTerms> of(const Encoding& encoding);
};

/// Fits a linear or softmax regression to a problem's features and the terms, as the linear
/// baseline is fitted, and gives its decoded outputs for `raw` inputs.
Matrix predict_quadratic(const QuadraticTerms& terms, Problem problem, const Job& job,
                         MatrixView raw);

}  // namespace widrow
