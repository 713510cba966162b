#pragma once

#include <string>
#include <vector>

#include "widrow/core/matrix.h"

namespace widrow {

/// The arithmetic that turns one row of numbers into others, as a list of steps. Each step makes a
/// vector of fixed size from earlier ones. Models describe themselves so, and exporters read
/// nothing else.
///
/// The functions that add a step throw InvalidArgument if its operands do not suit it.
class Program {
 public:
  /// The result of a step: its position in steps().
  using Value = Index;

  enum class Operation {
    input,     ///< The row.
    constant,  ///< `numbers`. It may only be one operand of a map whose other is not a constant.
    affine,    ///< weights * operand + numbers
    map,       ///< `function` of each element. An operand of size 1 meets every element.
    reduce,    ///< The elements combined by `function`: add, maximum or minimum.
    gather,    ///< The operand's elements at `picks`.
    join,      ///< The operands, end to end.
    /// For each row w of `weights`, the sum over j of `function`, square or absolute, of the
    /// operand's element j less w[j].
    distance,
    /// 1 at the operand's `count` least elements and 0 elsewhere. Ties go to the earlier element.
    least,
    /// What the row before left, or `numbers` for the first row. See remember().
    state,
  };

  /// Of a and b, or from `is_missing` on of a alone. A test gives 1 or 0, and fails on NaN. What
  /// maximum and minimum make of NaN is left to the language.
  enum class Function {
    add,
    subtract,
    multiply,
    divide,
    maximum,
    minimum,
    equal,
    less,
    at_most,
    unless_missing,  ///< b, or 0 if a is NaN.
    is_missing,
    absolute,
    square,
    sqrt,
    floor,
    sin,
    cos,
    asin,
    exp,
    log,
    // Exports give these three to within a few roundings of 1, not of a result near 0.
    tanh,
    logistic,  ///< 1 / (1 + e^-a)
    gaussian,  ///< e^(-a^2)
  };

  struct Step {
    Operation operation = Operation::input;
    Index size = 0;
    std::vector<Value> operands;
    Function function = Function::add;
    Matrix weights;
    Vector numbers;
    Rows picks;
    Index count = 0;
  };

  struct Output {
    std::string name;
    Value value = 0;
  };

  /// A state, and the value that it takes for the next row.
  struct Memory {
    Value state = 0;
    Value next = 0;
  };

  static constexpr Value input = 0;

  explicit Program(Index input_count);

  Value constant(double number);
  Value constant(Vector numbers);
  Value affine(Matrix weights, Value operand, Vector bias);
  Value map(Function function, Value a);
  Value map(Function function, Value a, Value b);
  /// With a constant for b. Adding zeros, or multiplying by ones, makes no step.
  Value map_with(Function function, Value a, Vector b);
  Value map_with(Function function, Value a, double b);
  Value reduce(Function function, Value operand);
  Value gather(Value operand, Rows picks);
  Value join(std::vector<Value> operands);
  Value distance(Function function, Matrix points, Value operand);
  Value least(Value operand, Index count);
  Value state(Vector initial);
  /// Gives a state its value for the next row. All states change at once, after the outputs.
  void remember(Value state, Value next);
  void add_output(std::string name, Value value);

  const std::vector<Step>& steps() const { return steps_; }
  const Step& operator[](Value value) const { return steps_.at(value); }
  const std::vector<Output>& outputs() const { return outputs_; }
  const std::vector<Memory>& memories() const { return memories_; }

  /// Each output, with a row for each row of `x`, taken in order. This defines what a program
  /// means, and is not fast. `float32` rounds every number to that precision.
  std::vector<Matrix> run(MatrixView x, bool float32 = false) const;

 private:
  Value add(Step step);

  std::vector<Step> steps_;
  std::vector<Output> outputs_;
  std::vector<Memory> memories_;
};

/// What a Model also is if it can be exported. The conformance suite asks it of every kind.
class Programmable {
 public:
  virtual ~Programmable() = default;

  /// Adds the steps that compute predict() of `x`, and returns their result.
  virtual Program::Value add_steps(Program& program, Program::Value x) const = 0;
};

}  // namespace widrow
