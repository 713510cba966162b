#include "cli/program.h"

namespace widrow::test {
namespace {

TEST_F(Cli, SolveNumbersCitiesAsTheirFileDoes) {
  write("square.tsp",
        "NAME: square\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n10 0 0\n20 5 "
        "5\n30 0 5\n40 5 0\n");
  const Json tour = json("widrow solve tour square.tsp -o tour.csv --plot tour.svg");
  EXPECT_EQ(tour["value"], 20);
  EXPECT_EQ(tour["solution"], Json({10, 30, 20, 40}));
  EXPECT_EQ(read("tour.csv"), "city\n10\n30\n20\n40\n");
  EXPECT_THAT(read("tour.svg"), HasSubstr("<svg"));
  expect_refusal("widrow solve tours square.tsp", "tour");
}

TEST_F(Cli, SolveGivesEachNodesSide) {
  write("edges.csv", "from,to,weight\nAnn,Bo,5\nBo,Cy,1\nCy,Di,5\n");
  EXPECT_EQ(json("widrow solve cut edges.csv")["solution"], Json({0, 1, 0, 1}));
  EXPECT_EQ(json("widrow solve partition edges.csv")["value"], 1);
  EXPECT_THAT(output("widrow solve partition edges.csv"), HasSubstr("Side 1, 2 nodes: Cy, Di"));
}

TEST_F(Cli, APolicyFromALogPredictsAndExports) {
  // Waiting pays a little now. Working pays nothing, but leads to where selling pays much.
  write("log.csv",
        "place,action,reward,next_place,done\nhome,wait,1,home,no\nhome,work,0,market,no\nmarket,"
        "wait,0,home,no\nmarket,work,30,home,yes\n");
  output("widrow policy log.csv --discount 0.9 -o p.widrow");
  write("places.csv", "place\nhome\nmarket\n");
  const Table chosen = csv("widrow predict p.widrow places.csv");
  EXPECT_EQ(chosen.at("action_predicted").text(0), "work");
  EXPECT_EQ(chosen.at("action_predicted").text(1), "work");
  output("widrow export p.widrow -o p.c && cc -DWIDROW_SELF_TEST_MAIN p.c -lm && ./a.out");
  expect_refusal("widrow policy log.csv --reward profit", "profit");
}

}  // namespace
}  // namespace widrow::test
