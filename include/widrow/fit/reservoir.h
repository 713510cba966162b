#pragma once

#include <optional>

#include "widrow/fit/series_learner.h"
#include "widrow/reservoir/echo.h"
#include "widrow/reservoir/liquid.h"
#include "widrow/reservoir/train.h"

namespace widrow {

/// The options of both kinds of reservoir. Whatever is left unset is chosen on validation rows. See
/// declare() for each field's meaning.
struct ReservoirOptions {
  std::optional<Index> units;
  std::optional<double> connectivity;
  std::optional<bool> feedback;
  std::optional<double> penalty;
  std::optional<double> noise;

  void declare(OptionList& list);
};

/// The options of kind "esn".
struct EsnOptions {
  ReservoirOptions reservoir;
  std::optional<double> spectral_radius;
  std::optional<double> leak;
  std::optional<double> input_scale;
  std::optional<double> feedback_scale;
  std::optional<double> bias_scale;
  bool squares = false;

  void declare(OptionList& list);
};

/// The options of kind "lsm".
struct LsmOptions {
  ReservoirOptions reservoir;
  std::optional<SpikeCode> encoder;
  int ticks = LiquidSettings().ticks;
  int refractory = LiquidSettings().refractory;
  double inhibitory = LiquidSettings().inhibitory;
  std::optional<double> membrane_time;
  std::optional<double> synapse_time;
  std::optional<double> filter_time;
  std::optional<double> weight_scale;
  std::optional<double> input_scale;

  void declare(OptionList& list);
};

/// The model of kinds "esn" and "lsm".
struct ReservoirDynamics final : Dynamics {
  ReservoirModel model;
  std::optional<OnlineReadout> online;  ///< None if it gives one answer for a whole sequence.
  PenaltyCurve curve;
  Index settling_rows = 0;

  std::string kind() const override { return model.reservoir->kind(); }
  std::string summary() const override;
  Index input_count() const override { return model.input_count(); }
  Index output_count() const override { return model.wiring.outputs; }
  Index memory() const override { return settling_rows; }
  bool reads_measured() const override { return model.wiring.feedback; }
  Vector initial_state() const override { return model.initial_state(); }
  Matrix run(MatrixView inputs, MatrixView measured, Vector& state) const override {
    return model.run(inputs, measured, state);
  }
  Program::Value add_steps(Program& program, Program::Value inputs,
                           Program::Value measured) const override;
  std::vector<Figure> figures(const FigureNames& names) const override;

  /// Teaches the readout encoded rows by recursive least squares: see OnlineReadout::learn. They
  /// follow the last that it learnt from, unless they are a `new_recording`.
  Matrix learn_more(const Dataset& rows, double forgetting = 1, bool new_recording = false);

  Json to_json() const override;
  static ReservoirDynamics from_json(const Json& tree);
};

/// Searches for the settings that are not given, and then fits one reservoir to every row.
/// `Options` is EsnOptions or LsmOptions.
template <class Options>
class ReservoirLearner final : public SeriesLearner {
 public:
  explicit ReservoirLearner(Options options = {}, SeriesOptions series = {})
      : SeriesLearner(std::move(series)), options_(std::move(options)) {}

  std::unique_ptr<Fitter> copy() const override {
    return std::make_unique<ReservoirLearner>(*this);
  }
  void declare_own(OptionList& list) override { options_.declare(list); }
  SeriesLearnt learn(const SeriesProblem& problem, const Job& job) const override;
  /// Goes on from the draft's sums, so no row passes through the reservoir twice.
  SeriesLearnt finish(const SeriesProblem& problem, const SeriesLearnt& draft,
                      const Job& job) const override;

 private:
  Options options_;
};

extern template class ReservoirLearner<EsnOptions>;
extern template class ReservoirLearner<LsmOptions>;
using EsnLearner = ReservoirLearner<EsnOptions>;
using LsmLearner = ReservoirLearner<LsmOptions>;

}  // namespace widrow
