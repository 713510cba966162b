#include "fit/series/network_dynamics.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "widrow/core/error.h"
#include "widrow/fit/kind.h"
#include "widrow/network/steps.h"

namespace widrow {

NetworkDynamics::NetworkDynamics(std::vector<Network> members, Traits traits)
    : members_(std::move(members)), traits_(std::move(traits)) {
  if (members_.empty()) throw InvalidArgument("a model needs at least one network");
  for (const Network& member : members_) {
    const SequenceSimulator& simulator = simulators_.emplace_back(member);
    if (member.input_count() != input_count() || member.output_count() != output_count())
      throw InvalidArgument("a model's networks must agree in their inputs and outputs");
    places_.push_back(places_.back() + simulator.flatten(simulator.initial_state()).size());
  }
}

std::string NetworkDynamics::summary() const {
  Index weights = 0;
  for (const Network& member : members_) weights += member.weight_count();
  return members_.size() == 1 ? fmt::format("{} with {} weights", traits_.noun, weights)
                              : fmt::format("committee of {} {}s, with {} weights in all",
                                            members_.size(), traits_.noun, weights);
}

State NetworkDynamics::member_state(std::size_t member, const Vector& state) const {
  return simulators_[member].unflatten(
      state.segment(places_[member], places_[member + 1] - places_[member]));
}

void NetworkDynamics::combine(Matrix& outputs, Vector& state) const {
  outputs *= 1.0 / members_.size();
  for (Index row = 0; traits_.pooled && row < outputs.rows(); ++row) {
    auto sum = state.segment(places_.back(), output_count());
    sum += outputs.row(row).transpose();
    outputs.row(row) = sum / ++state[state.size() - 1];
  }
}

Matrix NetworkDynamics::run(MatrixView inputs, MatrixView measured, Vector& state) const {
  Matrix outputs = Matrix::Zero(inputs.rows(), output_count());
  for (std::size_t m = 0; m < members_.size(); ++m) {
    State own = member_state(m, state);
    outputs += simulators_[m].run(inputs, own, measured);
    state.segment(places_[m], places_[m + 1] - places_[m]) = simulators_[m].flatten(own);
  }
  combine(outputs, state);
  return outputs;
}

void NetworkDynamics::run_each(std::span<Piece> pieces) const {
  Sequences sequences;
  for (Piece& piece : pieces) {
    sequences.push_back({.inputs = piece.inputs, .measured = piece.measured});
    piece.outputs = Matrix::Zero(piece.inputs.rows(), output_count());
  }
  for (std::size_t m = 0; m < members_.size(); ++m) {
    for (std::size_t k = 0; k < pieces.size(); ++k)
      sequences[k].start = member_state(m, pieces[k].state);
    const std::vector<Matrix> outputs = simulators_[m].run(sequences);
    for (std::size_t k = 0; k < pieces.size(); ++k) pieces[k].outputs += outputs[k];
  }
  for (Piece& piece : pieces) combine(piece.outputs, piece.state);
}

Program::Value NetworkDynamics::add_steps(Program& program, Program::Value inputs,
                                          Program::Value measured) const {
  using enum Program::Function;
  Program::Value sum = 0;
  for (const Network& member : members_) {
    const Program::Value own = add_network_steps(program, member, inputs, {}, measured);
    sum = &member == &members_.front() ? own : program.map(add, sum, own);
  }
  const Program::Value mean = program.map_with(multiply, sum, 1.0 / members_.size());
  if (!traits_.pooled) return mean;
  const Program::Value earlier = program.state(Vector::Zero(output_count()));
  const Program::Value counted = program.state(Vector::Zero(1));
  const Program::Value total = program.map(add, earlier, mean);
  const Program::Value count = program.map_with(add, counted, 1);
  program.remember(earlier, total);
  program.remember(counted, count);
  return program.map(divide, total, count);
}

Json NetworkDynamics::to_json() const {
  Json members = Json::array();
  for (const Network& member : members_) members.push_back(member.to_json());
  return {{"kind", traits_.kind},
          {"name", traits_.noun},
          {"memory", traits_.memory},
          {"pooled", traits_.pooled},
          {"members", members}};
}

NetworkDynamics NetworkDynamics::from_json(const Json& tree) {
  Traits traits{tree.at("kind"), tree.at("name"), tree.at("memory"), tree.at("pooled")};
  constexpr Index longest_memory = 100'000'000;
  if (find_kind(traits.kind).learns != Learns::dynamics || traits.memory < 0 ||
      traits.memory > longest_memory)
    throw InvalidArgument("its kind or its memory is not that of a dynamic model");
  std::vector<Network> members;
  for (const Json& member : tree.at("members")) members.push_back(Network::from_json(member));
  return {std::move(members), std::move(traits)};
}

}  // namespace widrow
