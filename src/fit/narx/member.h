#pragma once

#include "fit/series/members.h"
#include "fit/series/taps.h"
#include "widrow/fit/narx.h"

namespace widrow {

/// A NARX network, and what its training has reached.
struct NarxMember {
  Taps taps;
  std::vector<Index> hidden;
  Network plain;    ///< Of the regressors, while it is trained one step ahead.
  Network network;  ///< The closed loop. It has no layers until it is trained.
  TrainReport report;
  double error = infinity;  ///< On the rows that choose.

  bool is_trained() const { return !network.layers.empty(); }
  Index weight_count() const;
  NetworkDynamics::Traits traits(const SeriesProblem& problem) const;
};

/// Trains members on some of a problem's rows.
struct NarxTraining {
  const SeriesProblem& problem;
  const NarxOptions& options;
  std::vector<Stretch> stretches;
  Index most_rows = 0;  ///< In an epoch.
  int epochs = 0;       ///< In the last stage; those before it have fewer.

  /// From new weights, through every stage.
  void start(NarxMember& member, const Job& job) const;
  /// The last stage again, from its present weights.
  void resume(NarxMember& member, const Job& job) const;

 private:
  /// The lengths of the closed-loop segments, stage by stage.
  Rows lengths(const Taps& taps) const;
  TrainOptions stage_options(const NarxMember& member, int stage_epochs) const;
  void train_open(NarxMember& member, const Dataset& rows, int stage_epochs, const Job& job) const;
  void train_closed(NarxMember& member, Index length, int stage_epochs, const Job& job) const;
};

}  // namespace widrow
