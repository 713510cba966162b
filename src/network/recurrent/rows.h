#pragma once

#include "network/recurrent/circuit.h"

namespace widrow::recurrent {

/// What Simulator does for a network that is not plain.
class RowSimulator {
 public:
  /// Throws InvalidArgument if it is dynamic.
  explicit RowSimulator(const Network& network);

  Matrix predict(const MatrixView& x) const;
  Matrix input_derivatives(const MatrixView& x) const;

 private:
  Engine<double> engine_;
};

}  // namespace widrow::recurrent
