#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "widrow/core/json.h"
#include "widrow/core/matrix.h"
#include "widrow/core/options.h"

namespace widrow {

/// Binary units are 0 or 1, and take values in between as probabilities. Gaussian ones have a
/// variance of 1, and so want standardised data.
enum class VisibleUnits { binary, gaussian };
constexpr auto names(VisibleUnits /*tag*/) { return std::array{"binary", "gaussian"}; }

/// Annealed importance sampling (Salakhutdinov and Murray 2008).
struct AisOptions {
  Index chains = 64;
  int steps = 5000;
  std::int64_t seed = 0;

  void declare(OptionList& list);
};

struct LogPartition {
  double value = missing;
  double standard_error = 0;  ///< 0 if it is exact.
};

/// A restricted Boltzmann machine. With visible units v and hidden ones h of 0 or 1, a state's
/// probability is e^-E / Z, where E = -v'Wh - b'v - c'h, plus |v|^2 / 2 if they are Gaussian.
struct Rbm {
  Matrix weights;  ///< W: a row for each visible unit.
  Vector visible_biases;
  Vector hidden_biases;
  VisibleUnits units = VisibleUnits::binary;

  /// The probability that each hidden unit is on, for each row. `free_energies`, if given, receives
  /// free_energy() at little further cost.
  Matrix features(MatrixView visible, Vector* free_energies = nullptr) const;
  /// The mean of the visible units, for each row of hidden ones.
  Matrix reconstruct(MatrixView hidden) const;
  /// -ln sum_h e^-E for each row. Its log-likelihood is -free_energy - ln Z.
  Vector free_energy(MatrixView visible) const;
  /// Each row is the end of a chain of its own, which anneals for half of its Gibbs steps.
  Matrix sample(Index count, int steps = 1000, std::uint64_t seed = 0) const;

  /// ln Z, summed over every state of one layer; nothing if that would take more than a second or
  /// so.
  std::optional<double> exact_log_partition() const;
  /// By annealing from independent units with the means of `rows`. It tends to err low.
  LogPartition estimate_log_partition(MatrixView rows, const AisOptions& options = {}) const;
  /// Exact where it can be, and otherwise estimated.
  LogPartition log_partition(MatrixView rows, const AisOptions& options = {}) const;

  /// Throws InvalidArgument if the fields disagree or are not finite.
  void check() const;
  Json to_json() const;
  static Rbm from_json(const Json& tree);
};

/// See declare() for each field's meaning.
struct RbmOptions {
  Index hidden = 64;
  std::optional<int> max_epochs;
  Index batch_size = 64;
  std::optional<double> learning_rate;
  bool anneal = true;
  int gibbs_steps = 1;
  bool persistent = true;
  bool centered = true;
  double weight_decay = 1e-4;

  void declare(OptionList& list);
};

/// Contrastive divergence (Hinton 2002) and its persistent form (Tieleman 2008), in float32, with
/// the centred gradient (Montavon and Mueller 2012). The bits are the same on any number of
/// threads.
class RbmTrainer {
 public:
  /// `rows` must outlive the trainer. `weights` is empty, or has one for each row, with mean 1.
  RbmTrainer(const Matrix& rows, Vector weights, VisibleUnits units, const RbmOptions& options,
             std::uint64_t seed, const Rbm* start = nullptr);
  ~RbmTrainer();

  /// The options' max_epochs, or enough for a few thousand steps.
  int epochs() const;
  /// Runs epoch `number`, from 0. Returns the mean squared difference between the visible units'
  /// means in the data and in the chains. Throws InvalidArgument if the weights diverge.
  double run_epoch(int number);
  Rbm machine() const;

  Json save() const;
  void restore(const Json& state);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace widrow
