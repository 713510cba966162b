// The fixed routines of a C export. Their text has $ for the export's prefix and REAL for its type.
#pragma once

#include "export/subject.h"

namespace widrow::exporting {

/// Whether a step is a call of one of these routines.
bool is_c_call(const Program::Step& step);

/// The routine's name, which takes (operand, result, size), or for an affine step (table, operand,
/// its size, result, size).
std::string c_routine_name(const Program::Step& step);

/// The text of each routine that the step needs, after those that it calls.
std::vector<std::string> c_routines(const Program::Step& step, bool float32);

/// An affine step's biases and weights, in the order in which its routine reads them.
std::vector<double> c_weight_table(const Program::Step& step);

}  // namespace widrow::exporting
