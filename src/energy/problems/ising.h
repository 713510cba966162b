#pragma once

#include "energy/problems/runs.h"
#include "kernels/stochastic.h"

namespace widrow {

/// A Boltzmann machine with sparse weights, whose energy is as kernels::SpinSystem has it.
class Ising {
 public:
  /// Each edge's weight is its J. `fields` is empty, or has an h for each node.
  Ising(const Graph& couplings, double scale, std::vector<float> fields = {});

  /// Calls visit(other spin, J) for each of a spin's links.
  template <class Visit>
  void for_each_link(Index spin, const Visit& visit) const {
    for (Index k = starts_[spin]; k < starts_[spin + 1]; ++k) visit(neighbors_[k], couplings_[k]);
  }
  /// The root mean square of a field among random spins. Order sets in a little below it.
  double typical_field() const;

  /// Cools sixteen copies at once, linearly from `temperature` to zero, for each of the options'
  /// restarts. `finish` makes a valid solution of a copy's 0 and 1; `measure` gives its value as it
  /// is.
  Solution anneal(double temperature, double balance, double sign, const AnnealOptions& options,
                  const std::function<double(const Rows&)>& measure,
                  const std::function<Solution(Rows)>& finish) const;

 private:
  Rows starts_;
  std::vector<std::int32_t> neighbors_;
  std::vector<float> couplings_;
  std::vector<float> fields_;
};

}  // namespace widrow
