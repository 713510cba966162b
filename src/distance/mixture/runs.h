// What k-means and EM share: the loop of epochs, and the best of several restarts.
#pragma once

#include <algorithm>
#include <optional>

#include "widrow/core/error.h"
#include "widrow/core/threads.h"
#include "widrow/distance/stepping.h"

namespace widrow {

/// Leaves the run to `driver`, if there is one.
inline void drive(const Stepping& stepping, Index run, const Driver& driver, int max_epochs,
                  const std::function<bool()>& stop) {
  if (driver) return driver(run, stepping);
  for (int epoch = 0; epoch < max_epochs; ++epoch)
    if (stepping.step().converged || (stop && stop())) return;
}

inline void check_state(const Stepping::State& saved, const Stepping::State& like) {
  const auto shape = [](const Matrix& part) { return std::pair(part.rows(), part.cols()); };
  if (!std::ranges::equal(saved, like, {}, shape, shape))
    throw InvalidArgument("the checkpoint is of another size than this fit");
}

/// The run(0), ..., run(count - 1) of least `loss`, and the first of equals.
template <class Run, class Loss>
auto best_of_runs(Index count, Index rows, const std::function<bool()>& stop, const Run& run,
                  const Loss& loss) {
  using Result = std::optional<decltype(run(0))>;
  // Small runs go side by side; large ones use every thread themselves.
  const Index together = rows < 16384 ? 16 : 1;
  Result best;
  for (Index first = 0; first < count && !(best && stop && stop()); first += together) {
    std::vector<Result> results(std::min(together, count - first));
    parallel_for(std::ssize(results), [&](Index i) { results[i] = run(first + i); });
    for (Result& result : results)
      if (!best || std::invoke(loss, *result) < std::invoke(loss, *best)) best = std::move(result);
  }
  return std::move(*best);
}

}  // namespace widrow
