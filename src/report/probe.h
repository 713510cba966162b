#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "widrow/fit/predictor.h"

namespace widrow::report {

/// Predictions for rows whose inputs have been changed. Curves and surfaces are partial dependence
/// (Friedman 2001): the mean over some real rows, with one or two inputs set to each value in turn.
class Probe {
 public:
  static constexpr Index grid_steps = 41;
  static constexpr Index most_categories = 12;

  /// `inputs` are raw, and in a random order. Both arguments must outlive it.
  Probe(const Predictor& predictor, const Matrix& inputs)
      : predictor_(predictor), inputs_(inputs) {}

  const Encoding& encoding() const { return predictor_.encoding(); }

  /// For each input and target, how far the prediction moves when a row takes that input from
  /// another row: the root mean square, or for classes the probability that changes hands.
  Matrix sensitivities() const;

  /// An input's known values, rising.
  std::vector<double> values_of(Index input) const;

  /// The commonest categories; or even steps over all but the most extreme values. Empty if the
  /// input does not vary.
  std::vector<double> grid_of(Index input) const;

  /// The mean outputs at each point of the input's grid.
  const Matrix& curve(Index input);

  /// The same for each point of `across`, for each of `up` in turn.
  const Matrix& surface(Index across, Index up);

  Matrix first_rows(Index most) const { return inputs_.topRows(std::min(most, inputs_.rows())); }

 private:
  Matrix sweep(Matrix rows, Index input) const;

  const Predictor& predictor_;
  const Matrix& inputs_;
  std::map<Index, Matrix> curves_;
  std::map<std::pair<Index, Index>, Matrix> surfaces_;
};

}  // namespace widrow::report
