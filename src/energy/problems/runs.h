// What the annealers share.
#pragma once

#include <vector>

#include "widrow/core/random.h"
#include "widrow/energy/anneal.h"

namespace widrow {

/// A run cools in so many stages. After each it notes its value, and asks whether to stop.
inline constexpr int cooling_stages = 100;

/// Exponential variates in a random order: Metropolis takes a move that costs less than the
/// temperature times one of them. A table spares a logarithm for each move.
inline constexpr Index noise_size = 4096;
inline constexpr Index noise_overlap = 64;  ///< A run of so many may be read from any place.
const std::vector<float>& exponential_noise();

/// Is called after each stage. False means that the run must end.
using StageDone = std::function<bool()>;

/// Makes `count` runs on the options' threads, and returns the one of least sign * value.
Solution best_of_runs(Index count, double sign, const AnnealOptions& options,
                      const std::function<Solution(Random&, const StageDone&)>& run);

}  // namespace widrow
