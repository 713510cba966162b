#pragma once

#include <span>
#include <vector>

#include "widrow/fit/learner.h"

namespace widrow {

/// A fold's held-out rows, in its draft's encoding.
struct FoldRows {
  Dataset data;
  Rows units;  ///< As Splitter::units, numbered alike in every fold.
};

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
