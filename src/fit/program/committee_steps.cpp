// A committee of networks as the steps of a Program.
#include <numeric>
#include <utility>

#include "network/plan.h"
#include "widrow/fit/committee.h"

namespace widrow {
namespace {

Program::Value transfer_steps(Program& p, Transfer transfer, Program::Value n) {
  using enum Program::Function;
  const auto clip = [&](double low) { return p.map_with(minimum, p.map_with(maximum, n, low), 1); };
  const auto is_on = [&] { return p.map(at_most, p.constant(0), n); };
  switch (transfer) {
    case Transfer::linear: break;
    case Transfer::tanh: return p.map(tanh, n);
    case Transfer::logistic: return p.map(logistic, n);
    case Transfer::gaussian: return p.map(gaussian, n);
    case Transfer::relu: return p.map_with(maximum, n, 0);
    case Transfer::silu: return p.map(multiply, n, p.map(logistic, n));
    case Transfer::elliott: return p.map(divide, n, p.map_with(add, p.map(absolute, n), 1));
    case Transfer::saturate: return clip(0);
    case Transfer::saturate_symmetric: return clip(-1);
    case Transfer::step: return is_on();
    case Transfer::sign: return p.map_with(subtract, p.map_with(multiply, is_on(), 2), 1);
    case Transfer::triangle: {
      const auto size = p.map(absolute, n);
      return p.map_with(maximum, p.map(subtract, p.constant(1), size), 0);
    }
    case Transfer::softplus: {  // max(n, 0) + ln(1 + e^-|n|), which cannot overflow
      const auto small = p.map(exp, p.map_with(multiply, p.map(absolute, n), -1));
      const auto bend = p.map(log, p.map_with(add, small, 1));
      return p.map(add, p.map_with(maximum, n, 0), bend);
    }
    case Transfer::softmax: {
      const auto shares = p.map(exp, p.map(subtract, n, p.reduce(maximum, n)));
      return p.map(divide, shares, p.reduce(add, shares));
    }
    case Transfer::winner: {  // Among equal maxima, the first has the highest rank.
      const Index size = p[n].size;
      const auto ranks = p.map_with(multiply, p.map(equal, n, p.reduce(maximum, n)),
                                    Vector::LinSpaced(size, size, 1));
      return p.map(equal, ranks, p.reduce(maximum, ranks));
    }
  }
  return n;
}

Program::Value network_steps(Program& program, const Network& network, Program::Value x) {
  std::vector<Program::Value> inputs;
  for (Index first = 0; const Index size : network.inputs) {
    Rows columns(size);
    std::iota(columns.begin(), columns.end(), std::exchange(first, first + size));
    inputs.push_back(program.gather(x, columns));
  }
  std::vector<Program::Value> layers(network.layers.size());
  const Plan plan(network);
  for (const Index number : plan.order) {
    const Layer& layer = network.layers[number];
    std::vector<Program::Value> sources;
    Matrix weights(layer.size, 0);
    for (const auto& [part, connection] : parts_of(network, number)) {
      if (!connection) continue;
      sources.push_back((connection->from.is_input ? inputs : layers)[connection->from.number]);
      weights.conservativeResize(layer.size, weights.cols() + part->values.cols());
      weights.rightCols(part->values.cols()) = part->values;
    }
    if (sources.empty()) {  // a bias alone
      sources.push_back(program.gather(x, {0}));
      weights.setZero(layer.size, 1);
    }
    const Vector bias = layer.bias ? Vector(layer.bias->values) : Vector::Zero(layer.size);
    layers[number] = transfer_steps(
        program, layer.transfer, program.affine(std::move(weights), program.join(sources), bias));
  }
  std::vector<Program::Value> outputs;
  outputs.reserve(network.outputs.size());
  for (const Index layer : network.outputs) outputs.push_back(layers[layer]);
  return program.join(outputs);
}

}  // namespace

Program::Value Committee::add_steps(Program& program, Program::Value x) const {
  Program::Value sum = network_steps(program, members_[0], x);
  for (std::size_t i = 1; i < members_.size(); ++i)
    sum = program.map(Program::Function::add, sum, network_steps(program, members_[i], x));
  return program.map_with(Program::Function::divide, sum, static_cast<double>(members_.size()));
}

}  // namespace widrow
