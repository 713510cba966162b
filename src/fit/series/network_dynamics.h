#pragma once

#include <string>
#include <vector>

#include "widrow/fit/dynamics.h"
#include "widrow/network/recurrent.h"

namespace widrow {

/// The mean of one or more dynamic networks, each of which feeds back its own outputs.
class NetworkDynamics final : public Dynamics {
 public:
  struct Traits {
    std::string kind = "narx";
    std::string noun = "NARX network";
    Index memory = 1;
    bool pooled = false;  ///< Whether it gives the mean of its outputs so far.
  };

  /// Throws InvalidArgument unless the members agree in their numbers of inputs and outputs.
  NetworkDynamics(std::vector<Network> members, Traits traits);

  const std::vector<Network>& members() const { return members_; }

  std::string kind() const override { return traits_.kind; }
  std::string summary() const override;
  Index input_count() const override { return members_.front().input_count(); }
  Index output_count() const override { return members_.front().output_count(); }
  Index memory() const override { return traits_.memory; }

  /// Each member's state, and then if it is pooled the sum of the outputs and their count.
  Vector initial_state() const override { return Vector::Zero(places_.back() + pool_size()); }
  Matrix run(MatrixView inputs, MatrixView measured, Vector& state) const override;
  void run_each(std::span<Piece> pieces) const override;
  Program::Value add_steps(Program& program, Program::Value inputs,
                           Program::Value measured) const override;

  Json to_json() const override;
  static NetworkDynamics from_json(const Json& tree);

 private:
  Index pool_size() const { return traits_.pooled ? output_count() + 1 : 0; }
  State member_state(std::size_t member, const Vector& state) const;
  /// From the sum of the members' outputs to the model's.
  void combine(Matrix& outputs, Vector& state) const;

  std::vector<Network> members_;
  Traits traits_;
  std::vector<SequenceSimulator> simulators_;
  Rows places_{0};  ///< Where each member's state starts, and where the last ends.
};

}  // namespace widrow
