// The parts of a C file for a model that steps through time. Their text has $, @ and REAL.
#pragma once

#include "export/c_body.h"

namespace widrow::exporting {

std::string c_state_declarations(const Subject& subject);
std::string c_step_declaration(const Subject& subject);
/// What a step must compute: its outputs but the range check, and each state's next value.
std::vector<Value> c_step_results(const Program& stepping);
/// `body` computes those, and `check` the range check.
std::string c_stepping_functions(const Subject& subject, CBody& body, CBody& check,
                                 CPreamble& preamble);

}  // namespace widrow::exporting
