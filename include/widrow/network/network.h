#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "widrow/core/json.h"
#include "widrow/core/matrix.h"
#include "widrow/kernels/transfer.h"

namespace widrow {

/// How a connection's weight row w meets its source p: w.p, |w - p|, -|w - p|, or w.p / sum(p).
enum class WeightFunction { dot, distance, negative_distance, normalized_dot };
constexpr auto names(WeightFunction /*tag*/) {
  return std::array{"dot", "distance", "negative_distance", "normalized_dot"};
}

/// How a layer combines its connections and its bias.
enum class NetInput { sum, product };
constexpr auto names(NetInput /*tag*/) { return std::array{"sum", "product"}; }

/// How a layer's output a follows from its net input n and its own past. f is its transfer
/// function, s the logistic function, and ' marks the step before.
enum class Cell {
  none,  ///< a = f(n)
  /// n has four blocks, i f g o: c = s(f) c' + s(i) tanh(g), and a = s(o) tanh(c).
  lstm,
  /// n has three blocks, r z g: a = s(z) a' + (1 - s(z)) tanh(g). The part of g that comes from the
  /// layer itself is first multiplied by s(r).
  gru,
  leaky,       ///< a = (1 - rate) a' + rate f(n)
  continuous,  ///< c = (1 - rate) c' + rate n, and a = f(c): Euler's rule for tau dc/dt = n - c.
};
constexpr auto names(Cell /*tag*/) {
  return std::array{"none", "lstm", "gru", "leaky", "continuous"};
}

/// A connection's weights or a layer's bias, a row for each of the layer's net inputs.
struct Weights {
  Matrix values;
  bool learn = true;  ///< If false, training and initialisation leave them alone.
};

struct Layer {
  std::string name;
  Index size = 0;
  Transfer transfer = Transfer::linear;
  NetInput net_input = NetInput::sum;
  std::optional<Weights> bias;  ///< One column.
  Matrix positions;             ///< Empty, or each unit's place on a grid, a row a unit.
  Cell cell = Cell::none;
  Matrix rates;  ///< For leaky and continuous cells, one column: each unit's rate, from 0 to 1.

  Index gates() const { return cell == Cell::lstm ? 4 : cell == Cell::gru ? 3 : 1; }
  /// The number of net inputs: a block of `size` for each gate.
  Index net_size() const { return gates() * size; }
};

/// Where a connection comes from: one of the network's inputs, or a layer.
struct Source {
  bool is_input = true;
  Index number = 0;

  static Source input(Index number) { return {true, number}; }
  static Source layer(Index number) { return {false, number}; }
  bool operator==(const Source&) const = default;
};

struct Connection {
  Source from;
  Index to = 0;                ///< A layer.
  std::vector<int> delays{0};  ///< The weights have a block of columns for each, in this order.
  WeightFunction function = WeightFunction::dot;
  Weights weights;
};

/// A graph of layers with any number of inputs and outputs. It is a plain value: copy it, and edit
/// its fields. In data, the inputs' columns stand side by side in order, and so do the outputs'.
///
/// A graph with delays or cells runs on sequences (recurrent.h); any other also runs on rows.
struct Network {
  std::vector<Index> inputs;  ///< The size of each.
  std::vector<Layer> layers;
  std::vector<Connection> connections;
  std::vector<Index> outputs;  ///< The layers whose values are the network's.

  Source add_input(Index size);
  /// Returns the layer's number. Its bias starts at zero.
  Index add_layer(Index size, Transfer transfer, bool has_bias = true);
  /// A layer of tanh cells with a bias, and `rate` if they are leaky or continuous. Their net
  /// inputs see the layer's own past only once it is connected to itself.
  Index add_cells(Index size, Cell cell, double rate = 1);
  /// Its weights start at zero. The reference holds until the next connection is made.
  Connection& connect(Source from, Index to, std::vector<int> delays = {0});

  Index size_of(Source source) const;
  Index input_count() const;
  Index output_count() const;

  /// Whether it has a delay or a cell, so that its outputs depend on earlier steps.
  bool is_dynamic() const;
  /// Whether it is all summed, undelayed dot products, with no cells.
  bool is_plain() const;

  /// The weights that learn, as one vector: layer by layer, and within a layer row by row, each
  /// row's weights in the order of `connections` and then its bias.
  Vector weights() const;
  void set_weights(const Vector& flat);
  Index weight_count() const;

  /// Throws InvalidArgument if a part refers to one that is not there, or has the wrong shape.
  void check() const;

  /// The sizes from input to output, such as "8-30-1".
  std::string shape() const;

  Json to_json() const;
  static Network from_json(const Json& tree);
};

/// Which connections skip layers: none, the input to the output, or all that can (a cascade).
enum class Shortcuts { none, output, all };
constexpr auto names(Shortcuts /*tag*/) { return std::array{"none", "output", "all"}; }

struct MlpOptions {
  Transfer transfer = Transfer::tanh;
  Transfer output_transfer = Transfer::linear;
  Shortcuts shortcuts = Shortcuts::none;
};

/// A multilayer perceptron with zero weights. `sizes` runs from the input to the output.
Network mlp(const std::vector<Index>& sizes, const MlpOptions& options = {});

/// One with several output layers, of sizes `heads`, which all read the last hidden layer.
Network mlp(Index inputs, const std::vector<Index>& hidden, const std::vector<Index>& heads,
            const MlpOptions& options = {});

}  // namespace widrow
