#pragma once

#include <memory>

#include "widrow/network/network.h"

namespace widrow {

struct Plan;
namespace recurrent {
class RowSimulator;
}

/// A network made ready to run, which saves that work at each call. Threads may share one.
/// It must have no delays or cells: SequenceSimulator runs those.
class Simulator {
 public:
  explicit Simulator(const Network& network);

  /// A row of outputs for each row of `x`. A NaN input gives NaN in the outputs that it reaches.
  Matrix predict(MatrixView x) const;

  /// d output o / d input j for each row of `x`, in column o * inputs + j.
  Matrix input_derivatives(MatrixView x) const;

 private:
  std::shared_ptr<const Plan> plan_;
  Vector weights_;
  std::shared_ptr<const recurrent::RowSimulator> general_;  ///< If the network is not plain.
};

inline Matrix predict(const Network& network, MatrixView x) {
  return Simulator(network).predict(x);
}

/// A transfer function by itself, on a row of net inputs for each sample. `slopes`, if given,
/// receives each output's derivative by its own net input.
Matrix apply_transfer(Transfer transfer, MatrixView net_inputs, Matrix* slopes = nullptr);

}  // namespace widrow
