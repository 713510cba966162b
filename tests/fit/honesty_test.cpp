// The printed error must be the one that the user will meet.
#include <rapidcheck/gtest.h>

#include <set>

#include "fit/tables.h"

namespace widrow::test {
namespace {

/// A net learner that records the problems it is given.
class Spy final : public Learner {
 public:
  mutable std::vector<Problem> problems;

  void declare(OptionList& /*list*/) override {}
  std::unique_ptr<Learner> clone() const override { return std::make_unique<NetLearner>(); }
  Learnt learn(const Problem& problem, const Job& job) const override {
    problems.push_back(problem);
    return NetLearner().learn(problem, job);
  }
  Learnt finish(const Problem& problem, std::span<const Draft> drafts,
                const Job& job) const override {
    problems.push_back(problem);
    return NetLearner().finish(problem, drafts, job);
  }
};

TEST(Honesty, NothingOfAScoringRowReachesTheLearner) {
  const FitOptions options{
      .split = SplitRule::time, .holdout = 0.25, .effort = Effort::quick, .threads = 1};
  Table table = wave_table(200);
  const Spy before;
  const FitResult first = fit(table, before, options);
  for (Column& column : table.columns)
    for (Index row = 150; row < 200; ++row) column.values[row] += 10;
  const Spy after;
  const FitResult second = fit(table, after, options);

  EXPECT_EQ(before.problems[0].data.rows(), 150);
  EXPECT_EQ(gap(before.problems[0].data.inputs, after.problems[0].data.inputs), 0);
  EXPECT_EQ(gap(before.problems[0].data.targets, after.problems[0].data.targets), 0);
  EXPECT_GT(second.report.targets[0].model.rmse, 20 * first.report.targets[0].model.rmse);
  EXPECT_EQ(before.problems.back().data.rows(), 200) << "the final model learns from every row";
}

TEST(Honesty, PureNoiseIsNotClaimedAsSignal) {
  Random random(5);
  Table table;
  for (int j = 0; j <= 60; ++j)
    table.columns.push_back(
        numbers("x" + std::to_string(j), 40, [&](Index) { return random.normal(); }));
  EXPECT_LT(quick_fit(table).report.targets[0].model.r2, 0.1);
}

TEST(Honesty, CopiesOfARowShareAFold) {
  Rows copies;
  for (Index row = 0; row < 400; ++row) copies.push_back(row % 50);
  const Table table = with_first(pick_rows(wave_table(50, 1, 1.0), copies),
                                 numbers("reading", 400, [](Index row) { return row; }));
  const FitReport report = quick_fit(table).report;
  EXPECT_THAT(report.notes, has_note("350 of 400 rows repeat"));
  EXPECT_GT(report.targets[0].model.rmse, 0.8);  // the noise is 1
}

TEST(Honesty, RowsThatAreEqualByChanceAreNotHiddenTogether) {
  Random random(1);
  const Table table{{numbers("p", 400, [](Index row) { return row % 2; }),
                     numbers("q", 400, [](Index row) { return row % 4 > 1; }),
                     numbers("y", 400, [&](Index row) {
                       return (row % 4 == 1 || row % 4 == 2) != (random.uniform() < 0.1);
                     })}};
  EXPECT_NEAR(quick_fit(table).report.targets[0].model.error_rate, 0.1, 0.07);
}

/// Each batch has its own offset, which `a` gives away for batches that have been seen.
Table batch_table(Index batches, std::uint64_t seed) {
  Random random(seed);
  const Matrix traits = random_matrix(batches, 2, random);
  Table table = wave_table(20 * batches, seed);
  for (Index row = 0; row < table.rows(); ++row) {
    table.columns[0].values[row] = traits(row / 20, 0);
    table.columns[2].values[row] =
        table.columns[1].values[row] + traits(row / 20, 1) + 0.02 * random.normal();
  }
  return with_first(
      table, numbers("batch", table.rows(), [](Index row) { return std::floor(row / 20.0); }));
}

TEST(Honesty, GroupsGovernTheScoreTheChoiceAndTheIntervals) {
  const Table table = batch_table(24, 1);
  const FitResult grouped = fit(table, {.group = "batch"});
  const FitResult mixed = quick_fit(table, {.inputs = {"a", "b"}});
  const Score fresh = evaluate(grouped.predictor, batch_table(200, 2), 0.9)[0];
  EXPECT_THAT(grouped.report.speaks_for, testing::HasSubstr("new 'batch'"));
  EXPECT_NEAR(grouped.report.targets[0].model.rmse, fresh.rmse, 0.25 * fresh.rmse);
  EXPECT_LT(fresh.rmse, rmse_on(mixed, batch_table(200, 2)));
  EXPECT_GT(fresh.coverage, 0.8);
}

TEST(Honesty, FewGroupsAndScarceTargetsAreAllScored) {
  EXPECT_EQ(quick_fit(batch_table(8, 1), {.group = "batch"}).report.targets[0].model.rows, 160);
  Table table = wave_table(1000);
  table.columns.push_back(
      numbers("rare", 1000, [](Index row) { return row % 50 == 0 ? std::sin(row) : missing; }));
  const FitReport report = quick_fit(table, {.target = {"y", "rare"}}).report;
  EXPECT_EQ(report.targets[1].model.rows, 20);
  EXPECT_THAT(report.notes, has_note("'rare' is known in only 20"));
}

TEST(Honesty, DatedRowsAreSplitByTimeWhateverTheirOrder) {
  // The price is a random walk, and the input only says roughly when the row is from.
  Random random(2);
  double price = 0;
  Table table{{numbers("day", 500, [](Index row) { return 86400.0 * row; }),
               numbers("age", 500, [&](Index row) { return row + random.uniform(); }),
               numbers("price", 500, [&](Index) { return price += random.normal(); })}};
  table.columns[0].type = ColumnType::date;
  Rows order = all_rows(500);
  random.shuffle(order);
  table = pick_rows(table, order);
  const FitReport by_time = quick_fit(table).report;
  EXPECT_THAT(by_time.notes, has_note("split in time, by 'day'"));
  EXPECT_THAT(by_time.speaks_for, testing::HasSubstr("later"));
  EXPECT_GT(by_time.targets[0].model.rmse,
            2 * quick_fit(table, {.split = SplitRule::random}).report.targets[0].model.rmse);
}

TEST(Honesty, ATestFileScoresAndSetsTheIntervalsButNeverTheModel) {
  const Table noisier = wave_table(300, 2, 0.5);
  const FitResult with = quick_fit(wave_table(200), {}, {.test = &noisier});
  const FitResult without = quick_fit(wave_table(200));
  EXPECT_EQ(gap(predict_table(with.predictor, noisier), predict_table(without.predictor, noisier)),
            0);
  EXPECT_EQ(with.report.scoring, Scoring::test_file);
  EXPECT_EQ(with.report.targets[0].model.rmse, rmse_on(with, noisier));
  EXPECT_NEAR(evaluate(with.predictor, wave_table(2000, 3, 0.5), 0.9)[0].coverage, 0.9, 0.05);
}

TEST(Honesty, FewRowsGetRepeatedCrossValidationAndItsSpread) {
  const FitReport report = fit(wave_table(30)).report;
  EXPECT_EQ(report.method, "10-fold cross-validation of all 30 rows, repeated 3 times");
  EXPECT_GT(report.targets[0].spread, 0);
  EXPECT_EQ(report.rows, 30);
}

TEST(Honesty, TheTrainingErrorIsLabelledAndGivesNoIntervals) {
  const FitResult result = quick_fit(wave_table(100), {.holdout = 0});
  EXPECT_EQ(result.report.scoring, Scoring::training_rows);
  EXPECT_THAT([&] { result.predictor.interval(Matrix::Zero(1, 2), 0.9); }, refuses("--holdout"));
}

TEST(Scores, MatchTheirDefinitions) {
  const Encoding quantity{.targets = {{.name = "y"}}};
  const Score error =
      score(quantity, Matrix{{1.5}, {2}, {2}, {9}}, Matrix{{1}, {2}, {3}, {missing}})[0];
  EXPECT_EQ(error.rows, 3);
  EXPECT_DOUBLE_EQ(error.rmse, std::sqrt(1.25 / 3));
  EXPECT_DOUBLE_EQ(error.mae, 0.5);
  EXPECT_DOUBLE_EQ(error.r2, 1 - 1.25 / 2);

  const Encoding classes{.task = Task::classification,
                         .targets = {{.name = "y", .levels = {"p", "q"}}}};
  const Score rate =
      score(classes, Matrix{{0.8, 0.2}, {0.6, 0.4}}, Matrix{{0}, {1}}, Vector{{3, 1}})[0];
  EXPECT_DOUBLE_EQ(rate.error_rate, 0.25);
  EXPECT_DOUBLE_EQ(rate.log_loss, -0.75 * std::log(0.8) - 0.25 * std::log(0.4));
}

RC_GTEST_PROP(Splitter, KeepsUnitsWholeAndTimeInOrder, (bool by_time, std::uint64_t seed)) {
  const auto units = *rc::gen::nonEmpty(rc::gen::container<Rows>(rc::gen::inRange<Index>(0, 30)));
  const Splitter splitter(units, {}, by_time);
  RC_PRE(splitter.unit_count() >= 2);
  const int count = *rc::gen::inRange<int>(1, std::min<Index>(splitter.unit_count(), 10) + 1);
  const std::vector<Split> splits = splitter.folds(count, 1.0 / std::max(count, 2), seed);
  RC_ASSERT(std::ssize(splits) >= (by_time ? 1 : count));

  std::set<Index> scored;
  for (const Split& split : splits) {
    RC_ASSERT(!split.training.empty() && !split.held_out.empty());
    for (const Index held : split.held_out) {
      RC_ASSERT(scored.insert(held).second);
      RC_ASSERT(std::ranges::all_of(split.training, [&](Index row) {
        return by_time ? units[row] < units[held] : units[row] != units[held];
      }));
    }
  }
  RC_ASSERT(by_time || count == 1 || scored.size() == units.size());
}

TEST(Splitter, GivesEachFoldItsShareOfARareClass) {
  Rows strata(100);
  std::fill_n(strata.begin(), 10, 1);
  for (const Split& split : Splitter(all_rows(100), strata, false).folds(5, 0.2, 7)) {
    EXPECT_EQ(split.held_out.size(), 20);
    EXPECT_EQ(std::ranges::count_if(split.held_out, [](Index row) { return row < 10; }), 2);
  }
}

}  // namespace
}  // namespace widrow::test
