#include "energy/problems/runs.h"

#include <cmath>
#include <mutex>

#include "widrow/core/threads.h"

namespace widrow {

void AnnealOptions::declare(OptionList& list) {
  list.add("sweeps", sweeps, "How many moves each run tries for each city or node", {1, 1e12});
  list.add("restarts", restarts, "How many runs to take the best of; for a graph, in sixteens",
           {1, 1e6});
  list.add("boltzmann", boltzmann,
           "For a tour, anneal a Boltzmann machine with a unit for each city and position, as in "
           "textbooks. It is far weaker, and takes at most 100 cities");
  list.add("seed", seed, "The seed of every random choice", {0});
  list.add("threads", threads,
           "How many threads to use; 0 for all cores. It never changes the result", {0, 4096});
}

Figure Solution::trace_figure() const {
  std::vector<double> shares(trace.size());
  for (std::size_t stage = 0; stage < shares.size(); ++stage)
    shares[stage] = (stage + 1.0) / cooling_stages;
  return {"Cooling", "The value in one run as its temperature fell.",
          Plot{.x = {"Share of the run", Axis::Scale::percent},
               .y = {"Value"},
               .series = {{Series::Mark::line, shares, trace}}}};
}

const std::vector<float>& exponential_noise() {
  static const std::vector<float> table = [] {
    Rows ranks = all_rows(noise_size);
    Random(0).shuffle(ranks);
    std::vector<float> quantiles(noise_size + noise_overlap);
    for (Index i = 0; i < std::ssize(quantiles); ++i)
      quantiles[i] = static_cast<float>(-std::log((ranks[i % noise_size] + 0.5) / noise_size));
    return quantiles;
  }();
  return table;
}

Solution best_of_runs(Index count, double sign, const AnnealOptions& options,
                      const std::function<Solution(Random&, const StageDone&)>& run) {
  const auto is_stopped = [&] { return options.stop != nullptr && options.stop->load(); };
  std::mutex mutex;
  Index stages = 0;
  const StageDone stage_done = [&] {
    const std::scoped_lock lock(mutex);
    ++stages;
    if (options.on_progress) options.on_progress(1.0 * stages / (count * cooling_stages));
    return !is_stopped();
  };
  Solution best;
  std::pair<double, Index> best_rank{infinity, count};
  with_threads(options.threads, [&] {
    parallel_for(count, [&](Index number) {
      if (number > 0 && is_stopped()) return;
      Random random(Random(options.seed).branch(number));
      Solution found = run(random, stage_done);
      const std::scoped_lock lock(mutex);
      if (const std::pair rank{sign * found.value, number}; rank < best_rank) {
        best_rank = rank;
        best = std::move(found);
      }
    });
  });
  best.interrupted = stages < count * cooling_stages && is_stopped();
  return best;
}

}  // namespace widrow
