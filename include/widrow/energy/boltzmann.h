#pragma once

#include <cstdint>

#include "widrow/core/json.h"
#include "widrow/core/matrix.h"
#include "widrow/core/options.h"
#include "widrow/optimize/minimize.h"

namespace widrow {

/// How a chain of Gibbs updates is run. See declare() for each field's meaning.
struct GibbsOptions {
  double start_temperature = 4;
  int annealing_sweeps = 20;
  int sweeps = 20;
  std::int64_t seed = 0;

  void declare(OptionList& list);
};

struct BoltzmannOptions {
  Index hidden = 4;
  int max_epochs = 300;
  double learning_rate = 0.1;
  double momentum = 0.8;
  double weight_decay = 1e-3;
  /// Whether the phases' averages are summed over every state, or sampled. By default they are
  /// summed if there are at most 12 units.
  std::optional<bool> exact;
  Index chains = 100;
  GibbsOptions gibbs;

  void declare(OptionList& list);
};

/// A Boltzmann machine (Ackley, Hinton and Sejnowski 1985). Its units s are -1 or 1, the visible
/// ones first, and a state's probability is proportional to e^-E, with E = -s'Ws / 2 - b's.
///
/// Patterns are rows of the visible units' values, `off` or 1, with NaN for one that is not known.
struct Boltzmann {
  /// Sums over every state take at most so many units.
  static constexpr Index most_exact_units = 24;

  Matrix weights;  ///< Symmetric, with a zero diagonal.
  Vector biases;
  Index visible = 0;
  double off = -1;

  /// Averages of s s' and of s.
  struct Averages {
    Matrix products;
    Vector units;
  };

  /// With the known units of each pattern clamped in turn; one row of NaN gives the free phase.
  Averages exact_averages(MatrixView patterns) const;
  Averages sampled_averages(MatrixView patterns, const GibbsOptions& options) const;

  /// ln P(pattern) for each row, exactly.
  Vector log_likelihood(MatrixView patterns) const;
  /// Each row comes from a chain of its own.
  Matrix sample(Index count, const GibbsOptions& options = {}) const;
  /// For each visible unit, the probability that it is on, given the pattern's known units.
  Matrix probabilities(MatrixView patterns, const GibbsOptions& options = {}) const;
  /// Fills in the units that are not known, from the lowest energy that annealing finds.
  Matrix complete(MatrixView patterns, const GibbsOptions& options = {}) const;

  /// Throws InvalidArgument if the fields disagree.
  void check() const;
  Json to_json() const;
  static Boltzmann from_json(const Json& tree);
};

struct TrainedBoltzmann {
  Boltzmann machine;
  /// Its loss is the root mean square of <s s'>clamped - <s s'>free, which is the gradient.
  TrainReport report;
};

/// Climbs the likelihood by the rule dW = learning_rate * (<s s'>clamped - <s s'>free).
TrainedBoltzmann train_boltzmann(MatrixView patterns, const BoltzmannOptions& options = {},
                                 const EpochCallback& callback = {});

}  // namespace widrow
