#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "widrow/fit/learner.h"

namespace widrow {

/// A fold's held-out rows, in its draft's encoding.
struct FoldRows {
  Dataset data;
  Rows units;  ///< Rows of one unit have the same number, in every fold.
};

/// The units of a fold's held-out rows. Rows that are close in time err together, so by time a
/// unit is a tenth of the fold.
inline Rows units_to_choose_by(const Splitter& splitter, const Rows& held_out, Index fold) {
  constexpr Index periods = 10;
  Rows units;
  units.reserve(held_out.size());
  for (const Index row : held_out) units.push_back(splitter.units()[row]);
  if (!splitter.by_time()) return units;
  const auto [first, last] = std::ranges::minmax(units);
  for (Index& unit : units) unit = fold * periods + (unit - first) * periods / (last - first + 1);
  return units;
}

/// What a Learner also is if it chooses among models by how they do on the folds' held-out rows.
/// Each model is then trained once a fold, where an inner split would take twice.
class Chooser {
 public:
  virtual ~Chooser() = default;

  /// Whether the options leave it a choice. If not, it is an ordinary Learner.
  virtual bool chooses() const = 0;
  /// Takes the place of learn() in a fold.
  virtual Learnt enter(const Problem& problem, const Job& job) const = 0;
  /// Makes the choice, and leaves it in the drafts for finish(). Returns the outputs by which to
  /// score each fold. So that the scores stay honest, each row's come from a choice that was made
  /// without its unit.
  virtual std::vector<Matrix> choose(std::span<Draft> drafts,
                                     std::span<const FoldRows> held_out) const = 0;
  /// The final model as it acts on rows that it has not seen.
  virtual std::shared_ptr<const Model> on_new_rows(const Learnt& learnt) const = 0;
};

}  // namespace widrow
