// The constants are counted exactly. The code is bounded by a cost for each step, set a little
// above what GCC 12 gives for Cortex-M0 and M4; the tests of the C export hold these figures to
// that.
#include <set>
#include <utility>

#include "widrow/fit/lower.h"

namespace widrow {

namespace {

bool is_curve(const Program::Step& step) {
  return step.operation == Program::Operation::map && step.function >= Program::Function::tanh;
}

/// Its code, and its table of picks.
Index step_bytes(const Program& program, const Program::Step& step) {
  using enum Program::Operation;
  if (step.operation == affine || is_curve(step)) return 28;              // a call
  if (step.operation == distance || step.operation == least) return 200;  // with its routine
  if (step.operation == state) return 48 + 2 * step.size;                 // to read it and renew it
  if (step.operation == reduce) return 56;
  if (step.operation == join) return 24 * std::ssize(step.operands);
  if (step.operation == gather)
    return 20 + step.size * (program[step.operands[0]].size > 0xffff ? 4 : 2);
  if (step.operation != map) return 0;
  const Program::Step& last = program[step.operands.back()];
  const Program::Step& source = last.operation == constant ? program[step.operands[0]] : last;
  const bool starts_a_loop = step.size > 1 && (source.operation == affine || is_curve(source));
  const bool branches =
      step.function >= Program::Function::maximum && step.function <= Program::Function::is_missing;
  return (branches ? 44 : 16) + (starts_a_loop ? 32 : 0);
}

}  // namespace

Index flash_bytes(const Program& program, bool float32) {
  const Index number = float32 ? 4 : 8;
  const Index inputs = program[Program::input].size;
  const Index outputs = program[program.outputs().front().value].size;
  Index numbers = self_test_rows * (inputs + outputs) + outputs;
  Index code = 40 + 100 * number;  // the affine routine, the self-test and each function's frame
  if (!program.memories().empty()) code += 300;  // to reset and to step
  std::set<Program::Function> curves;
  for (const Program::Step& step : program.steps()) {
    numbers += step.weights.size() + step.numbers.size();
    code += step_bytes(program, step);
    if (is_curve(step) && curves.insert(step.function).second) code += 50 * number;  // its routine
  }
  return code + number * numbers;
}

Index flash_bytes(const Predictor& predictor) {
  LowerOptions options;
  if (!predictor.error_bars().empty()) options.interval = usual_level;
  return flash_bytes(lower(predictor, options));
}

Index least_flash_bytes(const Encoding& encoding, std::shared_ptr<const Model> model) {
  const std::vector bars(encoding.task == Task::regression ? encoding.targets.size() : 0,
                         ErrorBars{.scores = Vector::Ones(1), .rows = 1});
  return flash_bytes(Predictor(encoding, std::move(model), bars));
}

}  // namespace widrow
