// The formula: a line for each number, in ordinary notation.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "export/legend.h"
#include "export/listing.h"

namespace widrow::exporting {
namespace {

class FormulaWriter {
 public:
  FormulaWriter(const Subject& subject, const std::vector<Program::Output>& results)
      : program_(subject.program),
        listing_(program_, values_of(results),
                 [](const Program::Step& step) {
                   return is_map(step) || step.operation == Operation::affine;
                 }),
        names_(program_.steps().size()) {
    for (const auto& [name, size] : {std::pair{"x", subject.input_count()},
                                     {"measured", subject.measured_count()},
                                     {"state", subject.initial_state.size()}})
      for (Index j = 0; j < size; ++j)
        names_[Program::input].push_back(fmt::format("{}{}", name, j + 1));
    for (const Value value : listing_.statements()) {
      const auto result = std::ranges::find(results, value, &Program::Output::value);
      write(value, result == results.end() ? "" : result->name);
    }
  }

  const std::string& text() const { return text_; }

 private:
  static std::vector<Value> values_of(const std::vector<Program::Output>& results) {
    std::vector<Value> values(results.size());
    std::ranges::transform(results, values.begin(), &Program::Output::value);
    return values;
  }

  void write(Value value, const std::string& result_name) {
    const Program::Step& step = program_[value];
    const bool only_renames = result_name.empty() && (step.operation == Operation::gather ||
                                                      step.operation == Operation::join);
    if (!only_renames) text_ += '\n';
    if (step.operation == Operation::least)
      text_ += fmt::format("list{} = [{}]\n", value, fmt::join(names_[step.operands[0]], ", "));
    for (Index i = 0; i < step.size; ++i) {
      std::string right = definition(value, i);
      if (only_renames) {
        names_[value].push_back(std::move(right));
        continue;
      }
      names_[value].push_back(result_name.empty() ? fmt::format("v{}", ++count_)
                                                  : fmt::format("{}{}", result_name, i + 1));
      text_ += fmt::format("{} = {}\n", names_[value].back(), right);
    }
  }

  std::string element(Value value, Index i) const {
    const Program::Step& step = program_[value];
    if (step.operation == Operation::constant)
      return number_literal(step.numbers[i % step.size], Language::formula);
    return listing_.is_folded(value) ? definition(value, i) : names_[value][i % step.size];
  }

  std::string definition(Value value, Index i) const {
    const Program::Step& step = program_[value];
    const std::vector<std::string>& first = names_[step.operands[0]];
    if (step.operation == Operation::gather) return first[step.picks[i]];
    if (step.operation == Operation::join) {
      auto part = step.operands.begin();
      while (i >= program_[*part].size) i -= program_[*part++].size;
      return names_[*part][i];
    }
    if (step.operation == Operation::reduce)
      return step.function == Function::add
                 ? fmt::to_string(fmt::join(first, " + "))
                 : fmt::format("{}({})", step.function == Function::maximum ? "max" : "min",
                               fmt::join(first, ", "));
    if (step.operation == Operation::least)
      return fmt::format("(place(list{}, {}) <= {})", value, i + 1, step.count);
    if (step.operation == Operation::distance) {
      std::vector<std::string> terms(first.size());
      for (Index j = 0; j < std::ssize(first); ++j)
        terms[j] = spell(step.function, Language::formula,
                         spell(Function::subtract, Language::formula, first[j],
                               number_literal(step.weights(i, j), Language::formula)));
      return fmt::to_string(fmt::join(terms, " + "));
    }
    if (is_map(step))
      return listing_.expression(value, Language::formula,
                                 [&](Value leaf) { return element(leaf, i); });
    std::string sum = number_literal(step.numbers[i], Language::formula);
    for (Index j = 0; j < std::ssize(first); ++j)
      if (const double weight = step.weights(i, j); weight != 0)
        sum += fmt::format(" {} {} * {}", weight < 0 ? '-' : '+', std::abs(weight), first[j]);
    return sum;
  }

  const Program& program_;
  Listing listing_;
  std::vector<std::vector<std::string>> names_;  ///< Of each element of each value so far.
  Index count_ = 0;
  std::string text_;
};

}  // namespace

std::string write_formula(const Subject& subject) {
  std::vector<Program::Output> results = subject.program.outputs();
  std::erase_if(results, [&](const auto& result) { return result.value == subject.in_range(); });
  std::string usage =
      "Work through the lines in order. A comparison is 1 if it holds, and otherwise 0.\n"
      "An input may be missing only if a line asks missing() of it; if(a, b, c) is b where a\n"
      "is 1, and c where it is 0.\n";
  if (std::ranges::count(subject.program.steps(), Operation::least, &Program::Step::operation) > 0)
    usage +=
        "place(list, i) is where item i comes, from 1, when the list is sorted upwards and equal\n"
        "items keep their order.\n";
  if (subject.interval)
    usage += fmt::format("The bounds lower and upper hold {:g}% of new rows.\n",
                         100 * *subject.interval);
  if (subject.stepping)
    usage += fmt::format(
        "This is one step; for the next, each state takes the value of its next_state. {}The "
        "states start at\n{}\n",
        measured_usage(subject),
        wrapped_list(number_literals(subject.initial_state.data(), subject.initial_state.size(),
                                     Language::formula),
                     "  "));
  return opening_comment(subject, usage, {"{}{}", 1}, "#") + FormulaWriter(subject, results).text();
}

}  // namespace widrow::exporting
