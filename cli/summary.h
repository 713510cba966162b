#pragma once

#include <string>

#include "widrow/fit/predictor.h"

namespace widrow::cli {

/// For people: the model, and what its record says of its training and its scores.
std::string fit_summary(const Predictor& predictor);

/// A table of a list of Score::to_json(), with each one's spread, baselines and coverage if it has
/// them.
std::string score_table(const Json& targets);

}  // namespace widrow::cli
