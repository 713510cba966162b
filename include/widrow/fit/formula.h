// Gene expression programming (Ferreira 2001): the kind "formula".
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "widrow/core/program.h"
#include "widrow/fit/learner.h"

namespace widrow {

/// An expression, as a tree.
struct Formula {
  enum class Operation {
    add,
    subtract,
    multiply,
    divide,
    power,  ///< To a whole number. Evolution only squares.
    sqrt,
    exp,
    log,
    sin,
    cos,
    tanh,
    constant,
    variable,
  };

  Operation operation = Operation::constant;
  double number = 0;  ///< A constant, a power's exponent, or a variable's column.
  std::vector<Formula> operands;

  /// Its value for each row. Where it would be undefined, roots and logarithms take their
  /// argument's size, a divisor or a logarithm's argument of 0 counts as 1, and exp stops growing
  /// at e^50.
  Vector evaluate(const MatrixView& x) const;
  /// The same, as steps of a program.
  Program::Value add_steps(Program& program, Program::Value x) const;
  /// Such as "x^2 + 3*sin(y)", with every digit. Without names, the variables are x0, x1 and so on.
  std::string text(std::span<const std::string> names = {}) const;
  /// The number of symbols.
  Index size() const;
};

/// The operations from which evolution may build, in the order of Formula::Operation.
enum class FormulaFunction {
  add,
  subtract,
  multiply,
  divide,
  square,
  sqrt,
  exp,
  log,
  sin,
  cos,
  tanh
};
constexpr auto names(FormulaFunction /*tag*/) {
  return std::array{"add", "subtract", "multiply", "divide", "square", "sqrt",
                    "exp", "log",      "sin",      "cos",    "tanh"};
}

/// What the genes spell: a formula, or a small network of tanh units, which is a model of kind
/// "net".
enum class Evolved { formula, network };
constexpr auto names(Evolved /*tag*/) { return std::array{"formula", "network"}; }

/// See declare() for each field's meaning.
struct FormulaOptions {
  Evolved evolve = Evolved::formula;
  std::optional<std::vector<FormulaFunction>> functions;
  std::optional<int> generations;
  std::optional<int> population;
  int genes = 6;
  int head = 6;
  double parsimony = 1;

  void declare(OptionList& list);
};

/// The fit's report has the formulas as text, in a table and under "formulas" in its details.
class FormulaLearner final : public Learner {
 public:
  explicit FormulaLearner(FormulaOptions options = {}) : options_(std::move(options)) {}

  void declare(OptionList& list) override { options_.declare(list); }
  std::unique_ptr<Learner> clone() const override {
    return std::make_unique<FormulaLearner>(*this);
  }
  Runs runs() const override { return Runs::one; }
  Learnt learn(const Problem& problem, const Job& job) const override;
  /// Goes on evolving from the draft's genes.
  Learnt finish(const Problem& problem, std::span<const Draft> drafts,
                const Job& job) const override;

 private:
  FormulaOptions options_;
};

/// A formula for each output, in the columns' own units.
class FormulaModel final : public Model, public Programmable {
 public:
  /// The scalings have a row for each feature or output, with its center and its scale. `classes`
  /// is empty, or has each target's number of classes, whose formulas are scores for a softmax.
  FormulaModel(std::vector<Formula> formulas, Matrix input_scaling, Matrix output_scaling,
               Rows classes);

  const std::vector<Formula>& formulas() const { return formulas_; }

  std::string kind() const override { return "formula"; }
  std::string summary() const override;
  Index input_count() const override { return input_scaling_.rows(); }
  Index output_count() const override { return output_scaling_.rows(); }
  Matrix predict(MatrixView x) const override;
  Program::Value add_steps(Program& program, Program::Value x) const override;
  /// How often each input appears.
  std::vector<Figure> figures(const FigureNames& names) const override;

  Json to_json() const override;
  static FormulaModel from_json(const Json& tree);

 private:
  std::vector<Formula> formulas_;
  Matrix input_scaling_;
  Matrix output_scaling_;
  Rows classes_;
};

}  // namespace widrow
