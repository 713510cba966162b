#pragma once

#include <string>
#include <vector>

#include "widrow/export/export.h"
#include "widrow/fit/lower.h"

namespace widrow::exporting {

using Value = Program::Value;
using Operation = Program::Operation;
using Function = Program::Function;

/// All that a writer needs. The predictor is for its names; the arithmetic is the program's.
struct Subject {
  const Predictor& predictor;
  Program program;
  std::string name;  ///< An identifier: the prefix in C, or the function in MATLAB.
  bool float32 = false;
  std::optional<double> interval;
  /// For a model that steps through time. `program` is then with_state_as_input() of `stepping`.
  std::optional<Program> stepping;
  Vector initial_state;

  const Encoding& encoding() const { return predictor.encoding(); }
  Index input_count() const { return std::ssize(encoding().inputs); }
  /// A stepping model's row has the inputs, so many measured outputs, and then the state.
  Index measured_count() const { return row_size() - input_count() - initial_state.size(); }
  Index row_size() const { return program[Program::input].size; }
  Index output_count() const { return program[y()].size; }

  Value y() const { return program.outputs().at(0).value; }
  Value in_range() const { return program.outputs().at(1).value; }
  Value lower() const { return program.outputs().at(2).value; }
  Value upper() const { return program.outputs().at(3).value; }
  Value next_state() const { return program.outputs().back().value; }
  /// What a step gives: y, the bounds if there are any, and the next state.
  std::vector<Value> step_results() const {
    return interval ? std::vector{y(), lower(), upper(), next_state()}
                    : std::vector{y(), next_state()};
  }
};

/// The same arithmetic with no state of its own: that follows the row, and its next value is a last
/// output. `initial` receives its first value.
Program with_state_as_input(const Program& source, Vector& initial);

struct CFiles {
  std::string source;
  std::string header;
  Index stack_bytes = 0;
};

CFiles write_c(const Subject& subject);
std::string write_onnx(const Subject& subject);
std::string write_numpy(const Subject& subject);
std::string write_matlab(const Subject& subject);
std::string write_formula(const Subject& subject);

}  // namespace widrow::exporting
