#pragma once

#include "fit/series/members.h"
#include "widrow/fit/rnn.h"

namespace widrow {

/// A recurrent network to make, and how to train it.
struct RnnRecipe {
  std::vector<Index> hidden;
  Trainer trainer = Trainer::adam;
  Pooling pooling = Pooling::last;
  double noise = 0;  ///< The deviation of what is added to the inputs in training.
};

struct TrainedRnn {
  Network network;
  TrainReport report;  ///< It has no history if the fit was stopped before training began.
};

/// Makes and trains the networks of one problem.
class RnnWorks {
 public:
  RnnWorks(const SeriesProblem& problem, const RnnOptions& options);

  std::vector<RnnRecipe> candidates() const;
  NetworkDynamics::Traits traits(const RnnRecipe& recipe) const;
  /// From new weights, or more briefly from those of `earlier`.
  TrainedRnn train(const RnnRecipe& recipe, const std::vector<Stretch>& stretches, const Job& job,
                   const TrainedRnn* earlier = nullptr) const;

 private:
  Network build(const std::vector<Index>& hidden) const;
  Network start(const RnnRecipe& recipe, std::uint64_t seed) const;
  /// Segments of `length` rows, or whole sequences if those have the targets.
  Sequences cut(const std::vector<Stretch>& stretches, Pooling pooling, Index length, Index overlap,
                Index most_rows) const;
  TrainOptions plan(const RnnRecipe& recipe, const Network& network, const Sequences& data,
                    double share) const;

  const SeriesProblem& problem_;
  const RnnOptions& options_;
  Delays delays_;  ///< Of the architectures that have any.
  Index rows_;
  Index longest_;  ///< The longest recording's rows.
  Index lead_;     ///< The warm-up of a segment.
  double work_;    ///< As a multiple of normal effort's.
};

}  // namespace widrow
