#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "widrow/core/json.h"
#include "widrow/core/options.h"
#include "widrow/optimize/objective.h"

namespace widrow {

enum class Trainer {
  lm,         ///< Levenberg-Marquardt
  bayes,      ///< Levenberg-Marquardt with a weight decay set by the evidence
  lbfgs,      ///< Limited-memory BFGS
  scg,        ///< Scaled conjugate gradients
  rprop,      ///< Resilient back-propagation
  adam,       ///< Adam, on mini-batches
  gd,         ///< Gradient descent on all the rows at once
  sgd,        ///< Gradient descent on mini-batches, or on one row at a time
  quickprop,  ///< A parabola for each weight
  cg,         ///< Conjugate gradients with a line search
  bfgs,       ///< BFGS with its whole matrix
  oss,        ///< One-step secant
  annealing,  ///< Simulated annealing. It and those below need no gradient.
  swarm,      ///< Particle swarm
  genetic,    ///< A genetic algorithm
  cmaes,      ///< The evolution strategy with covariance matrix adaptation
};
constexpr auto names(Trainer /*tag*/) {
  return std::array{"lm",        "bayes", "lbfgs", "scg", "rprop",     "adam",  "gd",      "sgd",
                    "quickprop", "cg",    "bfgs",  "oss", "annealing", "swarm", "genetic", "cmaes"};
}
/// These step on a few rows at a time, at a rate whose schedule depends on max_epochs.
constexpr bool uses_batches(Trainer trainer) {
  return trainer == Trainer::adam || trainer == Trainer::sgd;
}
/// These take any Objective. An epoch is a generation, and the weights are the best yet seen.
constexpr bool is_gradient_free(Trainer trainer) { return trainer >= Trainer::annealing; }

/// How much of its last direction cg keeps, and when it starts afresh.
enum class ConjugateRule { polak_ribiere, fletcher_reeves, powell_beale };
constexpr auto names(ConjugateRule /*tag*/) {
  return std::array{"polak_ribiere", "fletcher_reeves", "powell_beale"};
}

/// How cg, bfgs and oss find a step's length: until the loss has fallen and its slope has flattened
/// (the strong Wolfe conditions), or by shrinking until the loss has fallen.
enum class LineSearch { wolfe, backtracking };
constexpr auto names(LineSearch /*tag*/) { return std::array{"wolfe", "backtracking"}; }

/// How Levenberg-Marquardt changes its damping: by the ratio of the actual to the predicted
/// decrease, or by fixed factors.
enum class DampingRule { gain_ratio, marquardt };
constexpr auto names(DampingRule /*tag*/) { return std::array{"gain_ratio", "marquardt"}; }

/// See declare() for each field's meaning. A trainer ignores the fields of the others.
struct TrainOptions {
  Trainer trainer = Trainer::lm;
  int max_epochs = 1000;
  double max_seconds = infinity;
  double goal = -infinity;
  double min_gradient = 0;
  double tolerance = 1e-9;
  int patience = 20;
  double weight_decay = 0;
  Precision precision = Precision::mixed;

  DampingRule damping_rule = DampingRule::gain_ratio;
  std::optional<double> damping;
  double damping_increase = 10;
  double damping_decrease = 0.1;
  double max_damping = infinity;

  double scg_sigma = 5e-5;
  double scg_lambda = 5e-7;

  double learning_rate = 0.01;
  int batch_size = 64;
  bool anneal = true;
  std::int64_t seed = 0;

  /// gd and sgd step by v = momentum * v - learning_rate * g, where g is the gradient of the loss
  /// that reports show.
  double momentum = 0.9;
  bool nesterov = false;
  bool adaptive_rate = false;
  double rate_increase = 1.05;
  double rate_decrease = 0.7;
  double max_loss_growth = 1.04;

  double rprop_start = 0.07;
  double rprop_increase = 1.2;
  double rprop_decrease = 0.5;
  double rprop_max = 50;
  double quickprop_growth = 1.75;

  ConjugateRule cg_rule = ConjugateRule::polak_ribiere;
  LineSearch line_search = LineSearch::wolfe;
  double search_decrease = 1e-4;
  std::optional<double> search_slope;

  std::optional<int> population;
  double spread = 0.5;
  std::optional<double> temperature;
  double cooling = 0.99;
  double inertia = 0.7298;
  double attraction = 1.49618;
  double crossover_rate = 0.9;
  std::optional<double> mutation_rate;

  /// Where bayes starts instead of weight_decay: an earlier run's Evidence::weight_decay. If the
  /// groups have changed, each starts at its geometric mean. Front ends do not offer it.
  Vector group_decay;

  void declare(OptionList& list);
};

enum class StopReason {
  max_epochs,
  max_seconds,
  goal,
  small_gradient,
  converged,   ///< The loss has settled, to within the tolerance.
  no_descent,  ///< No step lowers the loss: a minimum, to working precision.
  validation,
  callback,
  diverged,
};
constexpr auto names(StopReason /*tag*/) {
  return std::array{"max_epochs", "max_seconds", "goal",     "small_gradient", "converged",
                    "no_descent", "validation",  "callback", "diverged"};
}

/// The state after `number` epochs. What a trainer does not measure is NaN.
struct Epoch {
  int number = 0;
  double loss =
      missing;  ///< Without any penalty. For adam and sgd, the mean over the epoch's batches.
  double validation_loss = missing;
  double gradient = missing;  ///< The norm of the loss's gradient, known once the next step starts.
  double damping = missing;
  double effective_parameters = missing;
  double seconds = 0;
  /// The learning rate of gd and sgd; the spread of the points that a gradient-free trainer tries.
  double step_size = missing;
};

/// What Bayesian regularisation inferred.
struct Evidence {
  double effective_parameters = missing;
  double noise = missing;  ///< The residuals' standard deviation; NaN for a classifier.
  Vector weight_decay;     ///< For each of the objective's prior groups.
};

struct TrainReport {
  Trainer trainer = Trainer::lm;
  Precision precision = Precision::float64;  ///< That of the last epoch.
  StopReason stop_reason = StopReason::max_epochs;
  std::string message;
  int epochs = 0;
  int best_epoch = 0;     ///< The epoch whose weights were returned.
  double loss = missing;  ///< At best_epoch.
  std::optional<Evidence> evidence;
  std::vector<Epoch> history;  ///< From epoch 0.
};

enum class Next { proceed, stop };
/// Sees each epoch from 0, and the weights after it.
using EpochCallback = std::function<Next(const Epoch&, const Vector& weights)>;

class Stepper;

/// A training run, advanced an epoch at a time. A run restored from save() continues bit for bit.
class Minimizer {
 public:
  /// The objectives must outlive the run. With a `validation` objective, the run stops after
  /// `patience` epochs that do not improve on it. Throws InvalidArgument if the trainer needs more
  /// than the objective offers, or more memory than there is.
  Minimizer(Objective& objective, Vector start, const TrainOptions& options,
            Objective* validation = nullptr);
  ~Minimizer();

  /// Runs one epoch. False, with nothing done, once there is a reason to stop.
  bool step();
  /// Runs to the end.
  void run(const EpochCallback& callback = {});

  const Epoch& last_epoch() const { return history_.back(); }
  /// The weights with the least validation loss if there is one, else the latest finite ones.
  const Vector& best_weights() const { return best_weights_; }
  TrainReport report() const;

  Json save() const;
  /// Takes up a saved run of the same problem. The limits in the options may have changed.
  void restore(const Json& state);

 private:
  std::optional<StopReason> limit_reached() const;
  void record_epoch(double seconds);

  TrainOptions options_;
  Objective& objective_;
  Objective* validation_;
  std::unique_ptr<Stepper> stepper_;
  std::vector<Epoch> history_;
  Vector best_weights_;
  int best_epoch_ = 0;
  std::optional<StopReason> stopped_;
};

/// Runs a Minimizer from `weights`, and leaves the best ones there.
TrainReport minimize(Objective& objective, Vector& weights, const TrainOptions& options = {},
                     const EpochCallback& callback = {}, Objective* validation = nullptr);

}  // namespace widrow
