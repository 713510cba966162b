#pragma once

#include <vector>

#include "fit/net/member.h"

namespace widrow {

/// A recipe, with a network for each of the race's splits, trained on that split's training rows.
struct Entrant {
  Recipe recipe;
  std::vector<Member> members;
  Matrix predictions;  ///< For the held-out rows of each split in turn.
};

/// Compares recipes on rows of the problem that their networks have not seen.
class Race {
 public:
  /// If `robust`, it compares absolute errors, so that wild targets do not choose.
  Race(const Problem& problem, double validation, std::uint64_t seed, bool robust);

  void enter(const std::vector<Recipe>& recipes, const Job& job);
  /// NaN before any entrant has finished.
  double best_loss() const;

  /// Fills `seats` one at a time, each with the entrant that most improves the mean of those seated
  /// (Caruana et al. 2004). An entrant may take several. Empty if no entrant has finished.
  std::vector<Entrant*> seat(Index seats);

  /// Any network that was trained, for a fit that was stopped before an entrant had finished.
  const std::optional<Member>& first_trained() const { return first_trained_; }

 private:
  double loss(const Matrix& predictions) const;

  const Problem& problem_;
  bool robust_;
  std::vector<Split> splits_;
  Rows held_out_;
  std::vector<Entrant> entrants_;
  std::optional<Member> first_trained_;
  Index entered_ = 0;
};

}  // namespace widrow
