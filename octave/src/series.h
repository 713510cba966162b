#pragma once

#include "graph.h"
#include "widrow/network/adapt.h"
#include "widrow/network/sequence.h"

namespace widrow::oct {

/// Concurrent sequences of one length, after the inputs' process functions. In each matrix, row
/// step * samples + sample is one sample at one step, and the signals stand side by side.
struct Series {
  /// `data` is what wdr.series makes.
  Series(const Graph& graph, const Struct& data);

  Index rows() const { return samples * steps; }
  /// One sample's rows of any such matrix.
  Matrix of_sample(const Matrix& all, Index sample) const;
  /// One sample's inputs and delay states.
  Sequence sequence(const Network& network, Index sample) const;
  DelayLines delay_lines(const Network& network, Index first_sample, Index count) const;

  Index samples;
  Index steps;
  Matrix inputs;
  Matrix past_inputs;  ///< Xi.
  Matrix past_layers;  ///< Ai.
};

/// If only the inputs are delayed, gives each connection an input of its own that holds its taps,
/// so that the rows no longer depend on one another. The weights keep their order.
void unroll_input_delays(Network& network, Series& series);

/// A row for each of the series', of the network's outputs.
Matrix run_series(const Network& network, const Series& series);

}  // namespace widrow::oct
