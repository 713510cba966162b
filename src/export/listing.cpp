#include "export/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace widrow::exporting {
namespace {

/// For each Function, its pattern in each Language. {0} and {1} are the operands; {2} and {3} are
/// the same where they need no brackets. C's capitals are macros that follow the precision; it has
/// routines of its own for the last three.
constexpr std::array<std::array<const char*, 4>, 23> patterns{{
    {"{0} + {1}", "{0} + {1}", "{0} + {1}", "{0} + {1}"},
    {"{0} - {1}", "{0} - {1}", "{0} - {1}", "{0} - {1}"},
    {"{0} * {1}", "{0} * {1}", "{0} .* {1}", "{0} * {1}"},
    {"{0} / {1}", "{0} / {1}", "{0} ./ {1}", "{0} / {1}"},
    {"{0} > {1} ? {0} : {1}", "np.maximum({2}, {3})", "max({2}, {3})", "max({2}, {3})"},
    {"{0} < {1} ? {0} : {1}", "np.minimum({2}, {3})", "min({2}, {3})", "min({2}, {3})"},
    {"(REAL)({0} == {1})", "1.0 * ({0} == {1})", "double({0} == {1})", "({0} == {1})"},
    {"(REAL)({0} < {1})", "1.0 * ({0} < {1})", "double({0} < {1})", "({0} < {1})"},
    {"(REAL)({0} <= {1})", "1.0 * ({0} <= {1})", "double({0} <= {1})", "({0} <= {1})"},
    {"isnan({2}) ? 0 : {1}", "np.where(np.isnan({2}), 0.0, {3})", "unless_missing({2}, {3})",
     "if(missing({2}), 0, {3})"},
    {"(REAL)(isnan({2}) != 0)", "1.0 * np.isnan({2})", "double(isnan({2}))", "missing({2})"},
    {"ABS({2})", "np.abs({2})", "abs({2})", "abs({2})"},
    {"{0} * {0}", "np.square({2})", "({2}) .^ 2", "(({2})^2)"},
    {"SQRT({2})", "np.sqrt({2})", "sqrt(max({2}, 0))", "sqrt({2})"},
    {"FLOOR({2})", "np.floor({2})", "floor({2})", "floor({2})"},
    {"SIN({2})", "np.sin({2})", "sin({2})", "sin({2})"},
    {"COS({2})", "np.cos({2})", "cos({2})", "cos({2})"},
    {"ASIN({2})", "np.arcsin({2})", "real(asin({2}))", "asin({2})"},
    {"EXP({2})", "np.exp({2})", "exp({2})", "exp({2})"},
    {"LOG({2})", "np.log({2})", "log(max({2}, 0))", "ln({2})"},  // MATLAB's would turn complex.
    {"", "np.tanh({2})", "tanh({2})", "tanh({2})"},
    {"", "1.0 / (1.0 + np.exp(-{0}))", "1 ./ (1 + exp(-{0}))", "1 / (1 + exp(-{0}))"},
    {"", "np.exp(-np.square({2}))", "exp(-({0} .^ 2))", "exp(-({0}^2))"},
}};
static_assert(patterns.size() == static_cast<std::size_t>(Function::gaussian) + 1);

/// An operator has spaces around it, so an expression needs brackets if it has one outside them.
std::string bracketed(const std::string& expression) {
  int depth = 0;
  for (const char letter : expression) {
    depth += (letter == '(' || letter == '[') - (letter == ')' || letter == ']');
    if (letter == ' ' && depth == 0) return '(' + expression + ')';
  }
  return expression;
}

}  // namespace

std::string spell(Function function, Language language, const std::string& a,
                  const std::string& b) {
  const std::string right = bracketed(b);
  if (right.starts_with('-') && (function == Function::add || function == Function::subtract))
    return spell(function == Function::add ? Function::subtract : Function::add, language, a,
                 right.substr(1));
  return fmt::format(
      fmt::runtime(
          patterns[static_cast<std::size_t>(function)][static_cast<std::size_t>(language)]),
      bracketed(a), right, a, b);
}

Listing::Listing(const Program& program, const std::vector<Value>& results,
                 const std::function<bool(const Program::Step&)>& folds)
    : program_(program), folded_(program.steps().size()) {
  constexpr int deepest = 4;  // Lines stay readable, and within every parser's limit.
  std::vector<int> uses(folded_.size());
  std::vector<Value> reader(folded_.size(), Program::input);
  std::vector<int> depth(folded_.size());
  for (const Value result : results) uses[result] = 2;
  for (Value value = std::ssize(folded_) - 1; value > Program::input; --value) {
    const Program::Step& step = program[value];
    if (uses[value] == 0 || step.operation == Operation::constant) continue;
    const Program::Step& next = program[reader[value]];
    folded_[value] = uses[value] == 1 && folds(step) && is_map(next) && folds(next) &&
                     next.size == step.size && depth[reader[value]] < deepest;
    if (folded_[value])
      depth[value] = depth[reader[value]] + 1;
    else
      statements_.push_back(value);
    for (const Value operand : step.operands) {
      ++uses[operand];
      reader[operand] = value;
    }
  }
  std::ranges::reverse(statements_);
}

std::vector<Value> Listing::leaves(Value statement) const {
  std::vector<Value> found;
  for (const Value operand : program_[statement].operands)
    for (const Value leaf : folded_[operand] ? leaves(operand) : std::vector{operand})
      found.push_back(leaf);
  return found;
}

std::string Listing::expression(Value map, Language language, const Leaf& leaf) const {
  std::array<std::string, 2> operands;
  for (auto text = operands.begin(); const Value operand : program_[map].operands)
    *text++ = folded_[operand] && is_map(program_[operand]) ? expression(operand, language, leaf)
                                                            : leaf(operand);
  return spell(program_[map].function, language, operands[0], operands[1]);
}

}  // namespace widrow::exporting
