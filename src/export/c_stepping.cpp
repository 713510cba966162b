#include "export/c_stepping.h"

#include <fmt/format.h>

namespace widrow::exporting {
namespace {

constexpr const char* state_declarations = R"(
/* All that the model remembers between steps. It may be copied, to try several futures. */
typedef struct {{
  REAL memory[{}];{}
}} $_state;

/* Makes the state that comes before the first step. */
void $_reset($_state *state);
)";

constexpr const char* measured_comment =
    R"(/* `measured` is 0, or this step's true outputs. They bear only on later steps; without one, or if it
 * is NAN, the model goes on from its own prediction. */
)";

constexpr const char* stepping_functions = R"(
static void $_advance(const REAL *x, REAL *y, $_state *next) {{
{body}}}

void $_reset($_state *state) {{
  long i;
  for (i = 0; i < {size}; ++i) state->memory[i] = {initial};
}}

{signature} {{
  REAL row[{row}];
  long i;
  for (i = 0; i < @_INPUTS; ++i) row[i] = x[i];{measured}
  for (i = 0; i < {size}; ++i) row[{start} + i] = state->memory[i];
  $_advance(row, y, state);
}}
)";

constexpr const char* range_check = R"(
int $_in_range(const REAL *x) {{
  REAL row[{0}];
  long i;
  for (i = 0; i < {0}; ++i) row[i] = i < @_INPUTS ? x[i] : 0;
  return $_row_in_range(row);
}}
)";

std::string step_signature(const Subject& subject) {
  return fmt::format("void $_step($_state *state, const REAL *x, {}REAL *y)",
                     subject.measured_count() > 0 ? "const REAL *measured, " : "");
}

}  // namespace

std::string c_state_declarations(const Subject& subject) {
  const std::string bounds = !subject.interval ? ""
                                               : fmt::format(
                                                     "\n  REAL lower[@_OUTPUTS], upper[@_OUTPUTS]; "
                                                     "/* {:g}% bounds on the last step's y */",
                                                     100 * *subject.interval);
  return fmt::format(fmt::runtime(state_declarations), subject.initial_state.size(), bounds);
}

std::string c_step_declaration(const Subject& subject) {
  return (subject.measured_count() > 0 ? measured_comment : "") + step_signature(subject) + ";\n";
}

std::string c_stepping_functions(const Subject& subject, CBody& body, CPreamble& preamble) {
  const Vector& initial = subject.initial_state;
  std::string statements = body.locals();
  statements += body.take_until(subject.next_state());
  statements += body.copy(subject.y(), "y") + body.copy(subject.next_state(), "next->memory");
  if (subject.interval)
    statements +=
        body.copy(subject.lower(), "next->lower") + body.copy(subject.upper(), "next->upper");
  const std::string measured = subject.measured_count() == 0
                                   ? ""
                                   : "\n  for (i = 0; i < @_OUTPUTS; ++i) row[@_INPUTS + i] = "
                                     "measured ? measured[i] : (REAL)NAN;";
  return fmt::format(
      fmt::runtime(stepping_functions), fmt::arg("body", statements),
      fmt::arg("size", initial.size()),
      fmt::arg("initial",
               initial.any()
                   ? preamble.add_numbers("first_state", initial.data(), initial.size()) + "[i]"
                   : "0"),
      fmt::arg("signature", step_signature(subject)), fmt::arg("row", subject.row_size()),
      fmt::arg("measured", measured), fmt::arg("start", subject.row_size() - initial.size()));
}

std::string c_stepping_range_check(const Subject& subject) {
  return fmt::format(fmt::runtime(range_check), subject.row_size());
}

}  // namespace widrow::exporting
