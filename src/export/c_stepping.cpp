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
static void $_advance($_state *state, const REAL *x, REAL *y) {{
{body}}}

static int $_supports(const $_state *state, const REAL *x) {{
{check}  (void)state, (void)x;
  return {supported} > 0;
}}

void $_reset($_state *state) {{
  long i;
  for (i = 0; i < {size}; ++i) state->memory[i] = {initial};
}}

{signature} {{
  REAL row[{row}];
  int i;
  for (i = 0; i < {row}; ++i)
    row[i] = i < @_INPUTS ? x[i] : {measured}(REAL)NAN;
  $_advance(state, row, y);
}}

int $_in_range(const $_state *state, const REAL *x) {{
  REAL row[{row}];
  int i;
  for (i = 0; i < {row}; ++i) row[i] = i < @_INPUTS ? x[i] : (REAL)NAN;
  return $_supports(state, row);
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

std::vector<Value> c_step_results(const Program& stepping) {
  std::vector<Value> results;
  for (const auto& [name, value] : stepping.outputs())
    if (name != "in_range") results.push_back(value);
  for (const Program::Memory& memory : stepping.memories()) results.push_back(memory.next);
  return results;
}

std::string c_stepping_functions(const Subject& subject, CBody& body, CBody& check,
                                 CPreamble& preamble) {
  const Program& program = subject.stepping.value();
  const Value last = std::ssize(program.steps());
  std::string statements = body.locals() + body.take_until(last);
  for (const auto& [name, value] : program.outputs())
    if (name != "in_range") statements += body.copy(value, name == "y" ? name : "state->" + name);
  for (Index place = 0; const auto& [state, next] : program.memories()) {
    statements += body.copy(next, fmt::format("(state->memory + {})", place));
    place += program[state].size;
  }
  const Vector& initial = subject.initial_state;
  return fmt::format(
      fmt::runtime(stepping_functions), fmt::arg("body", statements),
      fmt::arg("size", initial.size()), fmt::arg("check", check.locals() + check.take_until(last)),
      fmt::arg("supported", check.element(program.outputs().at(1).value, "0")),
      fmt::arg("initial",
               initial.any()
                   ? preamble.add_numbers("first_state", initial.data(), initial.size()) + "[i]"
                   : "0"),
      fmt::arg("signature", step_signature(subject)), fmt::arg("row", program[Program::input].size),
      fmt::arg("measured",
               subject.measured_count() > 0 ? "measured ? measured[i - @_INPUTS] : " : ""));
}

}  // namespace widrow::exporting
