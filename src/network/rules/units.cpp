#include "widrow/network/units.h"

#include <fmt/format.h>

#include <utility>

#include "widrow/core/error.h"

namespace widrow {
namespace {

Network threshold_unit(const Vector& weights, double bias) {
  Network network = single_layer(weights.size(), 1, Transfer::step);
  network.connections[0].weights.values = weights.transpose();
  network.layers[0].bias->values(0, 0) = bias;
  return network;
}

/// Hidden unit k fires if more than k inputs are on, and they count alternately for and against.
Network parity(Index inputs) {
  Network network = mlp({inputs, inputs, 1}, {Transfer::step, Transfer::step});
  network.connections[0].weights.values.setConstant(2);
  for (Index k = 0; k < inputs; ++k) {
    network.layers[0].bias->values(k, 0) = -2.0 * k - 1;
    network.connections[1].weights.values(0, k) = k % 2 == 0 ? 2 : -2;
  }
  network.layers[1].bias->values(0, 0) = -1;
  return network;
}

}  // namespace

Network mcculloch_pitts(Index excitatory, Index inhibitory, Index threshold) {
  if (excitatory < 0 || inhibitory < 0 || threshold < 0)
    throw InvalidArgument(fmt::format(
        "a McCulloch-Pitts unit cannot have {} excitatory inputs, {} inhibitory and a threshold of "
        "{}; each must be 0 or more",
        excitatory, inhibitory, threshold));
  Vector weights = Vector::Ones(excitatory + inhibitory);
  weights.tail(inhibitory).setConstant(-excitatory - 1.0);  // one outweighs all the others
  return threshold_unit(weights, -static_cast<double>(threshold));
}

Network logic_gate(Gate gate, Index inputs) {
  if (inputs < 1) throw InvalidArgument(fmt::format("a gate needs inputs, but has {}", inputs));
  if (gate == Gate::odd) return parity(inputs);
  // Each net input is odd, so none lies on the threshold.
  const double sign = gate == Gate::all || gate == Gate::any ? 1 : -1;
  const double needed = gate == Gate::all || gate == Gate::not_all ? inputs : 1;
  return threshold_unit(Vector::Constant(inputs, 2 * sign), sign * (1 - 2 * needed));
}

Network single_layer(Index inputs, Index units, Transfer transfer, bool has_bias,
                     std::vector<int> delays) {
  Network network;
  const Source input = network.add_input(inputs);
  network.outputs = {network.add_layer(units, transfer, has_bias)};
  network.connect(input, 0, std::move(delays));
  network.check();
  return network;
}

Network competitive_layer(Index inputs, const std::vector<Index>& sizes, Topology topology,
                          bool has_bias) {
  Matrix positions = grid_positions(sizes, topology);
  Network network = single_layer(inputs, positions.rows(), Transfer::winner, has_bias);
  network.connections[0].function = WeightFunction::negative_distance;
  network.layers[0].positions = std::move(positions);
  return network;
}

}  // namespace widrow
