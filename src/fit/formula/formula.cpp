// What a formula means: as numbers, as a program, as text and as a range.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fit/formula/algebra.h"

namespace widrow {
namespace {

/// How tightly a formula's text holds together.
int binding_of(const Formula& formula) {
  using enum Formula::Operation;
  switch (formula.operation) {
    case add:
    case subtract: return 0;
    case multiply:
    case divide: return 1;
    case power: return 2;
    case constant: return formula.number < 0 ? 1 : 3;
    default: return 3;
  }
}

Range hull(std::initializer_list<double> values) { return {std::min(values), std::max(values)}; }

std::optional<Range> bounds_of(const Formula& formula, Range a, Range b) {
  using enum Formula::Operation;
  switch (formula.operation) {
    case add: return Range{a.low + b.low, a.high + b.high};
    case subtract: return Range{a.low - b.high, a.high - b.low};
    case multiply: return hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case divide:
      if (b.low <= 0 && b.high >= 0) return std::nullopt;
      return hull({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case power:
      return hull({std::pow(a.low, formula.number), std::pow(a.high, formula.number),
                   std::pow(std::clamp(0.0, a.low, a.high), formula.number)});
    case sqrt:
      if (a.low < 0) return std::nullopt;
      return Range{std::sqrt(a.low), std::sqrt(a.high)};
    case exp:
      if (a.high > gep::largest_exponent) return std::nullopt;
      return Range{std::exp(a.low), std::exp(a.high)};
    case log:
      if (a.low <= 0) return std::nullopt;
      return Range{std::log(a.low), std::log(a.high)};
    case tanh: return Range{std::tanh(a.low), std::tanh(a.high)};
    default:  // A wave of thousands of turns would be a way to make noise.
      if (a.high - a.low > 1e4) return std::nullopt;
      return Range{-1, 1};
  }
}

}  // namespace

Vector Formula::evaluate(const MatrixView& x) const {
  using enum Operation;
  if (operation == constant) return Vector::Constant(x.rows(), number);
  if (operation == variable) return x.col(static_cast<Index>(number));
  Vector a = operands[0].evaluate(x);
  // Eigen's own functions would give a row other bits in a batch than by itself.
  const auto each = [&](auto function) { std::ranges::transform(a, a.begin(), function); };
  const auto nonzero = [](double value) { return value == 0 ? 1 : value; };
  switch (operation) {
    case add: a += operands[1].evaluate(x); break;
    case subtract: a -= operands[1].evaluate(x); break;
    case multiply: a.array() *= operands[1].evaluate(x).array(); break;
    case divide: a.array() /= operands[1].evaluate(x).unaryExpr(nonzero).array(); break;
    case power: {
      const Vector base = a;
      for (int k = 1; k < number; ++k) a.array() *= base.array();
      break;
    }
    case sqrt: each([](double v) { return std::sqrt(std::abs(v)); }); break;
    case exp: each([](double v) { return std::exp(std::min(v, gep::largest_exponent)); }); break;
    case log: each([&](double v) { return std::log(std::abs(nonzero(v))); }); break;
    case sin: each([](double v) { return std::sin(v); }); break;
    case cos: each([](double v) { return std::cos(v); }); break;
    default: each([](double v) { return std::tanh(v); });
  }
  return a;
}

Program::Value Formula::add_steps(Program& program, Program::Value x) const {
  using enum Operation;
  using F = Program::Function;
  if (operation == variable) return program.gather(x, {static_cast<Index>(number)});
  if (operation == constant)  // a program's own constants cannot stand alone
    return program.affine(Matrix::Zero(1, 1), program.gather(x, {0}), Vector::Constant(1, number));
  const auto nonzero = [&](Program::Value value) {
    return program.map(F::add, value, program.map_with(F::equal, value, 0));
  };
  const auto operand = [&](const Formula& part, bool may_be_constant) {
    return may_be_constant && part.operation == constant ? program.constant(part.number)
                                                         : part.add_steps(program, x);
  };
  const Program::Value a =
      operand(operands[0], operands.size() == 2 && operands[1].operation != constant);
  switch (operation) {
    case add: return program.map(F::add, a, operand(operands[1], true));
    case subtract: return program.map(F::subtract, a, operand(operands[1], true));
    case multiply: return program.map(F::multiply, a, operand(operands[1], true));
    case divide: return program.map(F::divide, a, nonzero(operand(operands[1], false)));
    case power: {
      Program::Value product = a;
      for (int k = 1; k < number; ++k) product = program.map(F::multiply, product, a);
      return product;
    }
    case sqrt: return program.map(F::sqrt, program.map(F::absolute, a));
    case exp: return program.map(F::exp, program.map_with(F::minimum, a, gep::largest_exponent));
    case log: return program.map(F::log, program.map(F::absolute, nonzero(a)));
    case sin: return program.map(F::sin, a);
    case cos: return program.map(F::cos, a);
    default: return program.map(F::tanh, a);
  }
}

std::string Formula::text(std::span<const std::string> names) const {
  using enum Operation;
  if (operation == constant) return fmt::to_string(number);
  if (operation == variable)
    return names.empty() ? fmt::format("x{}", number) : names[static_cast<std::size_t>(number)];
  const auto part = [&](int which, int binding) {
    const std::string inner = operands[which].text(names);
    return binding_of(operands[which]) < binding ? '(' + inner + ')' : inner;
  };
  switch (operation) {
    case add: return part(0, 0) + " + " + part(1, 0);
    case subtract: return part(0, 0) + " - " + part(1, 1);
    case multiply:
      return (operands[0].operation == constant && operands[0].number == -1 ? "-"
                                                                            : part(0, 1) + '*') +
             part(1, 1);
    case divide: return part(0, 1) + '/' + part(1, 2);
    case power: return fmt::format("{}^{}", part(0, 3), number);
    default:
      return fmt::format("{}({})", name_of(static_cast<FormulaFunction>(operation)), part(0, 0));
  }
}

Index Formula::size() const {
  Index count = 1;
  for (const Formula& operand : operands) count += operand.size();
  return count;
}

namespace gep {

Formula applied(Operation operation, Formula operand, double number) {
  Formula formula{operation, number};
  formula.operands.push_back(std::move(operand));
  return formula;
}

Formula joined(Operation operation, Formula left, Formula right) {
  Formula formula = applied(operation, std::move(left));
  formula.operands.push_back(std::move(right));
  return formula;
}

std::optional<Range> bounds(const Formula& formula, std::span<const Range> box) {
  if (formula.operation == Operation::variable)
    return box[static_cast<std::size_t>(formula.number)];
  std::array<Range, 2> parts;
  for (std::size_t i = 0; i < formula.operands.size(); ++i) {
    const std::optional<Range> part = bounds(formula.operands[i], box);
    if (!part) return std::nullopt;
    parts[i] = *part;
  }
  const std::optional<Range> range = formula.operation == Operation::constant
                                         ? Range{formula.number, formula.number}
                                         : bounds_of(formula, parts[0], parts[1]);
  return range && range->low > -1e100 && range->high < 1e100 ? range : std::nullopt;
}

}  // namespace gep
}  // namespace widrow
