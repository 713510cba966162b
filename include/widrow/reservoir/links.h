#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "widrow/core/json.h"
#include "widrow/core/program.h"

namespace widrow {

namespace kernels {
struct NetInput;
}

/// The sparse recurrent weights W of a reservoir. Every unit has the same number of sources, and
/// every link its own weight. Units come in groups of 8 whose sources are random runs of 8
/// neighbours around a ring, so that W x takes whole vectors. It is immutable and cheap to copy.
class Links {
 public:
  static constexpr Index group = 8;
  static constexpr Index most_units = 100000;

  /// Weights of mean 0 and variance 1 / per_unit(). Each unit reads the share `connectivity` of the
  /// units, or by default 10 of them, and always at least one. Throws InvalidArgument if they would
  /// not fit in memory.
  static Links random(Index units, std::optional<double> connectivity, std::uint64_t seed);
  /// As random(), scaled to a spectral radius of 1. A draw whose radius is near zero, or cannot be
  /// measured, is replaced.
  static Links with_unit_radius(Index units, std::optional<double> connectivity,
                                std::uint64_t seed);
  /// The same links, with each weight w from unit j replaced by |w| factors[j].
  Links signed_by_source(const Vector& factors) const;

  Index units() const { return units_; }
  Index per_unit() const { return per_unit_; }
  /// The units, rounded up to whole groups.
  Index length() const { return round_up(units_, group); }
  /// The size of a vector of sources: a value for each unit, and room for close_ring().
  Index ring_size() const { return length() + group; }

  /// Repeats the first values after the last. Call it whenever `sources` has changed.
  void close_ring(double* sources) const {
    for (Index i = 0; i < group; ++i) sources[units_ + i] = sources[i];
  }
  /// gain W sources + dense' (1, inputs) + noise, as the kernels take it. The rows of `dense`, if
  /// it has any, and `noise`, unless it is null, are length() long.
  kernels::NetInput net_input(double gain, const double* sources, const Matrix& dense,
                              const double* inputs, const double* noise) const;
  /// Adds steps for the same, without noise.
  Program::Value add_steps(Program& program, double gain, Program::Value sources,
                           const Matrix& dense, Program::Value inputs) const;

  /// out = gain W sources, which closes the ring first. `out` is length() long.
  void multiply(double gain, double* sources, double* out) const;
  /// W, with a row for each unit and a column for each source.
  Matrix matrix() const;
  /// The largest magnitude of W's eigenvalues, or nothing if the search for it does not converge.
  std::optional<double> spectral_radius() const;

  Json to_json() const;
  static Links from_json(const Json& tree);

 private:
  struct Arrays;

  Links(Index units, Index per_unit);
  double& weight(Index unit, Index link) const;
  Index source(Index unit, Index link) const;

  Index units_;
  Index per_unit_;
  std::shared_ptr<Arrays> arrays_;
};

}  // namespace widrow
