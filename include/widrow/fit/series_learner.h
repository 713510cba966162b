#pragma once

#include <any>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "widrow/fit/dynamics.h"
#include "widrow/fit/learner.h"

namespace widrow {

/// The options that every dynamic kind shares. See declare() for each field's meaning.
struct SeriesOptions {
  std::string sequence;
  std::string time;
  std::optional<Index> horizon;
  std::optional<Index> warmup;
  std::optional<std::vector<Index>> season;
  bool soft_sensor = false;
  std::optional<std::vector<double>> averages;
  std::optional<bool> per_sequence;

  void declare(OptionList& list);
};

/// Rows [first, end) of a recording. Its earlier rows may be read, to set a model's state.
struct Stretch {
  Index recording = 0;
  Index first = 0;
  Index end = 0;

  Index rows() const { return end - first; }
};

/// Encoded recordings to learn from. No row that will score the result is among them.
struct SeriesProblem {
  /// Evenly sampled. Inputs are finite and about standard, and may have no columns. Targets are
  /// standard numbers or indicators of classes, and NaN where missing. Weights are empty or one
  /// column.
  std::vector<Dataset> recordings;
  /// Together these hold each row once. `training` stretches start at row 0. `validation` has later
  /// rows, or other whole recordings, for stopping and choosing; it is empty with --holdout 0.
  std::vector<Stretch> training;
  std::vector<Stretch> validation;

  /// For a classifier, each target's number of classes, whose outputs stand side by side. Empty for
  /// regression.
  std::vector<Index> classes;
  /// Whether a recording has one target, which is repeated in all its rows. The model's answer is
  /// then its output at the last row.
  bool per_sequence = false;
  /// Whether measured targets will be there in use. If not, run() is only ever given NaN for them.
  bool feedback = true;
  /// How many steps ahead the model is to be good for. Nothing means a free run of any length.
  std::optional<Index> horizon;
  Index warmup = 0;            ///< Rows at the start of a recording that error() does not count.
  std::vector<Index> seasons;  ///< Periods, in rows, at which the targets may repeat.
  /// How many of the last inputs are sines and cosines of the date. Their past tells nothing more.
  Index calendar_inputs = 0;
  Index averaged_inputs = 0;  ///< Likewise, how many before those are moving averages.
  Effort effort = Effort::normal;

  Index input_count() const { return recordings.front().inputs.cols(); }
  /// The first inputs, which are measurements.
  Index signal_count() const { return input_count() - calendar_inputs - averaged_inputs; }
  Index output_count() const { return recordings.front().targets.cols(); }
  /// A stretch for the whole of each recording.
  std::vector<Stretch> everything() const;

  /// What to choose a model by: its weighted mean squared error, or log loss, on these stretches
  /// when it is run as it will be used. Infinite if it diverges; NaN if there is nothing to score.
  double error(const Dynamics& model, const std::vector<Stretch>& stretches) const;
};

/// What a dynamic kind made of a problem. The fields are as in Learnt.
struct SeriesLearnt {
  std::shared_ptr<const Dynamics> model;  ///< Null if it was stopped before it had one.
  std::string trainer;
  TrainReport report;
  std::shared_ptr<const Json> details;
  std::any notes;
  std::vector<ResultTable> tables;
};

/// A way to fit one dynamic kind. fit() puts a table's rows in order, gives learn() all but the
/// latest, scores its model on those, and has finish() make the final model from every row. With a
/// test file, or --holdout 0, it only calls learn(), on every row.
class SeriesLearner : public Fitter {
 public:
  explicit SeriesLearner(SeriesOptions series = {}) : series_(std::move(series)) {}

  void declare(OptionList& list) final {
    series_.declare(list);
    declare_own(list);
  }
  FitResult run(const Table& table, const FitOptions& options, const FitSetup& setup) const final;
  const SeriesOptions& series_options() const { return series_; }

  virtual void declare_own(OptionList& list) = 0;
  /// Whether its models remember nothing but what is fed back and a few rows. Without feedback they
  /// then get moving averages of the inputs.
  virtual bool has_short_memory() const { return false; }
  /// Having chosen by the validation rows, it should learn from those too.
  virtual SeriesLearnt learn(const SeriesProblem& problem, const Job& job) const = 0;
  /// `draft` came from learn(), with the same encoding. It stands if this gives no model.
  virtual SeriesLearnt finish(const SeriesProblem& problem, const SeriesLearnt& /*draft*/,
                              const Job& job) const {
    return learn(problem, job);
  }

 private:
  SeriesOptions series_;
};

/// Reads what a dynamic predictor's Model::to_json wrote. `read` gets Dynamics::to_json's part.
std::shared_ptr<const Model> load_series_model(
    const Json& tree, std::shared_ptr<const Dynamics> (*read)(const Json& tree));

/// The entry in the list of kinds for a SeriesLearner whose models KindDynamics::from_json reads.
template <class KindLearner, class KindDynamics>
Kind series_kind(std::string name, std::string help) {
  return {std::move(name), std::move(help),
          []() -> std::unique_ptr<Fitter> { return std::make_unique<KindLearner>(); },
          [](const Json& tree) {
            return load_series_model(tree, [](const Json& part) -> std::shared_ptr<const Dynamics> {
              return std::make_shared<const KindDynamics>(KindDynamics::from_json(part));
            });
          },
          Learns::dynamics};
}

}  // namespace widrow
