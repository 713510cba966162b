#pragma once

#include <array>
#include <optional>
#include <vector>

#include "widrow/fit/series_learner.h"
#include "widrow/network/dynamic.h"
#include "widrow/network/recurrent.h"

namespace widrow {

/// How the units of kind "rnn" remember. network/dynamic.h describes each.
enum class Architecture {
  elman,
  jordan,
  layer_recurrent,
  fully_recurrent,
  continuous_time,
  time_delay
};
constexpr auto names(Architecture /*tag*/) {
  return std::array{"elman",           "jordan",          "layer_recurrent",
                    "fully_recurrent", "continuous_time", "time_delay"};
}

/// The options of kinds "rnn", "lstm" and "gru". Whatever is left unset is chosen from the data.
/// See declare() for each field's meaning.
struct RnnOptions {
  Cell cell = Cell::none;  ///< none, lstm or gru: it sets the kind.
  Architecture architecture = Architecture::elman;
  std::optional<Delays> delays;

  std::optional<std::vector<Index>> hidden;
  std::optional<int> committee;
  std::optional<Pooling> pooling;
  std::optional<Trainer> trainer;
  Derivatives derivatives = Derivatives::bptt;
  int window = 32;
  std::optional<Index> segment;
  double clip = 1;
  std::optional<int> max_epochs;
  std::optional<double> learning_rate;
  std::optional<int> batch_size;
  std::optional<double> weight_decay;

  void declare(OptionList& list);
};

/// Tries a few recurrent networks, and trains a committee like the best on later rows.
class RnnLearner : public SeriesLearner {
 public:
  explicit RnnLearner(RnnOptions options = {}, SeriesOptions series = {})
      : SeriesLearner(std::move(series)), options_(std::move(options)) {}

  std::unique_ptr<Fitter> copy() const final { return std::make_unique<RnnLearner>(*this); }
  void declare_own(OptionList& list) final { options_.declare(list); }
  bool has_short_memory() const final {
    return options_.cell == Cell::none && options_.architecture == Architecture::time_delay;
  }
  SeriesLearnt learn(const SeriesProblem& problem, const Job& job) const final;
  SeriesLearnt finish(const SeriesProblem& problem, const SeriesLearnt& draft,
                      const Job& job) const final;

 private:
  RnnOptions options_;
};

}  // namespace widrow
