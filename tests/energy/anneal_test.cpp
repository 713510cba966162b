#include "widrow/energy/anneal.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numbers>

#include "support/support.h"
#include "widrow/core/system.h"

namespace widrow::test {
namespace {

RC_GTEST_PROP(Tour, IsTheBestOfAllOrdersOfAFewCities, (std::uint16_t seed)) {
  Random random(seed);
  // Whole numbers, so that cities often coincide or lie in line.
  const Cities cities{(4 * random_matrix(1 + seed % 7, 2, random)).array().round(),
                      static_cast<Cities::Metric>(seed % 4)};
  Rows order = all_rows(cities.points.rows());
  double best = infinity;
  do best = std::min(best, tour_length(cities, order));
  while (std::next_permutation(order.begin() + 1, order.end()));
  const Solution tour = shortest_tour(cities, {.sweeps = 300, .restarts = 3, .seed = seed});
  RC_ASSERT(tour.value == tour_length(cities, tour.choices));
  RC_ASSERT(tour.value <= best + 1e-9);
}

TEST(Tour, GoesRoundAGridAndACircle) {
  Cities grid{Matrix(144, 2)};
  for (Index k = 0; k < 144; ++k) grid.points.row(k * 35 % 144) << std::floor(k / 12.0), k % 12;
  const Solution tour = shortest_tour(grid, {.sweeps = 5000, .restarts = 3, .threads = 1});
  EXPECT_LT(tour.value, 144 * 1.01);
  EXPECT_EQ(shortest_tour(grid, {.sweeps = 5000, .restarts = 3, .threads = 3}).choices,
            tour.choices);

  Cities circle{Matrix(10, 2)};
  for (Index k = 0; k < 10; ++k)
    circle.points.row(k * 3 % 10) << std::cos(k * std::numbers::pi / 5),
        std::sin(k * std::numbers::pi / 5);
  EXPECT_NEAR(shortest_tour(circle, {.sweeps = 2000, .boltzmann = true}).value,
              20 * std::sin(std::numbers::pi / 10), 1e-9);
}

TEST(Tour, IsValidEvenIfItIsCutShort) {
  Random random(1);
  const Cities cities{random_matrix(30, 2, random)};
  const std::atomic<bool> stop = true;
  for (const bool boltzmann : {false, true}) {
    const Solution tour =
        shortest_tour(cities, {.sweeps = 100, .boltzmann = boltzmann, .stop = &stop});
    EXPECT_TRUE(tour.interrupted);
    EXPECT_EQ(tour.value, tour_length(cities, tour.choices));
  }
}

TEST(Annealing, ComesCloseToPublishedOptima) {
  if (!exists(shared_data("combinatorial"))) GTEST_SKIP() << "needs the benchmark data";
  for (const auto& [name, best] :
       {std::pair{"berlin52", 7542}, {"eil51", 426}, {"kroA100", 21282}}) {
    const double found =
        shortest_tour(read_cities(shared_data(std::string("combinatorial/") + name + ".tsp")))
            .value;
    EXPECT_GE(found, best);
    EXPECT_LE(found, 1.01 * best);
  }
  EXPECT_GE(maximum_cut(read_graph(shared_data("combinatorial/G14.txt"))).value, 3055);
}

RC_GTEST_PROP(Cut, IsTheBestOfAllDivisionsOfAFewNodes, (std::uint16_t seed)) {
  Random random(seed);
  Graph graph{1 + seed % 9};
  for (Index k = seed % 25; k > 0; --k)
    graph.edges.push_back(
        {random.below(graph.nodes), random.below(graph.nodes), random.uniform(-1, 3)});
  double largest = -infinity;
  double least_even = infinity;
  for (unsigned bits = 0; bits < 1U << graph.nodes; ++bits) {
    Rows sides(graph.nodes);
    for (Index node = 0; node < graph.nodes; ++node) sides[node] = bits >> node & 1;
    largest = std::max(largest, cut_weight(graph, sides));
    if (std::popcount(bits) == graph.nodes / 2)
      least_even = std::min(least_even, cut_weight(graph, sides));
  }
  RC_ASSERT(std::abs(maximum_cut(graph, {.sweeps = 100}).value - largest) < 1e-9);
  const Solution halves = balanced_partition(graph, {.sweeps = 100});
  RC_ASSERT(std::abs(2 * std::ranges::count(halves.choices, 1) - graph.nodes) <= 1);
  RC_ASSERT(std::abs(halves.value - least_even) < 1e-9);
}

TEST(Partition, RecoversAPlantedBisection) {
  for (const auto& [inside, across] : {std::pair{0.12, 0.015}, {0.6, 0.35}}) {
    Random random(2);
    Graph graph{300};
    Rows planted(300);
    for (Index i = 0; i < 300; ++i) {
      planted[i] = i % 2;
      for (Index j = 0; j < i; ++j)
        if (random.uniform() < ((i - j) % 2 == 0 ? inside : across)) graph.edges.push_back({i, j});
    }
    EXPECT_EQ(balanced_partition(graph, {.sweeps = 500}).choices, planted);
  }
}

class ProblemFiles : public testing::Test {
 protected:
  std::filesystem::path file(const std::string& text) const {
    replace_file(folder_ / "problem", text);
    return folder_ / "problem";
  }
  double around(const std::string& text) const {
    const Cities cities = read_cities(file(text));
    return tour_length(cities, all_rows(cities.points.rows()));
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(ProblemFiles, TsplibDistancesFollowTheirDefinitions) {
  const auto pair = [&](const std::string& type, const std::string& places) {
    return around("\xEF\xBB\xBFNAME : two\r\nTYPE: TSP\r\nDIMENSION:2\r\nEDGE_WEIGHT_TYPE : " +
                  type + "\r\nNODE_COORD_SECTION\r\n" + places + "\r\nEOF\r\n") /
           2;
  };
  EXPECT_EQ(pair("EUC_2D", "1 0 0\n2 1.0e+01 10"), 14);
  EXPECT_EQ(pair("CEIL_2D", "1 0 0\n2 10 10"), 15);
  EXPECT_EQ(pair("MAN_2D", "1 0 0\n2 10 7"), 17);
  EXPECT_EQ(pair("ATT", "1 0 0\n2 10 10"), 5);
  EXPECT_EQ(pair("GEO", "1 0.00 0.00\n2 0.00 1.30"), 167);  // a degree and a half is 166.99 km
  const std::string start =
      "NAME: four\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: ";
  for (const char* matrix :
       {"UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 4\n8 16 32",
        "LOWER_COL\nEDGE_WEIGHT_SECTION\n1 2 4 8 16 32",
        "LOWER_DIAG_ROW\nEDGE_WEIGHT_SECTION\n0 1 0 2\n8 0 4 16 32 0",
        "FULL_MATRIX\nEDGE_WEIGHT_SECTION\n0 1 2 4 1 0 8 16 2 8 0 32 4 16 32 0"})
    EXPECT_EQ(around(start + matrix), 45) << matrix;
  EXPECT_THAT([&] { pair("EUC_2D", "1 0 0"); }, refuses("city 2 of 2"));
  EXPECT_THAT([&] { pair("EUC_2D", "1 0 0\n2 1 1\n3 2 2"); }, refuses("more lines"));
  EXPECT_THAT([&] { around("TYPE: ATSP\n"); }, refuses("symmetric"));
}

TEST_F(ProblemFiles, TablesGivePlacesWhateverElseTheyHold) {
  for (const char* text :
       {"x,y\n0,0\n3,0\n3,4\n", "0 0\n3 0\n3 4\n", "1 0 0\n2 3 0\n3 3 4\n",
        "name;demand;X (m);Y (m)\na;9;0;0\nb;1;3;0\nc;5;3;4\n",
        "id,east,north\n7,0,0\n3,3,0\n9,3,4\n",
        "store_id,xcoord,ycoord\n101,0,0\n205,3,0\n333,3,4\n",
        ",0,1,2\n0,0,3,5\n1,3,0,4\n2,5,4,0\n", "from,a,b,c\na,,3,5\nb,,,4\nc,,,0\n",
        "from,a,b,c\na,0,3,5\nb,3,0,4\nc,5,4,0\n"})
    EXPECT_EQ(around(text), 12) << text;
  EXPECT_NEAR(around("city,lon,lat\nLondon,-0.1276,51.5072\nParis,2.3522,48.8566\n") / 2, 343.5,
              0.5);
  EXPECT_EQ(read_cities(file("land,town,x,y\nUK,a,0,0\nUK,b,1,1\n")).names[1], "b");
  EXPECT_THAT([&] { around("from,to,km\nA,B,1\nB,C,1\nC,A,1\nA,D,2\n"); },
              refuses("give each city a row"));
  EXPECT_THAT([&] { around("x,y\n0,0\n3,\n3,4\n"); }, refuses("city 2"));
}

TEST_F(ProblemFiles, GraphsComeCountedOrAsTables) {
  for (const char* text : {"3 2\n1 2 1\n2 3 1\n", "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
                           "1 2\n2 3\n", "3 2\n1 2\n2 3\n", "A,B\nB,C\n", "0,1,0\n1,0,1\n0,1,0\n",
                           "weight,Source,Target,Type\n1,a,b,plain\n1,b,c,plain\n",
                           "from,to,weight\nAnn,Bo,1\nBo,Cy,1\n"}) {
    const Solution cut = maximum_cut(read_graph(file(text)));
    EXPECT_EQ(cut.value, 2) << text;
    EXPECT_EQ(cut.choices, (Rows{0, 1, 0})) << text;
  }
  EXPECT_EQ(maximum_cut(read_graph(file(",source,target\n0,1,2\n1,2,3\n2,3,4\n3,4,1\n"))).value, 4);
  EXPECT_THAT([&] { read_graph(file("3 3\n1 2 1\n2 3 1\n")); }, refuses("promises 3 edges"));
  EXPECT_THAT([&] { read_graph(file("3 1\n1 4 1\n")); }, refuses("line 2: 4 must be"));
}

}  // namespace
}  // namespace widrow::test
