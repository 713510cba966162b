// Running and training any Network on sequences.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "widrow/core/options.h"
#include "widrow/network/sequence.h"
#include "widrow/network/train.h"

namespace widrow {

/// A network made ready to run on sequences. Threads may share one. A run in pieces gives the same
/// bits as the whole, alone or among other sequences. A NaN input gives NaN in what it reaches.
class SequenceSimulator {
 public:
  /// Throws InvalidArgument for a network with no output, or with a loop that has no delay.
  explicit SequenceSimulator(const Network& network);

  /// A cold start, with as many rows in each matrix as the network remembers.
  State initial_state() const;

  /// A state as one vector of fixed size, and back.
  Vector flatten(const State& state) const;
  State unflatten(const Vector& flat) const;

  /// A row of outputs for each step. `state` goes from before the first step to after the last,
  /// and comes out in the shape of initial_state(). See Sequence for `measured`.
  Matrix run(MatrixView inputs, State& state, MatrixView measured = Matrix()) const;
  /// From a cold start.
  Matrix run(MatrixView inputs) const;
  Vector step(const Vector& input, State& state) const;

  /// Each sequence from its own start, on all threads. `ends` receives their last states.
  std::vector<Matrix> run(const Sequences& sequences, std::vector<State>* ends = nullptr) const;

  /// d output o at step t / d Network::weights(), in row t * outputs + o.
  Matrix jacobian(MatrixView inputs, const State& start = {}) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// The first step at which an output is NaN or beyond +-`bound`, if a run diverged.
std::optional<Index> diverged_at(MatrixView outputs, double bound = 1e150);

/// How a gradient is found. The first three are exact, and differ in cost.
enum class Derivatives {
  bptt,    ///< Back-propagation through time: the least work; memory grows with the length.
  rtrl,    ///< Real-time recurrent learning, by forward sensitivities.
  hybrid,  ///< BPTT within blocks of `window` steps, and sensitivities from one to the next.
  /// BPTT within blocks of `window` steps, counted back from the last target, and no further.
  truncated,
  elman,  ///< Delayed values count as inputs: truncated, with a window of one step.
};
constexpr auto names(Derivatives /*tag*/) {
  return std::array{"bptt", "rtrl", "hybrid", "truncated", "elman"};
}

/// What the label of a whole sequence is compared with: the outputs at its last step, or their mean
/// over the steps after its warm-up.
enum class Pooling { last, mean };
constexpr auto names(Pooling /*tag*/) { return std::array{"last", "mean"}; }

struct SequenceOptions {
  /// By default, cross-entropy if every output layer is softmax, else squared error.
  std::optional<Loss> loss;
  std::optional<double> loss_width;  ///< As in ObjectiveOptions.
  Prior prior = Prior::single;
  /// Levenberg-Marquardt and Bayesian regularisation always use forward sensitivities.
  Derivatives derivatives = Derivatives::bptt;
  int window = 32;
  /// A mini-batch's gradient of the reported, mean loss is shortened to this norm.
  double clip = infinity;
  Pooling pooling = Pooling::last;
  /// The numbers of the sequences to use; by default, all.
  std::optional<Rows> sequences;
};

/// A network's error on some sequences, as a function of Network::weights(). Its rows, for
/// mini-batches, are whole sequences. If a run diverges its value is infinite. It runs on all
/// threads and gives the same bits on any number. `data` must outlive it; `network` need not.
std::unique_ptr<GaussNewtonObjective> make_sequence_objective(const Network& network,
                                                              const Sequences& data,
                                                              const SequenceOptions& options = {});

/// The same for the rows of a graph with no delays or cells. make_objective() comes here for one
/// that is not plain.
std::unique_ptr<GaussNewtonObjective> make_row_objective(const Network& network,
                                                         const Dataset& data,
                                                         const ObjectiveOptions& options = {});

struct SequenceSetup {
  SequenceOptions objective;
  const Sequences* validation = nullptr;  ///< On which to stop early.
  EpochCallback callback;
};

/// Trains `network` from its present weights, and leaves the best ones in it.
TrainReport train_on_sequences(Network& network, const Sequences& data,
                               const TrainOptions& options = {}, const SequenceSetup& setup = {});

struct OnlineOptions {
  double learning_rate = 0.05;
  double clip = 1;  ///< A step's gradient is shortened to this norm.
  std::optional<Loss> loss;
};

/// Real-time recurrent learning (Williams and Zipser 1989): a step down the gradient after every
/// sample, in constant time and memory.
class OnlineLearner {
 public:
  explicit OnlineLearner(const Network& network, const OnlineOptions& options = {});
  OnlineLearner(OnlineLearner&& other) noexcept;
  OnlineLearner& operator=(OnlineLearner&& other) noexcept;
  ~OnlineLearner();

  /// Takes the rows in order, and returns the outputs that it gave before learning from each.
  /// NaN is a missing target. Throws Error, and keeps the last finite weights, if it diverges.
  Matrix learn(MatrixView inputs, MatrixView targets);
  Vector step(const Vector& input, const Vector& target);
  /// Begins another sequence, with the weights learnt so far.
  void restart(const State& start = {});

  Network network() const;
  State state() const;

 private:
  struct Progress;
  std::unique_ptr<Progress> progress_;
};

}  // namespace widrow
