// Between users' two-valued patterns and units of -1 and 1.
#pragma once

#include "widrow/core/figure.h"
#include "widrow/core/json.h"
#include "widrow/core/matrix.h"

namespace widrow {

/// The value that stands for "off": 0 if the patterns hold one, and otherwise -1.
double off_value(MatrixView patterns);
double off_from_json(const Json& tree);

/// -1 and 1, and with `partial` 0 where a unit is not known. Throws InvalidArgument for any other
/// value, and unless there are `units` columns.
Matrix to_spins(MatrixView patterns, double off, Index units, bool partial);

inline Matrix from_spins(MatrixView spins, double off) {
  return (spins.array() > 0).select(1.0, Matrix::Constant(spins.rows(), spins.cols(), off));
}

/// Throws InvalidArgument if square weights among so many units would not fit in memory.
void check_unit_count(Index units);

/// Reads a square matrix that is finite and symmetric, with a zero diagonal.
Matrix symmetric_from_json(const Json& leaf);

}  // namespace widrow
