#pragma once

#include <array>
#include <memory>
#include <optional>

#include "widrow/core/dataset.h"
#include "widrow/network/network.h"
#include "widrow/optimize/minimize.h"

namespace widrow {

enum class Loss {
  /// E = sum w (y - t)^2 / 2. Reports show the weighted mean of (y - t)^2.
  squared_error,
  /// E = -sum w t ln y for softmax output layers; logistic ones add -w (1 - t) ln(1 - y).
  /// Reports show the weighted mean for a sample and a softmax layer or logistic unit.
  cross_entropy,
  /// The rest are robust: E = sum w rho(y - t), where rho grows more slowly than a square beyond
  /// the width c. Reports show the weighted mean of 2 rho.
  /// rho(r) = r^2 / 2 up to c, and c (|r| - c / 2) beyond.
  huber,
  /// rho(r) = (sqrt(r^2 + c^2) - c) / 2, so reports show about the mean absolute error.
  absolute,
  /// rho(r) = c^2 ln(1 + r^2 / c^2) / 2, under which a wild target has almost no pull.
  cauchy,
};
constexpr auto names(Loss /*tag*/) {
  return std::array{"squared_error", "cross_entropy", "huber", "absolute", "cauchy"};
}

/// Which weights share a decay under Bayesian regularisation: all; those of each connection and
/// each bias; or as that, but with each input column's apart, so that useless inputs fade.
enum class Prior { single, connection, relevance };
constexpr auto names(Prior /*tag*/) { return std::array{"single", "connection", "relevance"}; }

/// Adds strength * |a| to E for each sample and each value a of a hidden layer.
struct Sparsity {
  Index layer = 0;
  double strength = 0;
};

struct ObjectiveOptions {
  /// By default, cross-entropy if every output layer is softmax, else squared error.
  std::optional<Loss> loss;
  Prior prior = Prior::single;
  /// The rows of the data to use; by default, all.
  std::optional<Rows> rows;
  /// A robust loss's c, in the targets' units. By default 1, or 0.001 for the absolute loss.
  std::optional<double> loss_width;
  Sparsity sparsity;  ///< For networks without delays.
};

/// Multiplies each row's weight by that of its class. The targets have a column for each class, or
/// one column of 0 and 1 for two.
void weigh_classes(Dataset& data, const Vector& class_weights);
/// The class weights that give every class that occurs the same total, and leave the sum alone.
Vector balanced_class_weights(const Dataset& data);

/// A network's error on some data, as a function of Network::weights(). It runs on all threads and
/// gives the same bits on any number. `data` must outlive it; `network` need not.
std::unique_ptr<GaussNewtonObjective> make_objective(const Network& network, const Dataset& data,
                                                     ObjectiveOptions options = {});

/// What train() may be given besides the trainer's options.
struct TrainSetup {
  ObjectiveOptions objective;
  /// Rows of the data on which to stop early. They are left out of the default training rows.
  Rows validation_rows;
  EpochCallback callback;
};

/// Trains `network` from its present weights, and leaves the best ones in it.
TrainReport train(Network& network, const Dataset& data, const TrainOptions& options = {},
                  TrainSetup setup = {});

}  // namespace widrow
