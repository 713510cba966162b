#pragma once

#include <string>
#include <vector>

#include "widrow/core/figure.h"
#include "widrow/fit/assessment.h"

namespace widrow::report {

// What a page says in words and tables. All of it is plain text.

struct Finding {
  std::string headline;
  std::string detail;
  bool is_warning = false;
};

/// How good the model is, against which baselines, on which rows.
std::vector<Finding> verdict(const Assessment& assessment);

/// The first row names the columns.
using Grid = std::vector<std::vector<std::string>>;

/// `quadratic` may be empty.
Grid error_table(const std::vector<TargetReport>& scores, const std::vector<Score>& quadratic);
/// What became of each column.
Grid column_table(const Encoding& encoding);

FigureNames feature_names(const Encoding& encoding);
/// How raw values become the model's, which its weights are no use without.
Listing scaling_listing(const Encoding& encoding);

}  // namespace widrow::report
