// Learning rules at work on a network.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "widrow/core/dataset.h"
#include "widrow/network/network.h"
#include "widrow/network/rules.h"
#include "widrow/optimize/minimize.h"

namespace widrow {

/// Which rule each part of a network learns by. One with no rule, or whose `learn` is false, stays.
struct NetworkRules {
  std::vector<std::optional<RuleOptions>> connections;  ///< Empty, or one for each connection.
  std::vector<std::optional<RuleOptions>> biases;       ///< Empty, or one for each layer.
  /// Empty, or for each layer the distances between its units, for maps. Where there are none,
  /// they are the straight ones between the layer's `positions`.
  std::vector<Matrix> unit_distances;

  /// One rule for every connection, and for every bias if it is one that learns from errors or
  /// targets. Under Kohonen's rule, a competitive layer's bias has a conscience.
  static NetworkRules all(const Network& network, const RuleOptions& options);
};

/// What a network's delays hold: for each input and each layer, its latest values, oldest first,
/// each with a row for every concurrent sample. Values from further back than a list goes are zero.
struct DelayLines {
  std::vector<std::vector<Matrix>> inputs;
  std::vector<std::vector<Matrix>> layers;
};

/// Runs a network a time step at a time, and applies its rules. Read or edit the fields between
/// steps, but not the network's shape. Any graph will do whose layers are not cells.
///
/// A hidden layer's errors are those sent back to it within the step, as the downhill gradient of
/// sum(weight * e^2) / 2, and its targets are the later layers' times the weights between.
class Adapter {
 public:
  Adapter(Network start, NetworkRules chosen);

  Network network;
  NetworkRules rules;
  std::vector<RuleState> connection_states;
  std::vector<RuleState> bias_states;  ///< One for each layer.
  DelayLines delays;

  /// One time step, of a row for each concurrent sample. Returns the outputs, and keeps what the
  /// rules need until apply(). `targets` may be empty; `weights` is as in a Dataset.
  Matrix accumulate(MatrixView inputs, const Matrix& targets = {}, const Matrix& weights = {});
  /// One update, from all that has been accumulated. Returns the largest change of any weight.
  double apply();
  /// Both. The outputs are those from before the update.
  Matrix step(MatrixView inputs, const Matrix& targets = {}, const Matrix& weights = {});
  /// A time step from which nothing is learnt.
  Matrix simulate(MatrixView inputs);

 private:
  struct Pass;
  Pass forward(const MatrixView& inputs) const;
  void send_back(Pass& pass, const Matrix& targets, const Matrix& weights) const;
  Matrix finish_step(const MatrixView& inputs, const Pass& pass);

  std::vector<Index> order_;  ///< Of the layers.
  std::vector<std::vector<Signals>> connection_signals_;
  std::vector<std::vector<Signals>> bias_signals_;
};

/// See declare() for each field's meaning.
struct AdaptOptions {
  int max_epochs = 1;
  Index batch_size = 1;  ///< The rows in each update; 0 for all.
  bool shuffle = false;
  double tolerance = 0;
  std::int64_t seed = 0;

  void declare(OptionList& list);
};

struct AdaptReport {
  /// `goal` if no row had an error, `converged` if the weights settled, else max_epochs, callback
  /// or diverged. After `diverged`, the weights are those from the start of the last epoch.
  StopReason stop_reason = StopReason::max_epochs;
  std::string message;
  int epochs = 0;
  std::vector<double>
      losses;      ///< Each epoch's mean squared error, as it went. NaN without targets.
  Matrix outputs;  ///< Each row's in the last epoch, from before its update.

  bool converged() const {
    return stop_reason == StopReason::goal || stop_reason == StopReason::converged;
  }
};

/// Called after each update, with the epoch from 0.
using AdaptCallback = std::function<Next(int epoch, const Network&)>;

/// Passes over the rows, whose targets may be empty. In a network with delays they are one
/// sequence: each epoch starts from the delays' present contents, and the last leaves its own. A
/// rule that has no rate is given one that is stable on these rows.
AdaptReport adapt(Adapter& adapter, const Dataset& data, const AdaptOptions& options = {},
                  const AdaptCallback& callback = {});
/// With one rule for the whole network.
AdaptReport adapt(Network& network, const RuleOptions& rule, const Dataset& data,
                  const AdaptOptions& options = {}, const AdaptCallback& callback = {});

}  // namespace widrow
