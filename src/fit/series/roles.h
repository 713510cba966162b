#pragma once

#include <string>
#include <vector>

#include "widrow/fit/fit.h"
#include "widrow/fit/series_learner.h"

namespace widrow {

/// What each of a table's columns is to a dynamic model.
struct SeriesRoles {
  SeriesRoles(const Table& table, const FitOptions& options, const SeriesOptions& series,
              std::vector<std::string>& notes);

  const Column* sequence = nullptr;
  const Column* time = nullptr;
  std::vector<Rows> sequences;
  bool per_sequence = false;
  FitOptions columns;  ///< The options, with the targets and the measured inputs spelt out.
};

}  // namespace widrow
