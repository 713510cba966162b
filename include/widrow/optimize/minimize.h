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
  lm,     ///< Levenberg-Marquardt
  bayes,  ///< Levenberg-Marquardt with a weight decay set by the evidence
  lbfgs,  ///< Limited-memory BFGS
  scg,    ///< Scaled conjugate gradients
  rprop,  ///< Resilient back-propagation
  adam,   ///< Adam, on mini-batches
};
constexpr auto names(Trainer /*tag*/) {
  return std::array{"lm", "bayes", "lbfgs", "scg", "rprop", "adam"};
}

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
  double loss = missing;  ///< Without any penalty. For Adam, the mean over the epoch's batches.
  double validation_loss = missing;
  double gradient = missing;  ///< The norm of the loss's gradient, known once the next step starts.
  double damping = missing;
  double effective_parameters = missing;
  double seconds = 0;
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
