// A function for MATLAB (R2016b or later) and Octave. Columns are samples.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

#include "export/legend.h"
#include "export/listing.h"
#include "widrow/core/error.h"

namespace widrow::exporting {
namespace {

constexpr const char* matlab_checks = R"(  return
end
if size(x, 1) ~= {0} || ndims(x) > 2
  error('x has %d rows, but needs {0}: a row for each input, and a column for each sample', ...
        size(x, 1));
end
x = double(x);
)";

constexpr const char* matlab_stepping = R"(known = NaN({0}, size(x, 2));
if nargin > 1 && ~isempty(measured) && ~isempty(known)
  measured = reshape(measured, {0}, []);
  known(:, 1:size(measured, 2)) = measured;
end
if nargin < 3
  state = {1}.';
end
[y{3}] = deal(zeros({2}, size(x, 2)));
in_range = false(1, size(x, 2));
for k = 1:size(x, 2)
  [y(:, k), state, in_range(k){4}] = one_step([x(:, k); known(:, k); state]);
end
end

function [y, state, in_range{3}] = one_step(x)
)";

constexpr const char* matlab_routines = R"(end

function b = unless_missing(a, b)
b(isnan(a)) = 0;
end

function d = distances(w, a, power)
d = 0;
for j = 1:size(a, 1)
  d = d + abs(a(j, :) - w(:, j)) .^ power;
end
end

function chosen = least(a, count)
[~, order] = sort(a, 1);
[~, place] = sort(order, 1);
chosen = double(place <= count);
end
)";

/// The file's function would hide any other of its name, and cannot be a keyword.
void check_function_name(const std::string& name) {
  static const std::regex identifier("[A-Za-z][A-Za-z0-9_]{0,62}");
  static const std::regex taken(
      "deal|false|isempty|k|known|measured|one_step|reshape|zeros|abs|asin|cos|distances|floor|"
      "least|"
      "real|sin|sort|sqrt|state|"
      "double|error|exp|isnan|log|max|min|nargin|native2unicode|ndims|size|sum|tanh|uint8|Inf|"
      "NaN|unless_missing|x|y|in_range|low|high|[vwc][0-9]+|break|case|catch|classdef|continue|do|"
      "else|elseif|end|end(for|function|if|switch|while)|for|function|global|if|otherwise|parfor|"
      "persistent|return|spmd|switch|try|until|while");
  if (!std::regex_match(name, identifier) || std::regex_match(name, taken))
    throw InvalidArgument(fmt::format(
        "MATLAB names a function after its file, and {} cannot be this one's name; use letters, "
        "digits and underscores, as in my_model.m",
        exporting::quoted(name)));
}

std::string matlab_matrix(MatrixView values) {
  std::string text = "[\n";
  for (Index i = 0; i < values.rows(); ++i)
    text += wrapped_list(number_literals(values.row(i).data(), values.cols(), Language::matlab),
                         "  ", " ...") +
            '\n';
  return text + ']';
}

std::string matlab_texts(const std::vector<std::string>& texts) {
  if (texts.empty()) return "{}";
  std::vector<std::string> literals(texts.size());
  std::ranges::transform(texts, literals.begin(),
                         [](const auto& text) { return text_literal(text, Language::matlab); });
  return fmt::format("{{{}}}", wrapped_list(literals, "    ", " ...").substr(4));
}

std::string matlab_names(const Encoding& encoding) {
  std::vector<std::string> inputs;
  std::string categories;
  for (const Variable& input : encoding.inputs) {
    inputs.push_back(input.name);
    categories +=
        fmt::format("  y.categories{{{}}} = {};\n", inputs.size(), matlab_texts(input.levels));
  }
  return fmt::format("if nargin == 0\n  y.inputs = {};\n  y.outputs = {};\n{}",
                     matlab_texts(inputs), matlab_texts(output_names(encoding)), categories);
}

std::string matlab_statement(const Program& program, const Listing& listing, Value value) {
  const Program::Step& step = program[value];
  std::string tables;
  const auto column = [&](Value owner) {
    tables +=
        fmt::format("c{} = {}.';\n", owner, matlab_matrix(program[owner].numbers.transpose()));
    return fmt::format("c{}", owner);
  };
  const auto leaf = [&](Value operand) {
    const Program::Step& source = program[operand];
    if (source.operation != Operation::constant)
      return operand == Program::input ? "x" : fmt::format("v{}", operand);
    return source.size > 1 ? column(operand) : number_literal(source.numbers[0], Language::matlab);
  };
  std::string right;
  if (is_map(step)) {
    right = listing.expression(value, Language::matlab, leaf);
  } else if (step.operation == Operation::affine) {
    tables = fmt::format("w{} = {};\n", value, matlab_matrix(step.weights));
    right = fmt::format("w{} * {} + {}", value, leaf(step.operands[0]), column(value));
  } else if (step.operation == Operation::distance) {
    tables = fmt::format("w{} = {};\n", value, matlab_matrix(step.weights));
    right = fmt::format("distances(w{}, {}, {})", value, leaf(step.operands[0]),
                        step.function == Function::square ? 2 : 1);
  } else if (step.operation == Operation::least) {
    right = fmt::format("least({}, {})", leaf(step.operands[0]), step.count);
  } else if (step.operation == Operation::gather) {
    right = fmt::format("{}(1 + [{}], :)", leaf(step.operands[0]), fmt::join(step.picks, " "));
  } else if (step.operation == Operation::join) {
    std::vector<std::string> parts(step.operands.size());
    std::ranges::transform(step.operands, parts.begin(), leaf);
    right = fmt::format("[{}]", fmt::join(parts, "; "));
  } else {
    right = fmt::format(fmt::runtime(step.function == Function::add       ? "sum({}, 1)"
                                     : step.function == Function::maximum ? "max({}, [], 1)"
                                                                          : "min({}, [], 1)"),
                        leaf(step.operands[0]));
  }
  return fmt::format("{}v{} = {};\n", tables, value, right);
}

}  // namespace

std::string write_matlab(const Subject& subject) {
  check_function_name(subject.name);
  std::vector<Value> results{subject.y(), subject.in_range()};
  std::string usage =
      "x has a column for each sample. NaN means missing, and a category is its code below.\n"
      "in_range says whether the training rows support each sample.\n";
  std::string ending = fmt::format("y = v{};\nin_range = v{} > 0;\n", results[0], results[1]);
  const char* bounds = subject.interval ? ", low, high" : "";
  if (subject.stepping) {
    usage += "The columns are steps. Pass the state back to go on from the last. " +
             measured_usage(subject);
    ending += fmt::format("state = v{};\n", subject.next_state());
  }
  if (subject.interval) {
    results.insert(results.end(), {subject.lower(), subject.upper()});
    usage += fmt::format("low and high hold {:g}% of new samples.\n", 100 * *subject.interval);
    ending += fmt::format("low = v{};\nhigh = v{};\n", results[2], results[3]);
  }
  if (subject.stepping) results.push_back(subject.next_state());
  usage += "Called with no x, it returns the names of the inputs, outputs and categories.\n";

  std::string text = subject.stepping
                         ? fmt::format("function [y, state, in_range{}] = {}(x, measured, state)\n",
                                       bounds, subject.name)
                         : fmt::format("function [y, in_range{}] = {}(x)\n", bounds, subject.name);
  text += opening_comment(subject, usage, {"{}({}, :)", 1}, "%") + '\n';
  text += matlab_names(subject.encoding());
  text += fmt::format(fmt::runtime(matlab_checks), subject.input_count());
  if (subject.stepping)
    text += fmt::format(fmt::runtime(matlab_stepping), subject.measured_count(),
                        matlab_matrix(subject.initial_state.transpose()), subject.output_count(),
                        bounds, subject.interval ? ", low(:, k), high(:, k)" : "");
  const Listing listing(subject.program, results, is_map);
  for (const Value value : listing.statements())
    text += matlab_statement(subject.program, listing, value);
  return text + ending + matlab_routines;
}

}  // namespace widrow::exporting
