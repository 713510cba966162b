#pragma once

#include <type_traits>
#include <vector>

#include "widrow/network/network.h"

namespace widrow {

/// What enters a layer, in the order of the flat weight vector: its connections, then its bias.
template <class Net>
auto parts_of(Net& network, Index layer) {
  struct Part {
    std::conditional_t<std::is_const_v<Net>, const Weights, Weights>* weights;
    const Connection* connection;  ///< Null for the bias.
  };
  std::vector<Part> parts;
  for (auto& connection : network.connections)
    if (connection.to == layer) parts.push_back({&connection.weights, &connection});
  if (auto& bias = network.layers[layer].bias) parts.push_back({&*bias, nullptr});
  return parts;
}

/// A network's graph as offsets into a pass's memory and into the flat weight vector.
///
/// A pass has a *value row* for each input column and unit, and after each input and layer a row
/// of ones, so that a bias is one more column of the connection before it. It has a *unit row* for
/// each unit's slope and delta.
struct Plan {
  /// A run of value rows that enters a layer through one matrix of weights.
  struct Term {
    Index value_row;
    Index width;         ///< With the bias, if that has been merged in.
    Index source_size;   ///< Without it; 0 for a bias alone.
    Index source_layer;  ///< -1 for an input.
    bool learns;
    Index offset;  ///< Of its first weight, in the flat vector or in `frozen`.
    Index stride;  ///< Between one unit's weights and the next's.
  };

  struct Step {
    Index size = 0;
    Transfer transfer = Transfer::linear;
    Index value_row = 0;
    Index unit_row = 0;
    Index output_column = -1;  ///< -1 if it is not an output.
    bool feeds_layers = false;
    std::vector<Term> terms;
    Index offset = 0;  ///< Its weights that learn are a row-major matrix here in the flat vector.
    Rows columns;      ///< The value row under each of that matrix's columns.

    /// Whether each of its units affects one output alone, so that its deltas for all the outputs
    /// fit in one set of rows.
    bool is_diagonal() const {
      return output_column >= 0 && !feeds_layers && transfer != Transfer::softmax;
    }
  };

  /// Throws InvalidArgument for a graph that is not one of summed, undelayed dot products.
  explicit Plan(const Network& network);

  std::vector<Step> layers;  ///< Numbered as in the network.
  Rows order;                ///< Each layer comes after its sources.
  Rows outputs;
  Rows input_rows;  ///< The value row of each input column.
  Rows ones_rows;
  Index value_rows = 0;
  Index diagonal_units = 0;  ///< Their unit rows come first.
  Index dense_units = 0;
  Index output_count = 0;
  Index weight_count = 0;
  Index work = 0;              ///< About the multiply-adds of one sample's forward pass.
  std::vector<double> frozen;  ///< The weights that do not learn.

  Index units() const { return diagonal_units + dense_units; }
};

}  // namespace widrow
