// From a table to the rows that a kind with no target learns from.
#pragma once

#include <string>
#include <vector>

#include "widrow/fit/structure.h"

namespace widrow::structure {

using Names = std::vector<std::string>;

struct Roles {
  Names inputs;
  Names labels;
};

/// Throws InvalidArgument for options that only a model of targets can follow.
void refuse_supervised_options(const FitOptions& options);
Roles choose_roles(const Table& table, const FitOptions& options, const Names& labels,
                   Names& notes);

struct Prepared {
  StructureProblem problem;
  Rows kept;         ///< The table's rows that the problem holds.
  Matrix every_row;  ///< The inputs of them all; empty if every one is kept.
  Names notes;
};

/// With `start`, the columns and their scaling are that predictor's.
Prepared prepare(const Table& table, const FitOptions& options, const StructureFitter& fitter,
                 const Predictor* start);

/// The table's columns that can label a predictor's rows: those that did in its fit, and other
/// text.
std::vector<Column> find_labels(const Predictor& predictor, const Table& table);

/// Calls use(first, count) for each block of so many rows, on all threads.
void for_each_block(Index rows, const std::function<void(Index, Index)>& use);

}  // namespace widrow::structure
