#include "widrow/fit/series.h"

#include <nlohmann/json.hpp>

#include "convert.h"
#include "widrow/core/threads.h"

namespace widrow::python {
namespace {

using Notes = std::vector<std::string>;

/// Gives `work` the columns as a table, without the GIL.
template <class Work>
auto on_recordings(const std::vector<Cells>& columns, int threads, const Work& work) {
  decltype(work(Table())) result;
  without_gil([&] {
    Table table = to_table(columns);
    with_threads(threads, [&] { result = work(table); });
  });
  return result;
}

/// The outputs, their lower and upper bounds, and the notes.
std::tuple<Matrix, Matrix, Matrix, Notes> simulate_columns(
    const Predictor& predictor, const std::vector<Cells>& columns, std::optional<Index> warmup,
    bool one_step, std::optional<double> level, int threads) {
  SeriesRun run = on_recordings(columns, threads, [&](const Table& table) {
    return simulate(predictor, table, {.warmup = warmup, .one_step = one_step, .interval = level});
  });
  if (!run.divergence.empty()) throw Diverged(run.divergence);
  return {std::move(run.outputs), std::move(run.bounds.lower), std::move(run.bounds.upper),
          std::move(run.notes)};
}

nb::any score_columns(const Predictor& predictor, const std::vector<Cells>& columns,
                      std::optional<Index> warmup, const Vector& weights, int threads) {
  return to_python(on_recordings(columns, threads, [&](const Table& table) {
    const SeriesRun run = simulate(predictor, table, {.warmup = warmup, .to_score = true});
    Json scores = Json::array();
    for (const Score& own : score_run(predictor, table, run, weights))
      scores.push_back(own.to_json());
    return scores;
  }));
}

std::pair<std::vector<OwnedCells>, Notes> forecast_columns(
    const Predictor& predictor, const std::vector<Cells>& columns, const std::vector<Cells>& future,
    std::optional<Index> steps, std::optional<double> level, int threads) {
  Table made = on_recordings(columns, threads, [&](const Table& table) {
    Table ahead = to_table(future);
    return forecast(predictor, table, {steps, future.empty() ? nullptr : &ahead, level});
  });
  return {from_table(made), made.notes};
}

}  // namespace

void bind_series(nb::module_& module) {
  const nb::exception<Diverged> diverged(module, "Diverged", PyExc_RuntimeError);
  module.def("simulate_series", simulate_columns, "predictor"_a, "columns"_a, "warmup"_a.none(),
             "one_step"_a, "level"_a.none(), "threads"_a);
  module.def("score_series", score_columns, "predictor"_a, "columns"_a, "warmup"_a.none(),
             "weights"_a, "threads"_a);
  module.def("forecast_series", forecast_columns, "predictor"_a, "columns"_a, "future"_a,
             "steps"_a.none(), "level"_a.none(), "threads"_a);
  module.def("with_sequence_column", with_sequence_column, "predictor"_a, "name"_a);
  nb::class_<SeriesForm>(module, "SeriesForm")
      .def_ro("sequence", &SeriesForm::sequence)
      .def_ro("time", &SeriesForm::time)
      .def_ro("per_sequence", &SeriesForm::per_sequence)
      .def_ro("warmup", &SeriesForm::warmup);
  module.def(
      "series_form", [](const Predictor& predictor) { return series_form(predictor); },
      "predictor"_a);
  nb::class_<SeriesStepper>(module, "SeriesStepper")
      .def(nb::init<Predictor>(), "predictor"_a)
      .def("run", &SeriesStepper::run, "inputs"_a, "measured"_a)
      .def("observe", &SeriesStepper::observe, "measured"_a)
      .def("state", [](const SeriesStepper& self) { return Vector(self.state()); })
      .def("set_state", &SeriesStepper::set_state, "state"_a)
      .def("reset", &SeriesStepper::reset);
}

}  // namespace widrow::python
