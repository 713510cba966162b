// Building, bounding and tidying formulas.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "widrow/fit/formula.h"

namespace widrow::gep {

using Operation = Formula::Operation;

inline constexpr double largest_exponent = 50;

constexpr int arity(Operation operation) {
  return operation <= Operation::divide ? 2 : operation <= Operation::tanh ? 1 : 0;
}

inline Formula constant(double number) { return {Operation::constant, number}; }
inline Formula variable(Index column) { return {Operation::variable, static_cast<double>(column)}; }
Formula applied(Operation operation, Formula operand, double number = 0);
Formula joined(Operation operation, Formula left, Formula right);

/// A range that holds the formula's values while each variable is within its own, by interval
/// arithmetic (Keijzer 2003). Nothing if it may have a pole there, or be undefined.
std::optional<Range> bounds(const Formula& formula, std::span<const Range> box);

/// The same function as a sum of products, with like terms gathered. With `expand`, products of
/// sums are multiplied out.
Formula simplified(const Formula& formula, bool expand);

/// The plainest form that `accepts` allows, with the fewest digits in its constants. `accepts` is
/// given a candidate and how many standard errors, squared, it may be worse by.
Formula tidied(const Formula& formula, const std::function<bool(const Formula&, double)>& accepts);

/// Features as they were before scaling. `scaling` has a row for each, with its center and scale.
Matrix unscaled(const MatrixView& features, const Matrix& scaling);

}  // namespace widrow::gep
