#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "widrow/fit/predictor.h"

namespace widrow {

/// What to seek, and within what. An *output* is a regression target's name, or for a classifier a
/// column of its predictions, such as "grade_probability_good". See declare() for each field.
struct OptimumOptions {
  std::string maximize;
  std::string minimize;
  std::string hit;
  std::vector<std::string> fix;
  std::vector<std::string> bound;
  std::vector<std::string> limit;
  bool extrapolate = false;
  std::optional<double> interval;
  std::int64_t seed = 0;

  void declare(OptionList& list);
};

struct Optimum {
  Table inputs;                    ///< One row, with each input that the model uses.
  Table predictions;               ///< One row, as Predictor::prediction_columns.
  std::optional<double> interval;  ///< The level of its intervals, if it has any.
  std::vector<std::string> notes;  ///< What held the search back.
};

/// The inputs that give the best prediction, among those like the training rows. Throws
/// InvalidArgument for bad options, and if no such inputs meet the constraints.
Optimum find_optimum(const Predictor& predictor, const OptimumOptions& options);

}  // namespace widrow
