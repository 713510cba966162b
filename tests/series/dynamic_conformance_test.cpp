// What every dynamic kind must do. A kind joins by being in kinds().
#include <atomic>
#include <map>

#include "series/signals.h"
#include "widrow/core/archive.h"
#include "widrow/fit/assessment.h"
#include "widrow/fit/lower.h"
#include "widrow/report/report.h"

namespace widrow::test {
namespace {

class EveryDynamicKind : public testing::TestWithParam<std::string> {
 protected:
  /// With dates, a category, and gaps in an input and the target.
  static Table example(Index rows = 240, std::uint64_t seed = 1) {
    Table table = plant(rows, seed);
    table.columns[0].values[31] = table.columns[1].values[57] = missing;
    Column mode = signal_column("mode", rows, [](Index t) { return t / 40 % 2; }, ColumnType::text);
    mode.levels = {"auto", "manual"};
    return with_column(
        with_column(table, mode),
        signal_column("when", rows, [](Index t) { return a_monday + t * 60; }, ColumnType::date));
  }

  /// Small, where the kind has the options for it.
  static FitResult fit_kind(const Table& table, FitOptions options = {}, const FitSetup& setup = {},
                            std::map<std::string, std::string> settings = {}) {
    const auto learner = find_kind(GetParam()).make_learner();
    const OptionList list = list_options(*learner);
    settings.try_emplace("max_epochs", "4");
    for (const Option& option : list.all())
      if (settings.contains(option.name)) option.set({settings[option.name]});
    options.effort = Effort::quick;
    return fit(table, *learner, options, setup);
  }

  static Matrix raw_of(const Predictor& predictor, const Table& table) {
    return read_inputs(predictor.encoding(), table).values;
  }
};

TEST_P(EveryDynamicKind, RunsFreelyFarBetterThanTheMean) {
  const FitResult result = fit_kind(plant(600, 1), {}, {}, {{"max_epochs", "30"}});
  EXPECT_GT(evaluate(result.predictor, plant(500, 2))[0].r2, 0.85);
  EXPECT_EQ(result.report.scoring, Scoring::holdout);
}

TEST_P(EveryDynamicKind, LabelsWholeSequences) {
  const Predictor predictor =
      fit_kind(labelled_sequences(60, 1), {}, {}, {{"max_epochs", "20"}}).predictor;
  ASSERT_EQ(predictor.encoding().inputs.size(), 1);
  const Score fresh = evaluate(predictor, labelled_sequences(100, 2))[0];
  EXPECT_EQ(fresh.rows, 100);
  EXPECT_LT(fresh.error_rate, 0.12);

  const Table one = labelled_sequences(1, 3);
  Matrix rows(one.rows(), 2);
  rows << values_of(one, "x"), values_of(one, "side");
  EXPECT_LT(gap(lower(predictor).run(rows)[0].bottomRows(1),
                simulate(predictor, one).outputs.bottomRows(1)),
            1e-6);
}

TEST_P(EveryDynamicKind, GivesTheSameFileOnAnyNumberOfThreads) {
  const std::string one = fit_kind(example(), {.threads = 1}).predictor.to_bytes();
  EXPECT_TRUE(one == fit_kind(example(), {.threads = 3}).predictor.to_bytes());
  EXPECT_FALSE(one == fit_kind(example(), {.seed = 1}).predictor.to_bytes());
}

TEST_P(EveryDynamicKind, RunsAlikeWholeInPiecesLoadedAndLowered) {
  const Predictor predictor = fit_kind(example()).predictor;
  const std::string bytes = predictor.to_bytes();
  const Table table = blank_from(example(100, 2), 70);
  const SeriesRun whole = simulate(predictor, table, {.interval = 0.9});
  ASSERT_TRUE(whole.outputs.allFinite());
  EXPECT_EQ(simulate(Predictor::from_bytes(bytes), table, {.interval = 0.9}).bounds.upper,
            whole.bounds.upper);
  EXPECT_TRUE(predictor.to_bytes() == bytes);

  const Matrix raw = raw_of(predictor, table);
  const Matrix measured = values_of(table, "y");
  SeriesStepper stepper(predictor);
  for (const auto& [first, count] : {std::pair{0, 1}, {1, 30}, {31, 45}, {76, 24}}) {
    SeriesStepper next(predictor);
    next.set_state(stepper.state());
    EXPECT_EQ(next.run(raw.middleRows(first, count), measured.middleRows(first, count)),
              whole.outputs.middleRows(first, count));
    stepper = next;
  }
  stepper.reset();
  for (Index row = 0; row < 5; ++row) {
    EXPECT_EQ(stepper.run(raw.row(row))(0, 0), whole.outputs(row, 0));
    stepper.observe(measured.row(row));
  }

  Matrix rows(raw.rows(), raw.cols() + 1);
  rows << raw, measured;
  const std::vector<Matrix> lowered = lower(predictor, {.interval = 0.9}).run(rows);
  EXPECT_LT(gap(lowered[0], whole.outputs), 1e-6);
  EXPECT_LT(gap(lowered[2], whole.bounds.lower), 1e-6);
}

TEST_P(EveryDynamicKind, ForecastsASignalFromItsOwnPast) {
  const auto wave = [](Index t) { return std::sin(t / 3.0); };
  const Table table{{signal_column("y", 400, wave)}};
  const Predictor predictor = fit_kind(table, {}, {}, {{"max_epochs", "40"}}).predictor;
  const Table ahead = forecast(predictor, table, {.steps = 3});
  for (Index step = 0; step < 3; ++step)
    EXPECT_NEAR(ahead.at("y_predicted").values[step], wave(400 + step), 0.3);
  EXPECT_LT(gap(lower(predictor).run(values_of(table, "y"))[0],
                simulate(predictor, table, {.one_step = true}).outputs),
            1e-6);
}

TEST_P(EveryDynamicKind, AsASoftSensorNeverReadsTheTarget) {
  const Predictor predictor = fit_kind(example(), {}, {}, {{"soft_sensor", "true"}}).predictor;
  const Table table = example(80, 2);
  const Matrix raw = raw_of(predictor, table);
  const Matrix outputs = simulate(predictor, table, {.one_step = true}).outputs;
  EXPECT_EQ(outputs, predictor.predict(raw));
  Matrix rows(raw.rows(), raw.cols() + 1);
  rows << raw, values_of(table, "y");
  EXPECT_LT(gap(lower(predictor).run(rows)[0], outputs), 1e-6);
}

TEST_P(EveryDynamicKind, LearnsNothingFromRowsOfNoWeight) {
  Table table =
      with_column(plant(600, 1), signal_column("w", 600, [](Index t) { return t >= 200; }));
  for (Index t = 0; t < 200; ++t) table.columns.back().values[t] *= -1;
  const FitResult result = fit_kind(table, {.weight = "w"}, {}, {{"max_epochs", "30"}});
  EXPECT_GT(evaluate(result.predictor, plant(300, 2))[0].r2, 0.8);
}

TEST_P(EveryDynamicKind, RefusesADamagedFile) {
  const std::string bytes = fit_kind(example()).predictor.to_bytes();
  Json tree;
  unpack_archive(bytes, "model", "", [&](const Json& read) { tree = read; });
  for (const auto& [place, value] : {std::pair<const char*, Json>{"/model/warmup", -1},
                                     {"/model/conditioner/signals", 7},
                                     {"/model/conditioner/averages", {0}},
                                     {"/model/intervals/horizons", {2, 1, 1}},
                                     {"/model/dynamics", Json::object()}}) {
    Json damaged = tree;
    damaged[Json::json_pointer(place)] = value;
    EXPECT_THROW(Predictor::from_bytes(pack_archive("model", damaged)), InvalidArgument) << place;
  }
}

TEST_P(EveryDynamicKind, StopsWhenAskedAndResumesToTheSameModel) {
  const TemporaryFolder folder;
  FitOptions options{.threads = 1, .checkpoint = (folder / "state").string()};
  std::atomic<bool> stop = false;
  int calls = 0;
  const Monitor monitor{.on_progress = [&](const Progress&) { stop = ++calls >= 2; },
                        .stop = &stop};
  try {
    EXPECT_TRUE(fit_kind(example(), options, {.monitor = monitor}).report.interrupted);
  } catch (const Interrupted&) {
    EXPECT_TRUE(stop);
  }
  options.resume = true;
  EXPECT_TRUE(fit_kind(example(), options).predictor.to_bytes() ==
              fit_kind(example()).predictor.to_bytes());
}

TEST_P(EveryDynamicKind, HasAReport) {
  const FitResult result = fit_kind(example(), {}, {.assess = true});
  for (const Assessment& assessment :
       {*result.assessment, assess(result.predictor, example(120, 2))})
    EXPECT_THAT(html_report(result.predictor, assessment, {}),
                testing::AllOf(testing::HasSubstr("Response against time"),
                               testing::HasSubstr("Error against horizon"),
                               testing::HasSubstr("Autocorrelation of the residuals")));
}

std::vector<std::string> dynamic_kinds() {
  std::vector<std::string> names;
  for (const Kind& kind : kinds())
    if (kind.learns == Learns::dynamics) names.push_back(kind.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Kinds, EveryDynamicKind, testing::ValuesIn(dynamic_kinds()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace widrow::test
