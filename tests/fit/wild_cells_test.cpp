#include "widrow/data/wild_cells.h"

#include "fit/tables.h"

namespace widrow::test {
namespace {

TEST(WildCells, AreFoundOnEitherSide) {
  Random random(1);
  Column column = numbers("t", 200, [&](Index) { return random.uniform(20, 300); });
  column.values[4] = column.values[90] = -999;
  column.values[17] = 80000;
  column.values[18] = 75000;
  const WildCells wild = find_wild_cells(column);
  EXPECT_THAT(wild.rows, testing::ElementsAre(4, 17, 18, 90));
  EXPECT_THAT(wild.note(column, ""),
              testing::AllOf(testing::HasSubstr("-999 in row 5, 80000 in row 18"),
                             testing::HasSubstr("--missing -999 or --valid 't=")));
}

TEST(WildCells, ACodeMayBeCommon) {
  Random random(1);
  const Column column =
      numbers("t", 300, [&](Index row) { return row % 3 == 0 ? -200 : random.uniform(0, 2000); });
  EXPECT_EQ(find_wild_cells(column).rows.size(), 100);
}

TEST(WildCells, AreFoundInFlagsSignedColumnsAndSmallTables) {
  Random random(1);
  const auto found = [](double wild, const std::function<double(Index)>& tame) {
    return find_wild_cells(numbers("x", 60, [&](Index row) { return row < 3 ? wild : tame(row); }))
        .rows.size();
  };
  EXPECT_EQ(found(-999, [](Index row) { return row % 2; }), 3);
  EXPECT_EQ(found(-999, [&](Index) { return random.uniform(-300, 700); }), 3);
  EXPECT_EQ(found(80000, [&](Index) { return random.uniform(0, 300); }), 3);
  EXPECT_EQ(found(999, [](Index row) { return 10 * (row % 20) + 9; }), 0) << "prices";
  EXPECT_EQ(found(-200, [](Index row) { return 200 * (row % 2); }), 0) << "levels of an experiment";
}

TEST(WildCells, LongTailsAndRareEventsAreNotWild) {
  Random random(1);
  const std::vector<std::function<double(Index)>> kinds{
      [&](Index) { return random.normal(); },
      [&](Index) { return std::exp(2 * random.normal()); },
      [&](Index) { return -std::log(1 - random.uniform()); },
      [&](Index row) { return row % 10 == 0 ? -20 * std::log(1 - random.uniform()) : 0; },
      [&](Index row) { return row == 3 ? 1000 : 0; },
      [&](Index row) { return std::pow(10.0, row % 7); },
      [&](Index) { return random.below(1000); }};
  for (const auto& kind : kinds) {
    int false_alarms = 0;
    for (const Index rows : {30, 300, 3000})
      for (int trial = 0; trial < 20; ++trial)
        false_alarms += !find_wild_cells(numbers("x", rows, kind)).rows.empty();
    EXPECT_LE(false_alarms, 1) << &kind - kinds.data();
  }
}

TEST(WildCells, DoNotWreckTheFitOrItsBaselines) {
  Table dirty = wave_table(400);
  dirty.columns[0].values[10] = dirty.columns[0].values[200] = -999;
  dirty.columns[1].values[30] = 80000;
  dirty.columns[2].values[50] = -9999;
  const FitResult result = quick_fit(dirty);
  const FitResult clean = quick_fit(wave_table(400));
  EXPECT_THAT(result.report.notes, has_note("80000 in row 31, taken as missing"));
  EXPECT_THAT(result.report.notes, has_note("-9999 in row 51"));
  EXPECT_LT(rmse_on(result, wave_table(500, 2)), 1.15 * rmse_on(clean, wave_table(500, 2)));
  EXPECT_NEAR(result.report.targets[0].linear.rmse, clean.report.targets[0].linear.rmse, 0.1);

  EXPECT_LT(quick_fit(dirty, {}, {.test = &dirty}).report.targets[0].model.rmse, 0.2);

  const RawInputs raw = read_inputs(result.predictor.encoding(), dirty);
  EXPECT_TRUE(std::isnan(raw.values(10, 0)));
  EXPECT_EQ(raw.outside.text(10), "a");
  EXPECT_EQ(raw.outside.text(30), "b");
}

TEST(WildCells, AValidRangeHasTheLastWord) {
  std::string text = "x,y\n";
  for (int row = 0; row < 20; ++row) text += std::to_string(row) + ",1\n";
  text += "5000,1\n-3,1\n";
  EXPECT_THAT(wild_cell_notes(parse_table(text)), has_note("5000 in row 21"));
  const Table vetted = parse_table(text, {.valid = {"x=0:"}});
  EXPECT_THAT(wild_cell_notes(vetted), testing::IsEmpty());
  EXPECT_EQ(vetted.at("x").values[20], 5000);
  EXPECT_EQ(vetted.at("x").missing_count(), 1);
  EXPECT_THAT([&] { parse_table(text, {.valid = {"x=3:1"}}); }, refuses("LOW:HIGH"));
}

}  // namespace
}  // namespace widrow::test
