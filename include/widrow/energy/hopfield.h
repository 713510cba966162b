#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "widrow/core/figure.h"
#include "widrow/core/json.h"
#include "widrow/core/matrix.h"
#include "widrow/core/options.h"

namespace widrow {

/// How patterns x of N units set the weights.
enum class Storage {
  /// The projector on their span (Personnaz et al. 1985). Up to N independent patterns are stable.
  pseudo_inverse,
  hebb,  ///< W += x x' / N. Recall breaks down near 0.138 N random patterns.
  /// W += (x x' - x h' - h x') / N, where h_ij is unit i's field without unit j (Storkey 1997).
  storkey,
};
constexpr auto names(Storage /*tag*/) { return std::array{"pseudo_inverse", "hebb", "storkey"}; }

struct RecallOptions {
  bool synchronous = false;
  int max_sweeps = 100;
  std::int64_t seed = 0;

  void declare(OptionList& list);
};

struct Recall {
  Vector state;
  /// At the start, and after each unit's change, or each sweep if they all change at once.
  std::vector<double> energies;
  bool converged = false;  ///< False for a cycle, which only synchronous updates can give.

  Figure figure() const;
};

/// A content-addressable memory (Hopfield 1982): units s of -1 or 1, symmetric weights with a zero
/// diagonal, and the energy -s'Ws / 2, which no change of one unit raises.
///
/// Patterns are rows of -1 and 1, or of 0 and 1; results are in the same coding. In a probe, NaN
/// is a unit whose state is not known, and so is 0 among -1 and 1.
class Hopfield {
 public:
  explicit Hopfield(MatrixView patterns, Storage storage = Storage::pseudo_inverse);

  const Matrix& weights() const { return weights_; }
  /// The value of a unit that is off: -1 or 0.
  double off() const { return off_; }

  Vector energies(MatrixView states) const;
  Recall recall(const Vector& probe, const RecallOptions& options = {}) const;
  /// The state that each row settles in, on all threads.
  Matrix recall_rows(MatrixView probes, const RecallOptions& options = {}) const;

  Json to_json() const;
  static Hopfield from_json(const Json& tree);

 private:
  Hopfield() = default;

  Matrix weights_;
  double off_ = -1;
};

struct Attractors {
  Matrix weights;
  Vector biases;
};

/// Weights for which each row of `patterns` is a stable state of a = clip(W a + b, -1, 1), with few
/// others (Li, Michel and Porod 1989).
Attractors saturating_attractors(MatrixView patterns);

}  // namespace widrow
