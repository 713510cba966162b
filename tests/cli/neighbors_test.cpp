#include "cli/program.h"

namespace widrow::test {
namespace {

const std::string cities = std::string(" '") + WIDROW_SOURCE_DIR + "/examples/cities.csv'";

TEST_F(Cli, NeighborsFindsTheThreeNearestCities) {
  const Table pairs = csv("widrow neighbors" + cities);
  EXPECT_THAT(column_names(pairs),
              testing::ElementsAre("query", "query_city", "rank", "row", "city", "distance"));
  EXPECT_EQ(pairs.rows(), 3 * 26);
  EXPECT_EQ(pairs.at("query_city").text(6), "Apia");
  EXPECT_EQ(pairs.at("city").text(6), "Suva");  // across the date line

  write("here.csv", "longitude;latitude\n2,35;48,86\n");
  const Json found = json("widrow neighbors" + cities + " --query here.csv").at("neighbors");
  EXPECT_EQ(found[0]["distance"], 0);
  EXPECT_EQ(found[1]["city"], "Brussels");
  EXPECT_EQ(found[2]["city"], "London");
  EXPECT_NEAR(found[2]["distance"].get<double>(), 344, 1);
}

TEST_F(Cli, NeighborsKeepsRowNumbersPastGapsAndCanStandardize) {
  write("t.csv", "name,mm,kg\n=a,1000,1\nb,,2\nc,1010,9\nd,1300,1.1\ne,3000,5\n");
  const Outcome plain = shell("widrow neighbors t.csv --k 1");
  EXPECT_THAT(plain.err, HasSubstr("1 of 5 rows"));
  EXPECT_THAT(plain.out, HasSubstr("1,'=a,1,3,c,12.8"));
  EXPECT_EQ(csv("widrow neighbors t.csv --k 1 --standardize").at("name").text(0), "d");
  EXPECT_EQ(csv("widrow neighbors t.csv --metric manhattan").at("distance").values[0], 18);
}

TEST_F(Cli, NeighborsRefusesWhatItCannotMeasure) {
  write("t.csv", "name,a,b,c\nx,1,200,1\ny,95,3,2\n");
  write("q.csv", "a,b\n1,2\n");
  expect_refusal("widrow neighbors t.csv --k 2", "k = 2");
  expect_refusal("widrow neighbors t.csv --inputs name", "'name' holds text");
  expect_refusal("widrow neighbors t.csv --metric great_circle", "--inputs");
  expect_refusal("widrow neighbors t.csv --metric great_circle --inputs a,b", "row 2");
  expect_refusal("widrow neighbors t.csv --query q.csv", "'c'");
  expect_refusal("widrow neighbors t.csv --query q.csv -o q.csv", "query file");
}

}  // namespace
}  // namespace widrow::test
