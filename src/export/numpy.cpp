// A Python module that needs only NumPy. Rows are samples.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "export/legend.h"
#include "export/listing.h"

namespace widrow::exporting {
namespace {

constexpr const char* numpy_rows = R"py(

def _rows(x):
    if hasattr(x, "columns") and all(name in x.columns for name in INPUTS):
        x = x[INPUTS]
    x = np.atleast_2d(np.asarray(x, dtype=np.float64))
    if x.ndim != 2 or x.shape[1] != len(INPUTS):
        raise ValueError(f"x has shape {x.shape}, but must be (rows, {len(INPUTS)})")
    return x
)py";

constexpr const char* numpy_stepping = R"py(

def _run(x, measured, state):
    x = _rows(x)
    known = np.full((len(x), {0}), np.nan)
    if measured is not None and known.size:
        measured = np.reshape(np.asarray(measured, dtype=np.float64), (-1, {0}))
        known[: len(measured)] = measured
    state = INITIAL_STATE if state is None else state
    results = np.empty((3, len(x), len(OUTPUTS)))
    for k in range(len(x)):
        *parts, (state,) = _step(np.concatenate([x[k], known[k], state])[None])
        results[: len(parts), k] = np.vstack(parts)
    return results, state


def simulate(x, measured=None, state=None):
    """A row of OUTPUTS for each step of x, and the state after the last.

    `measured` has true outputs for the first steps. Pass the state back to go on from there.
    """
    results, state = _run(x, measured, state)
    return results[0], state
{1}

def in_range(x):
    """Whether the training rows support each row."""
    return _in_range(np.pad(_rows(x), ((0, 0), (0, {0} + len(INITIAL_STATE)))))
)py";

constexpr const char* numpy_stepping_interval = R"py(

def interval(x, measured=None, state=None):
    """Lower and upper bounds on what simulate() gives, that hold {:g}% of new steps."""
    return tuple(_run(x, measured, state)[0][1:])
)py";

std::string python_numbers(const double* first, Index count, std::string_view indent) {
  return wrapped_list(number_literals(first, count, Language::numpy), indent);
}

std::string python_texts(const std::vector<std::string>& texts, std::string_view indent) {
  std::vector<std::string> literals(texts.size());
  std::ranges::transform(texts, literals.begin(),
                         [](const auto& text) { return text_literal(text, Language::numpy); });
  return fmt::format("[\n{}\n{}]", wrapped_list(literals, std::string(indent) + "    "), indent);
}

std::string python_names(const Encoding& encoding) {
  std::vector<std::string> inputs;
  std::string categories;
  std::string classes;
  const auto entry = [](const Variable& variable) {
    if (variable.levels.empty()) return std::string();
    return fmt::format("\n    {}: {},", text_literal(variable.name, Language::numpy),
                       python_texts(variable.levels, "    "));
  };
  for (const Variable& input : encoding.inputs) {
    inputs.push_back(input.name);
    categories += entry(input);
  }
  for (const Variable& target : encoding.targets) classes += entry(target);
  return fmt::format("INPUTS = {}\nOUTPUTS = {}\nCATEGORIES = {{{}\n}}\nCLASSES = {{{}\n}}\n",
                     python_texts(inputs, ""), python_texts(output_names(encoding), ""), categories,
                     classes);
}

std::string python_tables(const Program& program) {
  std::string text;
  for (Value value = 0; value < std::ssize(program.steps()); ++value) {
    const Program::Step& step = program[value];
    if (step.weights.size() > 0) {
      text += fmt::format("_W{} = np.array([\n", value);
      for (Index i = 0; i < step.size; ++i)
        text += fmt::format(
            "    [{}],\n",
            python_numbers(step.weights.row(i).data(), step.weights.cols(), "     ").substr(5));
      text += "]).T\n";
    }
    if (step.operation == Operation::affine || step.numbers.size() > 1)
      text += fmt::format("_C{} = np.array([\n{}\n])\n", value,
                          python_numbers(step.numbers.data(), step.size, "    "));
  }
  return text;
}

std::string python_value(const Program& program, Value value) {
  const Program::Step& step = program[value];
  if (step.operation != Operation::constant)
    return value == Program::input ? "x" : fmt::format("v{}", value);
  return step.size > 1 ? fmt::format("_C{}", value)
                       : number_literal(step.numbers[0], Language::numpy);
}

std::string python_step(const Program& program, const Listing& listing, Value value) {
  const Program::Step& step = program[value];
  const auto leaf = [&](Value operand) { return python_value(program, operand); };
  if (is_map(step)) return listing.expression(value, Language::numpy, leaf);
  std::vector<std::string> parts(step.operands.size());
  std::ranges::transform(step.operands, parts.begin(), leaf);
  if (step.operation == Operation::affine)
    return fmt::format("{0} @ _W{1} + _C{1}", parts[0], value);
  if (step.operation == Operation::distance)
    return fmt::format("sum(np.{}(a[:, None] - w) for a, w in zip({}.T, _W{}))",
                       step.function == Function::square ? "square" : "abs", parts[0], value);
  if (step.operation == Operation::least)
    return fmt::format(R"(1.0 * ({}.argsort(axis=1, kind="stable").argsort(axis=1) < {}))",
                       parts[0], step.count);
  if (step.operation == Operation::gather)
    return fmt::format("{}[:, [{}]]", parts[0], fmt::join(step.picks, ", "));
  if (step.operation == Operation::join)
    return fmt::format("np.hstack([{}])", fmt::join(parts, ", "));
  return fmt::format("{}.{}(axis=1, keepdims=True)", parts[0],
                     step.function == Function::add       ? "sum"
                     : step.function == Function::maximum ? "max"
                                                          : "min");
}

/// One whose name is private takes whole rows of the program, unchecked.
std::string python_function(const Program& program, std::string_view name, std::string_view help,
                            const std::vector<Value>& results, std::string_view suffix = "") {
  std::string text =
      fmt::format("\n\n@np.errstate(all=\"ignore\")\ndef {}(x):\n    \"\"\"{}\"\"\"\n{}", name,
                  help, name.starts_with('_') ? "" : "    x = _rows(x)\n");
  const Listing listing(program, results, is_map);
  for (const Value value : listing.statements())
    text += fmt::format("    v{} = {}\n", value, python_step(program, listing, value));
  return text + fmt::format("    return v{}{}\n", fmt::join(results, ", v"), suffix);
}

}  // namespace

std::string write_numpy(const Subject& subject) {
  const Program& program = subject.program;
  std::string text = opening_comment(
      subject,
      subject.stepping ? "y, state = simulate(x, measured, state), where x has a row for each "
                         "step, and a category is\nits index in CATEGORIES. " +
                             measured_usage(subject)
                       : "y = predict(x), where x has a row for each sample. NaN means "
                         "missing, and a category is its\nindex in CATEGORIES.\n",
      {"{}[:, {}]", 0}, "#");
  text += "\nimport numpy as np\n\n" + python_names(subject.encoding()) + numpy_rows;
  if (subject.stepping)
    return text +
           fmt::format(fmt::runtime(numpy_stepping), subject.measured_count(),
                       subject.interval ? fmt::format(fmt::runtime(numpy_stepping_interval),
                                                      100 * *subject.interval)
                                        : "") +
           python_function(program, "_step", "The outputs and the next state.",
                           subject.step_results()) +
           python_function(program, "_in_range", "Of a row with its state.", {subject.in_range()},
                           "[:, 0] > 0") +
           fmt::format(
               "\n\nINITIAL_STATE = np.array([\n{}\n])\n",
               python_numbers(subject.initial_state.data(), subject.initial_state.size(), "    ")) +
           python_tables(program);
  text += python_function(program, "predict", "A row of OUTPUTS for each row of INPUTS.",
                          {subject.y()});
  text += python_function(program, "in_range", "Whether the training rows support each row.",
                          {subject.in_range()}, "[:, 0] > 0");
  if (subject.interval)
    text += python_function(
        program, "interval",
        fmt::format("Lower and upper bounds that hold {:g}% of new rows.", 100 * *subject.interval),
        {subject.lower(), subject.upper()});
  return text + "\n\n" + python_tables(program);
}

}  // namespace widrow::exporting
