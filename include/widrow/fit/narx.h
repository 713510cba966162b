#pragma once

#include <optional>
#include <vector>

#include "widrow/fit/series_learner.h"
#include "widrow/network/dynamic.h"

namespace widrow {

/// The options of kind "narx". Whatever is left unset is chosen from the data. See declare() for
/// each field's meaning.
struct NarxOptions {
  std::optional<Delays> input_delays;
  std::optional<Delays> feedback_delays;
  std::optional<std::vector<Index>> hidden;
  std::optional<int> committee;
  Transfer transfer = Transfer::tanh;
  Trainer trainer = Trainer::bayes;
  Loop loop = Loop::closed;
  std::optional<int> max_epochs;
  double weight_decay = 0;

  void declare(OptionList& list);
};

/// Tries several delays and sizes. Each network is trained one step ahead, and then in closed loop
/// over ever longer segments. The best on later rows form a committee.
class NarxLearner final : public SeriesLearner {
 public:
  explicit NarxLearner(NarxOptions options = {}, SeriesOptions series = {})
      : SeriesLearner(std::move(series)), options_(std::move(options)) {}

  std::unique_ptr<Fitter> copy() const override { return std::make_unique<NarxLearner>(*this); }
  void declare_own(OptionList& list) override { options_.declare(list); }
  bool has_short_memory() const override { return true; }
  SeriesLearnt learn(const SeriesProblem& problem, const Job& job) const override;
  SeriesLearnt finish(const SeriesProblem& problem, const SeriesLearnt& draft,
                      const Job& job) const override;

 private:
  NarxOptions options_;
};

}  // namespace widrow
