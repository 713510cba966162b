// Finding the parts of a problem in a table.
#pragma once

#include <optional>
#include <vector>

#include "widrow/core/matrix.h"
#include "widrow/data/table.h"

namespace widrow {

using ColumnList = std::vector<const Column*>;

/// The first column whose name has one of these words, given as a regular expression; or null.
const Column* column_like(const ColumnList& columns, const char* words);

/// Whether it holds a different whole number in each row.
bool names_rows(const Column& column);
/// Whether it runs 0, 1, 2, ... or 1, 2, 3, ..., over three rows or more.
bool counts_rows(const Column& column);

/// The columns of numbers as a square matrix with a zero diagonal, if they make one. Row numbers in
/// front are left out, a blank diagonal is zero, and a blank cell takes its mirror image's value.
std::optional<Matrix> square_matrix(const Table& table);

/// The cells of the text column that tells most rows apart, if there is one.
std::vector<std::string> row_names(const Table& table);

}  // namespace widrow
