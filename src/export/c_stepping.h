// The parts of a C file for a model that steps through time. Their text has $, @ and REAL.
#pragma once

#include "export/c_body.h"

namespace widrow::exporting {

std::string c_state_declarations(const Subject& subject);
std::string c_step_declaration(const Subject& subject);
/// `body` computes y and the next state.
std::string c_stepping_functions(const Subject& subject, CBody& body, CPreamble& preamble);
/// It follows $_row_in_range, which takes a whole row of the program.
std::string c_stepping_range_check(const Subject& subject);

}  // namespace widrow::exporting
