// The steps of reservoirs, and of their on-line readout. Vectors lie along the units, and a
// `length` is a multiple of link_group.
#pragma once

#include <cstdint>

#include "kernels/block.h"

namespace widrow::kernels {

/// How many neighbouring units read neighbouring sources, so that a sparse product needs no gather.
inline constexpr Index link_group = row_multiple<double>;

/// Unit l of group g has `count` links. Link j has the weight weights[(g count + j) link_group + l]
/// and comes from source starts[g count + j] + l.
struct GroupedLinks {
  const double* weights;
  const std::int32_t* starts;
  Index count;
  double gain;
};

/// gain links sources + dense[0] + sum_i inputs[i] dense[1 + i] + noise. `dense` may have no rows,
/// and `noise` may be null.
struct NetInput {
  GroupedLinks links;
  const double* sources;
  Block<const double> dense;
  Index dense_rows;
  const double* inputs;
  const double* noise;
};

void net_input(const NetInput& net, double* out, Index length);

/// state += leak (tanh(net) - state), where `state` is the net input's sources. `out` gets a copy.
void echo_step(const NetInput& net, double leak, double* state, double* out, Index length);

/// Keeps a decaying trace out of the denormal range, where arithmetic is slow.
inline constexpr double trace_floor = 1e-100;

/// Leaky integrate-and-fire neurons. Each rate is the share of the way that is gone in a tick.
struct Neurons {
  double membrane_rate;
  double filter_rate;
  double refractory;  ///< In ticks.
  const double* synapse_rates;
  double* potentials;
  double* waits;     ///< Ticks until each may integrate again.
  double* synapses;  ///< Its spikes, as other neurons feel them.
  double* traces;    ///< Its spikes, as the readout sees them.
};

/// One tick, with a threshold of 1 and a reset to 0. `currents` become the spikes, 1 or 0.
void fire(const Neurons& neurons, double* currents, Index length);

/// Givens rotations that make the upper triangle R, packed row by row, the factor of
/// keep^2 R'R + row row'. `row` has any `size`, and becomes (R'R)^-1 row for the new R if `solve`.
void rotate_into(double* factor, double keep, double* row, Index size, bool solve);

}  // namespace widrow::kernels
