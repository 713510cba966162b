#include <fmt/format.h>

#include "fit/series/arx.h"
#include "fit/series/comparison.h"
#include "fit/series/network_dynamics.h"

namespace widrow {
namespace {

constexpr Index most_baseline_rows = 3000;

Rival tapped_rival(std::string name, const Taps& taps, const Network& plain, bool pooled) {
  return {std::move(name),
          std::make_shared<const NetworkDynamics>(
              std::vector{taps.close(plain)},
              NetworkDynamics::Traits{.memory = taps.longest(), .pooled = pooled})};
}

/// Each target as it was `delay` rows ago.
Rival naive_rival(std::string name, const SeriesProblem& problem, Index delay) {
  Taps taps(problem, std::vector<Delays>(problem.signal_count()), {static_cast<int>(delay)});
  Network plain = mlp({taps.count(), taps.outputs});
  plain.connections.front().weights.values.rightCols(taps.outputs).setIdentity();
  return tapped_rival(std::move(name), taps, plain, false);
}

Network fit_softmax(const Dataset& rows, const std::vector<Index>& classes) {
  Network network = mlp(rows.inputs.cols(), {}, classes, {.output_transfer = Transfer::softmax});
  train(network, rows, {.trainer = Trainer::lbfgs, .max_epochs = 40, .weight_decay = 1});
  return network;
}

}  // namespace

std::vector<Rival> series_baselines(const SeriesProblem& problem) {
  // The latest rows are enough for so few weights.
  const std::vector<Stretch> stretches = latest_of(problem.everything(), 3 * most_baseline_rows);
  const LinearStructure structure = !problem.per_sequence
                                        ? LinearStructure::identify(problem, stretches, 1200)
                                        : LinearStructure();
  const Taps taps =
      structure.taps(problem, delay_range(0, structure.order), delay_range(1, structure.order));
  const Dataset rows = taps.regressors(problem, stretches, most_baseline_rows);
  std::vector baselines{
      tapped_rival(problem.feedback ? "linear ARX" : "linear model", taps,
                   problem.classes.empty() ? fit_linear(rows) : fit_softmax(rows, problem.classes),
                   problem.per_sequence)};
  if (!problem.feedback) return baselines;
  baselines.push_back(naive_rival("last value", problem, 1));
  for (const Index season : problem.seasons)
    baselines.push_back(naive_rival(fmt::format("{} steps ago", season), problem, season));
  return baselines;
}

}  // namespace widrow
