#include "widrow/core/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/core/error.h"

namespace widrow {
namespace {

void require_of_step(bool holds, const char* rule) {
  if (!holds) throw InvalidArgument(fmt::format("in a program, {}", rule));
}

double function_of(Program::Function function, double a, double b) {
  using enum Program::Function;
  switch (function) {
    case add: return a + b;
    case subtract: return a - b;
    case multiply: return a * b;
    case divide: return a / b;
    case maximum: return std::max(a, b);
    case minimum: return std::min(a, b);
    case equal: return a == b;
    case less: return a < b;
    case at_most: return a <= b;
    case unless_missing: return std::isnan(a) ? 0 : b;
    case is_missing: return std::isnan(a);
    case absolute: return std::abs(a);
    case square: return a * a;
    case sqrt: return std::sqrt(a);
    case floor: return std::floor(a);
    case sin: return std::sin(a);
    case cos: return std::cos(a);
    case asin: return std::asin(a);
    case exp: return std::exp(a);
    case log: return std::log(a);
    case tanh: return std::tanh(a);
    case logistic: return 1 / (1 + std::exp(-a));
    case gaussian: return std::exp(-a * a);
  }
  return missing;
}

/// Runs a program on one row at a time.
class Interpreter {
 public:
  Interpreter(const Program& program, bool float32)
      : program_(program), float32_(float32), values_(program.steps().size()) {}

  const std::vector<std::vector<double>>& run(const double* row) {
    const bool is_first = values_[Program::input].empty();
    std::vector<std::vector<double>> next;
    for (const Program::Memory& memory : program_.memories()) next.push_back(values_[memory.next]);
    for (std::size_t m = 0; m < next.size(); ++m)
      values_[program_.memories()[m].state] = std::move(next[m]);
    for (std::size_t k = 0; k < values_.size(); ++k) {
      if (!is_first && program_.steps()[k].operation == Program::Operation::state) continue;
      values_[k].clear();
      compute(program_.steps()[k], row, values_[k]);
      for (double& number : values_[k]) number = rounded(number);
    }
    return values_;
  }

 private:
  double rounded(double number) const { return float32_ ? static_cast<float>(number) : number; }

  void compute(const Program::Step& step, const double* row, std::vector<double>& out) const {
    const auto& a = values_[step.operands.empty() ? 0 : step.operands.front()];
    const auto& b = values_[step.operands.empty() ? 0 : step.operands.back()];
    using enum Program::Operation;
    switch (step.operation) {
      case input: out.assign(row, row + step.size); break;
      case state:
      case constant: out.assign(step.numbers.data(), step.numbers.data() + step.size); break;
      case affine:
        for (Index i = 0; i < step.size; ++i) {
          out.push_back(rounded(step.numbers[i]));
          for (Index j = 0; j < std::ssize(a); ++j)
            out[i] = rounded(out[i] + rounded(step.weights(i, j)) * a[j]);
        }
        break;
      case map:
        for (Index i = 0; i < step.size; ++i)
          out.push_back(function_of(step.function, a[i % a.size()], b[i % b.size()]));
        break;
      case reduce:
        out.push_back(a[0]);
        for (Index j = 1; j < std::ssize(a); ++j) out[0] = function_of(step.function, out[0], a[j]);
        break;
      case gather:
        for (const Index pick : step.picks) out.push_back(a[pick]);
        break;
      case join:
        for (const Program::Value part : step.operands)
          out.insert(out.end(), values_[part].begin(), values_[part].end());
        break;
      case distance:
        out.resize(step.size);
        for (Index i = 0; i < step.size; ++i)
          for (Index j = 0; j < std::ssize(a); ++j)
            out[i] =
                rounded(out[i] + function_of(step.function, a[j] - rounded(step.weights(i, j)), 0));
        break;
      case least: {
        Rows order = all_rows(step.size);
        const auto key = [&](Index i) { return std::pair(std::isnan(a[i]) ? infinity : a[i], i); };
        std::ranges::nth_element(order, order.begin() + step.count - 1, {}, key);
        out.resize(step.size);
        for (Index rank = 0; rank < step.count; ++rank) out[order[rank]] = 1;
      }
    }
  }

  const Program& program_;
  bool float32_;
  std::vector<std::vector<double>> values_;
};

}  // namespace

Program::Program(Index input_count) { add({.operation = Operation::input, .size = input_count}); }

Program::Value Program::add(Step step) {
  require_of_step(step.size > 0, "no value may be empty");
  const auto constants = std::ranges::count(step.operands, Operation::constant,
                                            [&](Value value) { return (*this)[value].operation; });
  require_of_step(
      constants == 0 || (step.operation == Operation::map && constants < std::ssize(step.operands)),
      "a constant may only be mapped with a value that is not one");
  steps_.push_back(std::move(step));
  return std::ssize(steps_) - 1;
}

Program::Value Program::constant(double number) { return constant(Vector::Constant(1, number)); }

Program::Value Program::constant(Vector numbers) {
  const Index size = numbers.size();
  return add({.operation = Operation::constant, .size = size, .numbers = std::move(numbers)});
}

Program::Value Program::affine(Matrix weights, Value operand, Vector bias) {
  const Index size = bias.size();
  require_of_step(weights.rows() == size && weights.cols() == (*this)[operand].size,
                  "weights need a row for each bias and a column for each element");
  return add({.operation = Operation::affine,
              .size = size,
              .operands = {operand},
              .weights = std::move(weights),
              .numbers = std::move(bias)});
}

Program::Value Program::map(Function function, Value a) {
  require_of_step(function >= Function::is_missing, "this function takes two operands");
  return add({Operation::map, (*this)[a].size, {a}, function});
}

Program::Value Program::map(Function function, Value a, Value b) {
  require_of_step(function < Function::is_missing, "this function takes one operand");
  const auto [smaller, size] = std::minmax((*this)[a].size, (*this)[b].size);
  require_of_step(smaller == size || smaller == 1, "operands must be of one size, or of size 1");
  return add({Operation::map, size, {a, b}, function});
}

Program::Value Program::map_with(Function function, Value a, Vector b) {
  if (b.size() == (*this)[a].size && (b.array() == b[0]).all()) return map_with(function, a, b[0]);
  return map(function, a, constant(std::move(b)));
}

Program::Value Program::map_with(Function function, Value a, double b) {
  if ((b == 0 && (function == Function::add || function == Function::subtract)) ||
      (b == 1 && (function == Function::multiply || function == Function::divide)))
    return a;
  return map(function, a, constant(b));
}

Program::Value Program::reduce(Function function, Value operand) {
  require_of_step(
      function == Function::add || function == Function::maximum || function == Function::minimum,
      "only add, maximum and minimum reduce");
  return (*this)[operand].size == 1 ? operand : add({Operation::reduce, 1, {operand}, function});
}

Program::Value Program::gather(Value operand, Rows picks) {
  const Index available = (*this)[operand].size;
  const Index size = std::ssize(picks);
  for (const Index pick : picks)
    require_of_step(pick >= 0 && pick < available, "a pick must lie within its operand");
  if (picks == all_rows(available)) return operand;
  return add({.operation = Operation::gather,
              .size = size,
              .operands = {operand},
              .picks = std::move(picks)});
}

Program::Value Program::join(std::vector<Value> operands) {
  if (operands.size() == 1) return operands[0];
  Index size = 0;
  for (const Value part : operands) size += (*this)[part].size;
  return add({Operation::join, size, std::move(operands)});
}

Program::Value Program::distance(Function function, Matrix points, Value operand) {
  require_of_step(function == Function::square || function == Function::absolute,
                  "a distance sums squares or absolute values");
  require_of_step(points.cols() == (*this)[operand].size, "points need a column for each element");
  const Index size = points.rows();
  return add({Operation::distance, size, {operand}, function, std::move(points)});
}

Program::Value Program::least(Value operand, Index count) {
  const Index size = (*this)[operand].size;
  require_of_step(count >= 1 && count <= size, "from one to all of the elements may be chosen");
  return add({.operation = Operation::least, .size = size, .operands = {operand}, .count = count});
}

Program::Value Program::state(Vector initial) {
  const Index size = initial.size();
  const Value value =
      add({.operation = Operation::state, .size = size, .numbers = std::move(initial)});
  memories_.push_back({value, value});
  return value;
}

void Program::remember(Value state, Value next) {
  const auto memory = std::ranges::find(memories_, state, &Memory::state);
  require_of_step(memory != memories_.end(), "only a state remembers");
  require_of_step(
      (*this)[next].size == (*this)[state].size && (*this)[next].operation != Operation::constant,
      "a state keeps its size, and takes no constant");
  memory->next = next;
}

void Program::add_output(std::string name, Value value) {
  require_of_step((*this)[value].operation != Operation::constant, "no output may be a constant");
  outputs_.push_back({std::move(name), value});
}

std::vector<Matrix> Program::run(MatrixView x, bool float32) const {
  if (x.cols() != steps_[input].size)
    throw InvalidArgument(
        fmt::format("the program has {} inputs but the data has {}", steps_[input].size, x.cols()));
  std::vector<Matrix> results;
  results.reserve(outputs_.size());
  for (const Output& output : outputs_) results.emplace_back(x.rows(), steps_[output.value].size);
  Interpreter interpreter(*this, float32);
  for (Index row = 0; row < x.rows(); ++row) {
    const auto& values = interpreter.run(x.row(row).data());
    for (std::size_t k = 0; k < outputs_.size(); ++k)
      std::ranges::copy(values[outputs_[k].value], results[k].row(row).data());
  }
  return results;
}

}  // namespace widrow
