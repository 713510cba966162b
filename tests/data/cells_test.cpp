#include "data/reading.h"

namespace widrow::test {
namespace {

TEST(Numbers, AsPeopleWriteThem) {
  const std::vector<std::pair<std::string, double>> cases{
      {"+1.5", 1.5},          {"1,234.5", 1234.5}, {"1.234,5", 1234.5},    {"1 234,5", 1234.5},
      {"1\u202F234", 1234},   {"1'234.5", 1234.5}, {"12,34,567", 1234567}, {"0,123", 0.123},
      {"1.234.567", 1234567}, {"1,5e3", 1500},     {"1.5D+02", 150},       {"−4", -4},
      {"(4.5)", -4.5},        {"4.5-", -4.5},      {"$1,200.50", 1200.5},  {"-$3", -3},
      {"3,5 €", 3.5},         {"12.3%", 0.123},    {"12,3 %", 0.123},      {"2.5 kg", 2.5},
      {"21.5°C", 21.5},       {".5", 0.5},         {"1.234", 1.234},       {"007", 7}};
  for (const auto& [cell, value] : cases) {
    const Column column = column_of({cell, cell});
    EXPECT_EQ(column.type, ColumnType::number) << cell;
    EXPECT_EQ(column.values[0], value) << cell;
  }
  for (const char* cell : {"12A", "3D4", "1-2", "1,2,3", "0x10", "1.2.3", "e5", "A+", "2nd"})
    EXPECT_EQ(column_of({cell, cell}).type, ColumnType::text) << cell;
}

TEST(Numbers, AnAmbiguousMarkIsSettledOrRefused) {
  EXPECT_THAT(reading(file_of({"12", "1,234"})), refuses("line 3, column 'x': '1,234'"));
  EXPECT_THAT(reading("a;b\n1.234;5\n"), refuses("--decimal"));
  EXPECT_THAT(reading("a\tb\n999\t5\n1.008\t6\n1.474\t7\n2.100\t8\n"), refuses("--decimal"));
  EXPECT_THAT(column_of({"1,234"}, {.decimal = DecimalMark::point}).values, ElementsAre(1234));
  EXPECT_THAT(column_of({"1,234"}, {.decimal = DecimalMark::comma}).values, ElementsAre(1.234));
  EXPECT_THAT(column_of({"1,234", "2,5"}).values, ElementsAre(1.234, 2.5));
  EXPECT_THAT(column_of({"1,234", "2.5"}).values, ElementsAre(1234, 2.5));
  EXPECT_EQ(cleaned("a;b\n1,234;0,5\n"), "a,b\n1.234,0.5\n");
  EXPECT_EQ(cleaned("a;b\n1.234;0,5\n"), "a,b\n1234,0.5\n");
  EXPECT_THAT(reading(file_of({"1.5", "2.5", "3,5"})), refuses("'3,5' and '1.5' on line 2"));
  EXPECT_THAT(reading(file_of({"1.234", "5.678", "1,234"})), refuses("--decimal"));
}

TEST(Numbers, AgreeWithStrtodAtEveryLength) {
  Random random(1);
  std::vector<std::string> cells(20'000);
  for (std::string& cell : cells) {
    if (random.below(2) == 0) cell += '-';
    for (Index n = random.below(10); n >= 0; --n) cell += static_cast<char>('0' + random.below(10));
    if (random.below(4) == 0) continue;
    cell += '.';
    for (Index n = random.below(11); n > 0; --n) cell += static_cast<char>('0' + random.below(10));
    if (random.below(10) == 0) cell += "e-7";
  }
  const Column column = column_of(cells);
  for (std::size_t i = 0; i < cells.size(); ++i)
    ASSERT_EQ(column.values[i], std::strtod(cells[i].c_str(), nullptr)) << cells[i];
}

TEST(Numbers, ACommaBetweenCellsIsNoDecimalMark) {
  const Table table = parse_table("a,b\n\"0,5\",1\n" + repeated("2,3\r\n", 50));
  EXPECT_EQ(table.rows(), 51);
  EXPECT_EQ(table.at("a").values[9], 2);
  EXPECT_EQ(table.at("b").values[9], 3);
}

TEST(Numbers, MissingValues) {
  EXPECT_EQ(column_of({"1", "", "NA", "n/a", "NaN", "?", "-", "None", "#DIV/0!"}).missing_count(),
            8);
  EXPECT_THAT(column_of({"1,5", "-200", "-200,0", "x"}, {.missing = {"-200", "x"}}).values,
              ElementsAre(1.5, IsNan(), IsNan(), IsNan()));
  EXPECT_THAT(column_of({"None", "Na", "NA", "-", "K"}).levels,
              ElementsAre("None", "Na", "-", "K"));
}

TEST(Numbers, AStrayCellIsNamed) {
  std::vector<std::string> cells;
  cells.reserve(100);
  for (int i = 0; i < 100; ++i) cells.push_back(std::to_string(i) + ".5");
  for (const std::string stray : {"#", "2024-01-31", "5%", "3 kg", "inf", "-Infinity", "1e999"}) {
    cells[40] = stray;
    EXPECT_THAT(reading(file_of(cells)), refuses("line 42, column 'x': '" + stray + "'"));
  }
  for (int i = 20; i < 90; ++i) cells[i] = "ND";
  EXPECT_THAT(reading(file_of(cells)), refuses("--missing ND"));
  EXPECT_EQ(column_of(cells, {.number = {"x"}}).missing_count(), 70);
  EXPECT_EQ(column_of(cells, {.text = {"x"}}).levels.size(), 31);
  EXPECT_THAT(reading(file_of({"$1.5", "$2.5", "€3.5"})), refuses("€3.5"));
  EXPECT_THAT(reading(file_of({"5%", "6%", "7%", "8"})), refuses("line 5, column 'x': '8'"));
  EXPECT_THAT(column_of({"5%", "0", "7%"}).values, ElementsAre(0.05, 0, 0.07));
}

TEST(Numbers, DetectionLimitsAreReported) {
  const Table table = parse_table(file_of({"0.3", "<0.05", "> 9"}));
  EXPECT_THAT(table.at("x").values, ElementsAre(0.3, 0.025, 9));
  EXPECT_THAT(table.notes, ElementsAre(HasSubstr("'<0.05' on line 3"), HasSubstr("above")));
  EXPECT_EQ(column_of({"<30", "30-40", ">40"}).type, ColumnType::text);
}

TEST(Labels, FoldToTheCommonestSpelling) {
  const std::vector<std::string> cells{"yes", "No", "\" Yes\"", "Yes", "CAFÉ", "cafe\u0301"};
  EXPECT_THAT(column_of(cells).levels, ElementsAre("Yes", "No", "CAFÉ"));
  EXPECT_THAT(column_of(cells).values, ElementsAre(0, 1, 0, 0, 2, 2));
  EXPECT_EQ(column_of(cells, {.match_case = true}).levels.size(), 5);
  EXPECT_EQ(label_key(" Red\u00A0 WINE "), "red wine");
  EXPECT_THAT(Column::from_text("x", {" Yes", "", "yes"}).values, ElementsAre(0, IsNan(), 0));
}

TEST(Labels, MayLookLikeNumbers) {
  EXPECT_EQ(column_of({"2", "4", "more", "2", "4", "more", "2", "4", "more"}).levels.size(), 3);
  EXPECT_THAT(column_of({"007", "1.0", "1"}, {.known_text = {"x", "absent"}}).levels,
              ElementsAre("007", "1.0", "1"));
  EXPECT_EQ(column_of({"12345678901234567890", "12345678901234567891"}).levels.size(), 2);
}

TEST(Dates, AsPeopleWriteThem) {
  constexpr double day = 1706659200;  // date -u -d 2024-01-31 +%s
  const std::vector<std::pair<std::string, double>> cases{{"2024-01-31", 0},
                                                          {"2024/1/31", 0},
                                                          {"31/01/2024", 0},
                                                          {"1/31/24", 0},
                                                          {"31.01.2024", 0},
                                                          {"31-Jan-24", 0},
                                                          {"31 January 2024", 0},
                                                          {"Wed, Jan 31, 2024", 0},
                                                          {"2024-01", -30 * 86400},
                                                          {"2024-01-31T01:02:03.25Z", 3723.25},
                                                          {"2024-01-31 12:00:00+05:30", 23400},
                                                          {"1/31/2024 12:05 AM", 300},
                                                          {"1/31/2024 1:00:00 PM", 46800}};
  for (const auto& [cell, offset] : cases) {
    const Column column = column_of({cell});
    EXPECT_EQ(column.type, ColumnType::date) << cell;
    EXPECT_EQ(column.values[0], day + offset) << cell;
  }
}

TEST(Dates, AnAmbiguousOrderIsSettledOrRefused) {
  EXPECT_THAT(reading(file_of({"03/04/2020"})), refuses("--date-order dmy or --date-order mdy"));
  EXPECT_THAT(reading(file_of({"24-01-31"})), refuses("--date-order ymd"));
  EXPECT_EQ(column_of({"03/04/2020"}, {.date_order = DateOrder::mdy}).text(0), "2020-03-04");
  EXPECT_EQ(column_of({"03/04/2020", "13/04/2020"}).text(0), "2020-04-03");
  EXPECT_EQ(column_of({"03/04/2020", "04/13/2020"}).text(0), "2020-03-04");
  EXPECT_THAT(reading(file_of({"13/04/2020", "04/13/2020"})), refuses("line 3"));
  EXPECT_THAT(reading(file_of({"2021-02-27", "2021-02-28", "2021-02-29"})), refuses("2021-02-29"));
}

TEST(Dates, TakeTheTimeFromTheNextColumn) {
  const Table table = parse_table("day;time\n31.01.24;10.03.04\n31.01.24;18.30.00\n");
  EXPECT_EQ(table.at("day").text(0), "2024-01-31 10:03:04");
  EXPECT_EQ(table.at("time").values[1], 18.5);
  EXPECT_EQ(cleaned(to_csv(table)), to_csv(table));
}

TEST(Table, ChecksItself) {
  Table table{{{.name = "width", .values = {1, missing}}, Column::from_text("kind", {"a", "b"})}};
  table.check();
  EXPECT_THAT([&] { table.at("widht"); }, refuses("did you mean 'width'"));
  table.columns[1].values[1] = 2;
  EXPECT_THAT([&] { table.check(); }, refuses("row 2 of column 'kind'"));
  table.columns[1] = {.name = "other", .values = {1, infinity}};
  EXPECT_THAT([&] { table.check(); }, refuses("finite"));
  table.columns[1].values = {1};
  EXPECT_THAT([&] { table.check(); }, refuses("has 1 rows"));
  table.columns[1] = table.columns[0];
  EXPECT_THAT([&] { table.check(); }, refuses("two columns"));
}

}  // namespace
}  // namespace widrow::test
