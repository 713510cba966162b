#include <algorithm>

#include "export/subject.h"

namespace widrow::exporting {

Program with_state_as_input(const Program& source, Vector& initial) {
  const Index width = source[Program::input].size;
  initial.resize(0);
  std::vector<Rows> places(source.steps().size());
  places[Program::input] = all_rows(width);
  for (const auto& [state, next] : source.memories()) {
    const Index size = source[state].size;
    places[state].resize(size);
    std::iota(places[state].begin(), places[state].end(), width + initial.size());
    initial.conservativeResize(initial.size() + size);
    initial.tail(size) = source[state].numbers;
  }

  Program program(width + initial.size());
  std::vector<Value> values;
  const auto copy = [&](const Program::Step& step) {
    std::vector<Value> in(step.operands.size());
    std::ranges::transform(step.operands, in.begin(), [&](Value old) { return values[old]; });
    switch (step.operation) {
      case Operation::input:
      case Operation::state: return program.gather(Program::input, places[values.size()]);
      case Operation::constant: return program.constant(step.numbers);
      case Operation::affine: return program.affine(step.weights, in[0], step.numbers);
      case Operation::reduce: return program.reduce(step.function, in[0]);
      case Operation::gather: return program.gather(in[0], step.picks);
      case Operation::join: return program.join(in);
      case Operation::distance: return program.distance(step.function, step.weights, in[0]);
      case Operation::least: return program.least(in[0], step.count);
      case Operation::map: break;
    }
    return in.size() == 1 ? program.map(step.function, in[0])
                          : program.map(step.function, in[0], in[1]);
  };
  for (const Program::Step& step : source.steps()) values.push_back(copy(step));
  for (const auto& [name, value] : source.outputs()) program.add_output(name, values[value]);
  std::vector<Value> nexts;
  for (const auto& [state, next] : source.memories()) nexts.push_back(values[next]);
  // A gather of its own, so that the result is never another's value, nor the input.
  program.add_output("next_state",
                     program.gather(program.join({program.join(nexts), values[Program::input]}),
                                    all_rows(initial.size())));
  return program;
}

}  // namespace widrow::exporting
