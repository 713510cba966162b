// What fit() makes of a table's columns.
#include "fit/tables.h"

namespace widrow::test {
namespace {

using testing::Not;

bool uses(const FitResult& result, const std::string& name) {
  const Encoding& encoding = result.predictor.encoding();
  return encoding.uses(std::ranges::find(encoding.inputs, name, &Variable::name) -
                       encoding.inputs.begin());
}

Table with_target(Table table, const std::function<double(double a, double b)>& f) {
  for (Index row = 0; row < table.rows(); ++row)
    table.columns[2].values[row] = f(table.columns[0].values[row], table.columns[1].values[row]);
  return table;
}

TEST(Task, IsToldFromTheTargetAndAnnounced) {
  const auto task_of = [](const Surface& f) {
    const FitResult result = quick_fit(with_target(wave_table(300), f), {.holdout = 0});
    EXPECT_THAT(result.report.notes, has_note("The task is " + name_of(result.report.task)));
    return result.report.task;
  };
  EXPECT_EQ(task_of(wave), Task::regression);
  EXPECT_EQ(task_of([](double a, double) { return a > 0; }), Task::classification);
  EXPECT_EQ(task_of([](double a, double) { return std::round(100 * a); }), Task::regression);
  EXPECT_EQ(task_of([](double a, double b) { return std::round(5 + 2 * a + b); }), Task::regression)
      << "a rating";
  EXPECT_EQ(task_of([](double a, double b) { return std::round(10 * (a * a + b * b)); }),
            Task::regression)
      << "a bowl";
  const auto sector = [](double a, double b) {
    return static_cast<int>(1.1 * (3.15 + std::atan2(a, b))) * 3 % 7;
  };
  EXPECT_EQ(task_of(sector), Task::classification) << "codes in no order";
}

TEST(Task, ClassesThatAreNumbersComeBackAsNumbers) {
  const Table table = with_target(wave_table(200), [](double a, double) { return a > 0 ? 7 : -2; });
  const Predictor predictor = quick_fit(table).predictor;
  const Table added = predictor.prediction_columns(Matrix{{0.9, 0}, {-0.9, 0}});
  EXPECT_THAT(added.at("y_predicted").values, testing::ElementsAre(7, -2));
  EXPECT_GT(added.at("y_probability_7").values[0], 0.9);
}

TEST(Targets, ThatTheFileMarksNeverPredictEachOther) {
  Table table =
      with_first(wave_table(100), numbers("z", 100, [](Index row) { return std::sin(row); }));
  table.targets = {"z", "y"};
  const auto names_in = [](const std::vector<Variable>& variables) {
    std::string names;
    for (const Variable& variable : variables) names += variable.name;
    return names;
  };
  const auto roles = [&](const std::vector<std::string>& target) {
    const Encoding encoding = quick_fit(table, {.target = target}).predictor.encoding();
    return names_in(encoding.inputs) + " " + names_in(encoding.targets);
  };
  EXPECT_EQ(roles({}), "ab zy");
  EXPECT_EQ(roles({"y"}), "ab y");
  EXPECT_EQ(roles({"a"}), "zby a");
}

TEST(Identifiers, AreDroppedAndNotNeededAgain) {
  Table table =
      with_first(wave_table(200), numbers("trial", 200, [](Index row) { return row + 1; }));
  table = with_first(
      table, texts("operator", 200, [](Index row) { return "Name " + std::to_string(row); }));
  table =
      with_first(table, texts("lot", 200, [](Index row) { return "L" + std::to_string(row / 4); }));
  const FitResult result = quick_fit(table);
  EXPECT_THAT(result.report.notes, has_note("Dropped as identifiers: 'lot', 'operator', 'trial'"));
  EXPECT_LT(rmse_on(result, wave_table(300, 2)), 0.14);
  EXPECT_THAT(result.predictor.to_bytes(), Not(testing::HasSubstr("Name 17")));
}

TEST(Identifiers, ACounterThatMattersIsKept) {
  Table table = with_first(wave_table(200), numbers("cycle", 200, [](Index row) { return row; }));
  for (Index row = 0; row < 200; ++row) table.columns[3].values[row] += std::sin(row / 15.0);
  EXPECT_TRUE(uses(quick_fit(table), "cycle"));
}

TEST(Identifiers, AnIdDoesNotLeakTheOrderOfASortedFile) {
  Table table = wave_table(150);
  Rows order = all_rows(150);
  std::ranges::sort(order, {}, [&](Index row) { return table.columns[2].values[row]; });
  table =
      with_first(pick_rows(table, order), numbers("Id", 150, [](Index row) { return row + 1; }));
  EXPECT_FALSE(uses(quick_fit(table), "Id"));
  EXPECT_TRUE(uses(quick_fit(table, {.inputs = {"Id", "a"}}), "Id"));
}

TEST(Identifiers, NorDoesACounterOfAnyName) {
  Table table = band_table(150);
  Rows order = all_rows(150);
  std::ranges::stable_sort(order, {}, [&](Index row) { return table.columns[2].values[row]; });
  EXPECT_FALSE(uses(quick_fit(with_first(pick_rows(table, order),
                                         numbers("plant", 150, [](Index row) { return row; }))),
                    "plant"));
}

TEST(Identifiers, AMeasurementIsKeptWhateverItsName) {
  Table table = wave_table(100);
  table.columns[0].name = "Pipe ID";
  for (double& diameter : table.columns[0].values) diameter = std::round(5000 + 4000 * diameter);
  EXPECT_TRUE(uses(quick_fit(table), "Pipe ID"));
}

TEST(Dates, AreInputsOnlyIfATrendHolds) {
  const auto drifting = [](double drift) {
    Table table = with_first(
        surface_table(
            500, 1, [](double a, double) { return a; }, [](double, double) { return 0.1; }),
        numbers("day", 500, [](Index row) { return 86400.0 * row; }));
    table.columns[0].type = ColumnType::date;
    for (Index row = 0; row < 500; ++row) table.columns[3].values[row] += drift * row;
    return table;
  };
  const FitResult result = quick_fit(pick_rows(drifting(0.01), all_rows(400)));
  EXPECT_LT(rmse_on(result, pick_rows(drifting(0.01), {450, 460, 470, 480, 490})), 0.25);
  EXPECT_FALSE(uses(quick_fit(drifting(0)), "day"));
}

TEST(Constants, GiveFiniteFits) {
  const FitResult result =
      quick_fit(with_first(wave_table(200), numbers("zero", 200, [](Index) { return 0; })));
  EXPECT_THAT(result.report.notes, has_note("Dropped as constant or empty: 'zero'"));
  const Table changed =
      with_first(wave_table(100, 2), numbers("zero", 100, [](Index) { return 5; }));
  EXPECT_LT(rmse_on(result, changed), 0.14);
  EXPECT_THAT(read_inputs(result.predictor.encoding(), changed).notes,
              has_note("'zero' is outside"));

  for (const double value : {0.0, 0.1, -7e8}) {
    const Table flat = with_target(wave_table(40), [=](double, double) { return value; });
    EXPECT_NEAR(rmse_on(quick_fit(flat), flat), 0, 1e-200);
  }
  const Table useless{{numbers("x", 30, [](Index) { return 1; }),
                       numbers("y", 30, [](Index row) { return row + 0.5; })}};
  EXPECT_NEAR(predict_table(quick_fit(useless).predictor, useless)(0, 0), 15, 0.5);
}

TEST(Categories, AreLearntMatchedByNameAndFlaggedWhenNew) {
  const std::array<std::string, 3> metals{"Steel", "Brass", "Tin"};
  Table table =
      with_first(wave_table(300), texts("metal", 300, [&](Index row) { return metals[row % 3]; }));
  for (Index row = 0; row < 300; ++row) table.columns[3].values[row] += 2.0 * (row % 3);
  const Predictor predictor = quick_fit(table).predictor;

  const auto zero = [](Index) { return 0; };
  const Table asked{{numbers("b", 3, zero), numbers("a", 3, zero),
                     Column::from_text("metal", {"tin", "Steel", "Gold"})}};
  const RawInputs raw = read_inputs(predictor.encoding(), asked);
  EXPECT_LT(gap(predictor.predict(raw.values).topRows(2), Matrix{{4}, {0}}), 0.2);
  EXPECT_NEAR(predictor.predict(raw.values)(2, 0), 2, 1);
  EXPECT_EQ(raw.outside.text(1), "");
  EXPECT_EQ(raw.outside.text(2), "metal");
  EXPECT_THAT(raw.notes, has_note("'Gold' in row 3"));
}

TEST(MissingInputs, AreFlaggedSoThatAGapCanInform) {
  const auto censored = [](std::uint64_t seed) {
    Table table = surface_table(
        400, seed, [](double a, double b) { return a > 0.6 ? 5 : a + b; },
        [](double, double) { return 0.05; });
    for (double& a : table.columns[0].values) a = a > 0.6 ? missing : a;
    return table;
  };
  EXPECT_LT(rmse_on(quick_fit(censored(1)), censored(2)), 0.08);
}

TEST(MissingInputs, AFewGapsDoNotBendTheModel) {
  Table table = wave_table(600, 1, 0.01);
  for (Index row = 0; row < 600; row += 100) table.columns[1].values[row] = missing;
  Table fresh = wave_table(300, 2, 0.01);
  std::ranges::fill(fresh.columns[1].values, missing);
  // Without b, the best that can be done is 0.30; with its average for it, 0.45.
  EXPECT_LT(
      rmse_on(fit(table, NetLearner({.hidden = {{10}}, .trainer = Trainer::bayes, .committee = 1})),
              fresh),
      0.5);
}

TEST(Targets, SeveralMayHaveGaps) {
  const auto two = [](std::uint64_t seed, bool gaps) {
    Table table = wave_table(300, seed);
    table.columns.push_back(numbers("z", 300, [&](Index row) {
      return gaps && row % 2 ? missing
                             : 1000 * table.columns[0].values[row] * table.columns[1].values[row];
    }));
    for (Index row = 0; gaps && row < 300; row += 3) table.columns[2].values[row] = missing;
    return table;
  };
  const FitResult result = quick_fit(two(1, true), {.target = {"y", "z"}});
  EXPECT_EQ(result.report.rows, 250);
  const auto scores = evaluate(result.predictor, two(2, false), 0.9);
  EXPECT_LT(scores[0].rmse, 0.15);
  EXPECT_LT(scores[1].rmse, 60);
  EXPECT_GT(scores[0].coverage, 0.8);
}

TEST(Targets, SeveralMayBeClasses) {
  Table table = band_table(300);
  table.columns.push_back(texts(
      "side", 300, [&](Index row) { return table.columns[1].values[row] > 0 ? "right" : "left"; }));
  const auto scores = evaluate(quick_fit(table, {.target = {"y", "side"}}).predictor, table);
  EXPECT_LT(scores[0].error_rate, 0.1);
  EXPECT_LT(scores[1].error_rate, 0.05);
}

TEST(Weights, SetHowMuchEachRowPulls) {
  // Half the rows say y = 1 and weigh 3; the others say 0 and weigh 1.
  Table table =
      with_first(wave_table(400), numbers("w", 400, [](Index row) { return row % 2 ? 3 : 1; }));
  table.columns[3] = numbers("y", 400, [](Index row) { return row % 2; });
  EXPECT_NEAR(
      predict_table(quick_fit(table, {.task = Task::regression, .weight = "w"}).predictor, table)
          .mean(),
      0.75, 0.05);
}

TEST(Logarithms, StraightenAPowerLawAndKeepIntervalsPositive) {
  const auto power_law = [](std::uint64_t seed) {
    Table table = surface_table(
        200, seed, [](double a, double b) { return 6 * a - b; },
        [](double, double) { return 0.1; });
    for (const Index j : {0, 2})
      std::ranges::for_each(table.columns[j].values,
                            [=](double& value) { value = std::exp(j == 0 ? 5 * value : value); });
    return table;
  };
  const Predictor predictor = quick_fit(power_law(1), {.log = {"a", "y"}}).predictor;
  const Matrix raw{{std::exp(-4.0), 0}, {std::exp(4.0), 0}};
  const Matrix truth{{std::exp(-4.8)}, {std::exp(4.8)}};
  EXPECT_LT(gap(predictor.predict(raw).cwiseQuotient(truth), Matrix::Ones(2, 1)), 0.08);
  EXPECT_LT(gap(predictor.interval(raw, 0.9).lower.cwiseQuotient(truth),
                Matrix::Constant(2, 1, std::exp(-0.165))),
            0.1);
  EXPECT_THAT([&] { predictor.predict(Matrix{{-1, 0}}); }, refuses("'a' is -1 in row 1"));
}

TEST(Units, DoNotMatter) {
  const FitResult plain = quick_fit(wave_table(200));
  for (const double scale : {0x1p-500, 0x1p500}) {
    Table table = wave_table(200);
    for (Column& column : table.columns)
      std::ranges::for_each(column.values, [=](double& value) { value *= scale; });
    EXPECT_NEAR(quick_fit(table).report.targets[0].model.rmse / scale,
                plain.report.targets[0].model.rmse, 1e-9);
  }
}

TEST(Mistakes, AreNamedWithTheirCure) {
  const Table table =
      with_first(wave_table(30), texts("kind", 30, [](Index row) { return row % 2 ? "p" : "q"; }));
  const auto fitting = [&](const FitOptions& options) {
    return [=] { quick_fit(table, options); };
  };
  EXPECT_THAT(fitting({.target = {"kinds"}}), refuses("did you mean 'kind'"));
  EXPECT_THAT(fitting({.target = {"y"}, .inputs = {"a", "y"}}), refuses("'y' is named twice"));
  EXPECT_THAT(fitting({.target = {"y", "kind"}}), refuses("'kind' is text"));
  EXPECT_THAT(fitting({.task = Task::classification}), refuses("too many to be classes"));
  EXPECT_THAT(fitting({.log = {"a"}}), refuses("--log needs numbers above 0"));
  EXPECT_THAT(fitting({.weight = "kind"}), refuses("--weight needs numbers"));
  EXPECT_THAT(fitting({.holdout = 2}), refuses("holdout is '2'"));
  EXPECT_THAT(fitting({.resume = true}), refuses("--checkpoint"));
  EXPECT_THAT([&] { quick_fit(Table{{table.columns[1]}}); }, refuses("no column besides 'a'"));
  EXPECT_THAT([&] { predict_table(quick_fit(table).predictor, wave_table(3)); }, refuses("'kind'"));
}

}  // namespace
}  // namespace widrow::test
