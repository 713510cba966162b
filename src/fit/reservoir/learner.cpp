#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "fit/reservoir/search.h"
#include "widrow/core/error.h"

namespace widrow {
namespace {

/// What learn() leaves for finish().
struct ReservoirDraft {
  ReservoirChoice choice;
  Index trials = 0;
  std::shared_ptr<ReadoutTrainer> trainer;  ///< Null if the fit was stopped.
  PenaltyCurve curve;
  Index rows = 0;  ///< How many the trainer has seen.
};

Index rows_in(const SeriesProblem& problem) {
  Index rows = 0;
  for (const Dataset& recording : problem.recordings) rows += recording.rows();
  return rows;
}

/// Shows progress through `rows`, and stops with the job.
RowCounter counter_for(const Job& job, Index rows) {
  return [job, rows](Index done) {
    if (job.cuts_short()) throw Interrupted("stopped");
    job.advance(1.0 * done / std::max<Index>(rows, 1));
  };
}

/// The rows in which the start fades to a tenth of the model's error.
Index settling_rows_of(const ReservoirModel& model, double error) {
  if (model.wiring.pooled) return 0;
  const double times = std::isfinite(error) ? std::log(10 / std::sqrt(error)) : fading_times;
  return std::llround(std::clamp(times, 3.0, fading_times) * model.reservoir->time_constant());
}

SeriesLearnt result_of(ReservoirDraft draft) {
  const auto dynamics = std::make_shared<ReservoirDynamics>();
  const bool is_whole = draft.trainer != nullptr;
  if (!is_whole && !draft.choice.model) return {};
  dynamics->model = is_whole ? draft.trainer->model() : *draft.choice.model;
  if (is_whole) dynamics->online = draft.trainer->online();
  dynamics->curve = draft.curve;
  const double error = is_whole ? draft.curve.least_error : draft.choice.error;
  dynamics->settling_rows = settling_rows_of(dynamics->model, error);

  const Links& links = dynamics->model.reservoir->links();
  Json settings{{"units", links.units()},
                {"connectivity", 1.0 * links.per_unit() / links.units()},
                {"feedback", draft.choice.feedback}};
  for (const auto& [name, value] : draft.choice.values)
    settings[name] =
        name == "encoder" ? Json(name_of(static_cast<SpikeCode>(std::lround(value)))) : Json(value);
  if (is_whole) settings["penalty"] = draft.trainer->penalty();
  ResultTable table{"The reservoir", {{"Setting", "Value"}}};
  for (const auto& [name, value] : settings.items())
    table.rows.push_back({name, value.is_number_float() ? fmt::format("{:.3g}", value.get<double>())
                                : value.is_string()     ? value.get<std::string>()
                                                        : value.dump()});
  if (draft.trials > 0)
    table.note = fmt::format("What was not given was chosen among {} reservoirs.", draft.trials);

  SeriesLearnt learnt{.model = dynamics, .trainer = "ridge", .tables = {std::move(table)}};
  learnt.report.stop_reason = is_whole ? StopReason::converged : StopReason::callback;
  learnt.report.message = is_whole ? "the readout's equations were solved exactly"
                                   : "stopped early, with the best reservoir tried so far";
  learnt.report.epochs = learnt.report.best_epoch = 1;
  learnt.details = std::make_shared<const Json>(
      Json{{"settings", std::move(settings)}, {"reservoirs_tried", draft.trials}});
  learnt.notes = std::move(draft);
  return learnt;
}

}  // namespace

template <class Options>
SeriesLearnt ReservoirLearner<Options>::learn(const SeriesProblem& problem, const Job& job) const {
  const ReservoirDesign design = design_of(options_);
  const Job searching = job.part("search", 0.6);
  searching.announce("choosing the reservoir");
  ReservoirSearch search(design, problem, series_options().warmup, searching);
  ReservoirDraft draft{.choice = search.run(), .trials = search.trials(), .rows = rows_in(problem)};
  try {
    job.announce("fitting the readout");
    const RowCounter count = counter_for(job.part("readout", 0.4), draft.rows);
    count(0);
    const std::vector<RecordingPart> parts = parts_of(problem);
    auto trainer = search.make_trainer(draft.choice);
    draft.curve = trainer->validate(parts, count);
    trainer->complete(parts, count);
    draft.trainer = std::move(trainer);
  } catch (const Interrupted&) {
    draft.curve = {};
  }
  return result_of(std::move(draft));
}

template <class Options>
SeriesLearnt ReservoirLearner<Options>::finish(const SeriesProblem& problem,
                                               const SeriesLearnt& draft, const Job& job) const {
  auto notes = std::any_cast<ReservoirDraft>(draft.notes);
  if (!notes.trainer) return {};
  // Few independent forecasts fit in the validation rows, so the choice gains from every row.
  if (notes.choice.feedback && problem.horizon) return learn(problem, job);
  try {
    notes.trainer->complete(parts_of(problem), counter_for(job, rows_in(problem) - notes.rows));
  } catch (const Interrupted&) {
    return {};
  }
  return result_of(std::move(notes));
}

template class ReservoirLearner<EsnOptions>;
template class ReservoirLearner<LsmOptions>;

Kind esn_kind() {
  return series_kind<EsnLearner, ReservoirDynamics>(
      "esn", "An echo state network: a random recurrent reservoir with a linear readout");
}

Kind lsm_kind() {
  return series_kind<LsmLearner, ReservoirDynamics>(
      "lsm", "A liquid state machine: a random reservoir of spiking neurons with a linear readout");
}

}  // namespace widrow
