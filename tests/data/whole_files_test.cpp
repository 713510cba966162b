#include <cmath>

#include "data/reading.h"
#include "widrow/core/system.h"
#include "widrow/core/threads.h"

namespace widrow::test {
namespace {

TEST(LargeFiles, ReadTheSameFromDiskOnAnyNumberOfThreads) {
  constexpr int rows = 150'000;  // enough to stay on disk
  std::string bytes = "row,note,half\r\n";
  std::vector<double> numbers;
  for (int i = 0; i < rows; ++i) {
    bytes += std::to_string(i) + ",\"café €\r\n" + std::to_string(i % 7) + ", \"\"x\"\"\",0.5\r\n";
    if (i % 1000 == 0) bytes += "\r\n";
    numbers.push_back(i);
  }
  const TemporaryFolder folder;
  replace_file(folder / "large.csv", bytes);
  for (const int threads : {1, 5}) {
    Table table;
    with_threads(threads, [&] { table = read_table(folder / "large.csv"); });
    EXPECT_TRUE(table.at("row").values == numbers);
    EXPECT_EQ(table.at("note").levels.size(), 7);
    EXPECT_EQ(table.at("note").text(rows - 1), "café €\r\n3, \"x\"");
    EXPECT_THAT(table.notes, IsEmpty());
  }
}

TEST(LargeFiles, LinesAreCountedAcrossThreads) {
  const std::string rows = repeated("1.5," + std::string(100, 'x') + "\n", 90'000);
  EXPECT_EQ(parse_table("a,b\n" + rows + "2,y").rows(), 90'001);
  EXPECT_THAT(reading("a,b\n" + rows + "#,y"), refuses("line 90002,"));
  const std::string quoted = "1,\"" + repeated("2,inside\n", 1000) + "\"\n";
  EXPECT_EQ(parse_table("a,b\n" + repeated(quoted, 1000)).rows(), 1000);
}

TEST(LargeFiles, ALateCellCanChangeAColumn) {
  const std::string start = "a;b;c;d\n" + repeated("1,234;;03/04/2020;1\n", 50'000);
  const Table table = parse_table(start + "2,5;late;04/13/2020;007\n");
  EXPECT_EQ(table.at("a").values[0], 1.234);
  EXPECT_EQ(table.at("b").text(50'000), "late");
  EXPECT_EQ(table.at("c").text(0), "2020-03-04");
  EXPECT_TRUE(to_csv(table).ends_with(",007\n"));
  EXPECT_THAT(reading(start + "2,5;;04/13/2020;#\n"), refuses("line 50002, column 'd'"));
}

TEST(AnyBytes, GiveATableOrARefusal) {
  const std::vector<std::string> pieces{",",     ",",   ";",  "\t",   " ", "\n",   "\n",  "\r",
                                        "\"",    "1",   "23", "456",  ".", "-",    "a",   "NA",
                                        "#",     "%",   "<",  "(",    ")", ":",    "/",   "2020",
                                        "Total", "```", "é",  "\xFF", "'", "\x1A", "sep="};
  int tables = 0;
  for (int seed = 0; seed < 5000; ++seed) {
    Random random(seed);
    std::string bytes;
    for (Index n = random.below(40); n > 0; --n) bytes += pieces[random.below(std::ssize(pieces))];
    Table table;
    try {
      table = parse_table(bytes);
    } catch (const InvalidArgument&) {
      continue;
    }
    ++tables;
    EXPECT_NO_THROW(table.check()) << bytes;
    EXPECT_GT(table.rows(), 0) << bytes;
  }
  EXPECT_GT(tables, 500);
}

class AsFound : public testing::Test {
 protected:
  void SetUp() override {
    if (!exists(shared_data("as-found"))) GTEST_SKIP() << "../shared/data is absent";
  }
  static double mean(const Column& column) {
    double sum = 0;
    for (const double value : column.values) sum += std::isnan(value) ? 0 : value;
    return sum / (std::ssize(column.values) - column.missing_count());
  }
};

TEST_F(AsFound, WineQuality) {
  const Table table = read_table(shared_data("as-found/winequality-white.csv"));
  EXPECT_EQ(table.rows(), 4898);
  EXPECT_EQ(table.columns.size(), 12);
  EXPECT_NEAR(mean(table.at("quality")), 5.877909, 1e-6);
  EXPECT_NEAR(mean(table.at("alcohol")), 10.514267, 1e-6);
}

TEST_F(AsFound, AirQuality) {
  const auto path = shared_data("as-found/AirQualityUCI.csv");
  const Table table = read_table(path, {.missing = {"-200"}});
  EXPECT_EQ(table.rows(), 9357);
  EXPECT_EQ(table.columns.size(), 15);
  Index absent = 0;
  for (const Column& column : table.columns) absent += column.missing_count();
  EXPECT_EQ(absent, 16701);
  EXPECT_EQ(table.at("Date").text(0), "2004-03-10 18:00:00");
  EXPECT_NEAR(mean(table.at("CO(GT)")), 2.152750, 1e-6);
  EXPECT_NEAR(mean(table.at("T")), 18.317829, 1e-6);
  EXPECT_NEAR(mean(read_table(path).at("CO(GT)")), -34.207524, 1e-6);
}

TEST_F(AsFound, AutoMpg) {
  const Table table = read_table(shared_data("as-found/auto-mpg.data"));
  EXPECT_EQ(table.rows(), 398);
  EXPECT_EQ(table.columns.size(), 9);
  EXPECT_NEAR(mean(table.at("column1")), 23.514573, 1e-6);
  EXPECT_EQ(table.at("column4").missing_count(), 6);
  EXPECT_NEAR(mean(table.at("column4")), 104.469388, 1e-6);
}

TEST_F(AsFound, OtherFormatsAreNotMisread) {
  for (const std::string name : {"ENB2012_data.xlsx", "iris.mat", "labor.arff", "robot.train",
                                 "animal.dat", "iris-somtoolbox.data"})
    EXPECT_THAT([&] { read_table(shared_data("as-found/" + name)); }, refuses(name));
}

}  // namespace
}  // namespace widrow::test
