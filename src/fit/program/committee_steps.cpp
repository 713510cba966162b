// A committee of networks as the steps of a Program.
#include "widrow/fit/committee.h"
#include "widrow/network/steps.h"

namespace widrow {

Program::Value Committee::add_steps(Program& program, Program::Value x) const {
  Program::Value sum = add_network_steps(program, members_[0], x);
  for (std::size_t i = 1; i < members_.size(); ++i)
    sum = program.map(Program::Function::add, sum, add_network_steps(program, members_[i], x));
  return program.map_with(Program::Function::divide, sum, static_cast<double>(members_.size()));
}

}  // namespace widrow
