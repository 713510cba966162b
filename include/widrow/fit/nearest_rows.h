#pragma once

#include <optional>
#include <string>
#include <vector>

#include "widrow/core/options.h"
#include "widrow/data/table.h"
#include "widrow/distance/neighbors.h"

namespace widrow {

/// See declare() for each field's meaning.
struct NearestRowsOptions {
  std::optional<Index> k;
  std::optional<Metric> metric;
  std::vector<std::string> inputs;
  std::vector<std::string> labels;
  bool standardize = false;

  void declare(OptionList& list);
};

/// The nearest rows of `data` to each row of `queries`, or if that is null, to each of its own.
/// The result has a row for each pair, with the columns query, query_LABEL for each label, rank,
/// row, each label, and distance. Rows count from 1. Its notes say what was decided.
Table nearest_rows(const Table& data, const Table* queries, const NearestRowsOptions& options = {});

}  // namespace widrow
