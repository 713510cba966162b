// One step of each rule, worked by hand.
#include "widrow/network/rules.h"

#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

#include "support/support.h"
#include "widrow/network/grid.h"
#include "widrow/network/simulate.h"
#include "widrow/network/units.h"

namespace widrow::test {
namespace {

/// Two units of two inputs, which saw p = (3, 4), gave a = (1, 2), and should have given (2, 0).
class OneStep : public testing::Test {
 protected:
  Matrix change(const RuleOptions& options) {
    return weight_change(options, weights, signals, state, distances);
  }

  Matrix weights{{1, 0}, {0, 2}};
  Signals signals{.inputs = Matrix{{3, 4}}, .outputs = Matrix{{1, 2}}, .targets = Matrix{{2, 0}}};
  Matrix distances;
  RuleState state;
};

#define EXPECT_CHANGE(options, ...) EXPECT_LT(gap(change options, Matrix __VA_ARGS__), 1e-14)

TEST_F(OneStep, OfTheRulesThatCorrectErrors) {
  EXPECT_CHANGE(({Rule::perceptron}), {{3, 4}, {-6, -8}});
  EXPECT_CHANGE(({Rule::normalized_perceptron, std::sqrt(26)}), {{3, 4}, {-6, -8}});
  EXPECT_CHANGE(({Rule::lms, 0.1}), {{0.3, 0.4}, {-0.6, -0.8}});
  EXPECT_CHANGE(({Rule::normalized_lms, 2.6}), {{0.3, 0.4}, {-0.6, -0.8}});
  signals.targets(0, 1) = missing;
  EXPECT_CHANGE(({Rule::lms, 0.1}), {{0.3, 0.4}, {0, 0}});
}

TEST_F(OneStep, OfTheDeltaRuleWithMomentum) {
  signals.gradient = Matrix{{10, 0}, {0, -10}};
  const RuleOptions options{.rule = Rule::delta, .rate = 0.1, .momentum = 0.9};
  EXPECT_CHANGE((options), {{0.1, 0}, {0, -0.1}});
  EXPECT_CHANGE((options), {{0.19, 0}, {0, -0.19}});
}

TEST_F(OneStep, OfHebbsRuleAndItsKin) {
  EXPECT_CHANGE(({Rule::hebb, 0.1}), {{0.3, 0.4}, {0.6, 0.8}});
  EXPECT_CHANGE(({.rule = Rule::hebb, .rate = 0.1, .decay = 0.5}), {{-0.2, 0.4}, {0.6, -0.2}});
  EXPECT_CHANGE(({Rule::oja, 0.1}), {{0.2, 0.4}, {0.6, 0}});
  EXPECT_CHANGE(({Rule::sanger, 0.1}), {{0.2, 0.4}, {0.4, 0}});
  EXPECT_CHANGE(({Rule::correlation, 0.1}), {{0.6, 0.8}, {0, 0}});
}

TEST_F(OneStep, OfInstarAndOutstar) {
  EXPECT_CHANGE(({Rule::instar, 0.1}), {{0.2, 0.4}, {0.6, 0.4}});
  EXPECT_CHANGE(({Rule::outstar, 0.1}), {{0.3, 0.8}, {0, -0.8}});
  signals.targets = {};
  EXPECT_CHANGE(({Rule::outstar, 0.1}), {{0, 0.4}, {0.6, 0}});
}

TEST_F(OneStep, OfKohonensRule) {
  signals.outputs = Matrix{{0, 1}};
  EXPECT_CHANGE(({Rule::kohonen, 0.5}), {{0, 0}, {1.5, 1}});
  weights = Matrix{{1, 0}, {0, 1}};
  EXPECT_CHANGE(({.rule = Rule::kohonen, .rate = 0.7, .sum_to_one = true}), {{0, 0}, {0.3, -0.3}});
}

TEST_F(OneStep, OfTheConscience) {
  constexpr double e = std::numbers::e;
  weights = Matrix::Constant(2, 1, 2 * e);
  signals.outputs = Matrix{{0, 1}};
  EXPECT_CHANGE(({Rule::conscience, 0.2}), {{e / 0.4 - 2 * e}, {e / 0.6 - 2 * e}});
}

TEST_F(OneStep, OfAMapAsItsRadiusAndRateFall) {
  weights = Matrix::Zero(3, 1);
  signals = {.inputs = Matrix{{10}}, .outputs = Matrix{{1, 0, 0}}};
  distances = unit_distances(grid_positions({3}, Topology::rectangular));
  const RuleOptions options{.rule = Rule::som, .rate = 0.5, .ordering_steps = 2, .final_rate = 0.1};
  EXPECT_CHANGE((options), {{5}, {2.5}, {2.5}});
  EXPECT_CHANGE((options), {{3}, {1.5}, {0}});
  EXPECT_CHANGE((options), {{1}, {0.5}, {0}});
  EXPECT_CHANGE((options), {{2.0 / 3}, {1.0 / 3}, {0}});
  state = {};
  EXPECT_CHANGE(
      ({.rule = Rule::som, .rate = 0.1, .neighborhood = Neighborhood::gaussian, .radius = 1}),
      {{1}, {std::exp(-0.5)}, {std::exp(-2)}});
}

TEST_F(OneStep, OfTheBatchMap) {
  weights = Matrix::Ones(4, 1);
  signals = {.inputs = Matrix{{3}, {9}}, .outputs = Matrix{{1, 0, 0, 0}, {0, 1, 0, 0}}};
  distances = unit_distances(grid_positions({4}, Topology::rectangular));
  EXPECT_CHANGE(({.rule = Rule::batch_som, .radius = 1}), {{5 - 1}, {7 - 1}, {9 - 1}, {0}});
}

TEST_F(OneStep, OfEachLvqRule) {
  weights = Matrix{{0}, {10}, {30}};
  const auto moves = [&](Rule rule, double p, const Matrix& right) {
    signals = {.inputs = Matrix{{p}}, .targets = right};
    return std::vector{change({rule, 0.1})(0, 0), change({rule, 0.1})(1, 0)};
  };
  const auto are = [](double a, double b) {
    return testing::ElementsAre(testing::DoubleNear(a, 1e-15), testing::DoubleNear(b, 1e-15));
  };
  const Matrix first{{1, 0, 0}};
  const Matrix second{{0, 1, 0}};
  EXPECT_THAT(moves(Rule::lvq1, 4, first), are(0.4, 0));
  EXPECT_THAT(moves(Rule::lvq1, 4, second), are(-0.4, 0));
  EXPECT_THAT(moves(Rule::lvq2, 4, second), are(-0.4, -0.6));
  EXPECT_THAT(moves(Rule::lvq2, 4, first), are(0, 0));
  EXPECT_THAT(moves(Rule::lvq21, 4, first), are(0.4, 0.6));
  EXPECT_THAT(moves(Rule::lvq21, 3.7, first), are(0, 0));  // the window starts at 3.75
  EXPECT_THAT(moves(Rule::lvq21, 4, first + second), are(0, 0));
  EXPECT_THAT(moves(Rule::lvq3, 1, first + second), are(0.02, -0.18));
  EXPECT_THAT(moves(Rule::lvq3, 4, Matrix{{0, 0, 1}}), are(0, 0));
}

TEST_F(OneStep, NamesTheSignalThatIsLacking) {
  signals.targets = {};
  EXPECT_THAT([&] { change({Rule::lms}); }, refuses("lms needs targets of 1 rows by 2 columns"));
  EXPECT_THAT([&] { change({Rule::som}); }, refuses("distances between units"));
  signals.inputs = Matrix::Ones(1, 3);
  EXPECT_THAT([&] { change({Rule::hebb}); }, refuses("but has 1 by 3"));
}

RC_GTEST_PROP(Rules, ABatchIsTheWeightedSumOfItsSamples, (std::uint64_t seed)) {
  using enum Rule;
  Random random(seed);
  const Matrix weights = random_matrix(4, 3, random);
  const Signals all{.inputs = random_matrix(5, 3, random),
                    .outputs = random_matrix(5, 4, random),
                    .targets = random_matrix(5, 4, random),
                    .weights = random_matrix(5, 1, random).cwiseAbs()};
  const Matrix distances = unit_distances(grid_positions({2, 2}, Topology::hexagonal));
  const Rule rule =
      *rc::gen::element(perceptron, normalized_perceptron, lms, normalized_lms, hebb, oja, sanger,
                        correlation, instar, outstar, kohonen, som, lvq1, lvq2, lvq21, lvq3);
  const auto change = [&](const Signals& signals) {
    RuleState fresh;
    return weight_change({rule}, weights, signals, fresh, distances);
  };
  Matrix sum = Matrix::Zero(4, 3);
  for (Index n = 0; n < 5; ++n)
    sum += all.weights[n] * change({all.inputs.row(n), all.outputs.row(n), all.targets.row(n)});
  RC_ASSERT(gap(change(all), sum) < 1e-13);
}

RC_GTEST_PROP(LateralInhibition, LeavesTheGreatestAlone, (std::uint64_t seed)) {
  Random random(seed);
  const Vector start = random_matrix(1 + random.below(12), 1, random).cwiseAbs();
  const Vector end = lateral_inhibition(start).bottomRows(1).transpose();
  Index winner = 0;
  start.maxCoeff(&winner);
  RC_ASSERT(end[winner] > 0 && end.sum() == end[winner]);
}

TEST(LateralInhibition, FollowsItsFormulaAndStopsOnATie) {
  const Matrix trace = lateral_inhibition(Vector{{0.2, 0.4, 0.6, 0.8}}, 0.2);
  EXPECT_LT(gap(trace.row(1), Matrix{{0, 0.08, 0.32, 0.56}}), 1e-15);
  EXPECT_EQ(lateral_inhibition(Vector{{1, 1, 0}}).rows(), 1);
  EXPECT_THAT([] { lateral_inhibition(Vector{{1, 2, 3}}, 0.5); }, refuses("below 0.5"));
}

Matrix truth_table(Index inputs) {
  Matrix table(1 << inputs, inputs);
  for (Index row = 0; row < table.rows(); ++row)
    for (Index j = 0; j < inputs; ++j) table(row, j) = (row >> j) & 1;
  return table;
}

TEST(Gates, ComputeTheirTruthTables) {
  for (const Index inputs : {1, 2, 5}) {
    const Matrix x = truth_table(inputs);
    for (Index row = 0; row < x.rows(); ++row) {
      const auto gives = [&](Gate gate) {
        return predict(logic_gate(gate, inputs), x.row(row))(0, 0);
      };
      const auto on = static_cast<Index>(x.row(row).sum());
      EXPECT_EQ(gives(Gate::all), on == inputs);
      EXPECT_EQ(gives(Gate::any), on > 0);
      EXPECT_EQ(gives(Gate::not_all), on < inputs);
      EXPECT_EQ(gives(Gate::none), on == 0);
      EXPECT_EQ(gives(Gate::odd), on % 2);
    }
  }
  EXPECT_EQ(gap(logic_gate(Gate::not_all).weights(), Vector{{-2, -2, 3}}), 0);
}

TEST(McCullochPitts, OneInhibitoryInputIsAVeto) {
  const Matrix x = truth_table(4);
  for (const Index threshold : {0, 2, 3})
    for (Index row = 0; row < x.rows(); ++row)
      EXPECT_EQ(predict(mcculloch_pitts(3, 1, threshold), x.row(row))(0, 0),
                x.row(row).head(3).sum() >= threshold && x(row, 3) == 0);
}

TEST(Grid, HasTheUsualLayoutAndDistances) {
  const double h = std::sqrt(0.75);
  const Matrix positions = grid_positions({2, 3}, Topology::hexagonal);
  EXPECT_LT(gap(positions, Matrix{{0, 0}, {1, 0}, {0.5, h}, {1.5, h}, {0, 2 * h}, {1, 2 * h}}),
            1e-15);
  EXPECT_EQ(gap(unit_distances(positions, GridDistance::link).row(0), Matrix{{0, 1, 1, 2, 2, 2}}),
            0);
  const Matrix square = grid_positions({4, 3}, Topology::rectangular);
  EXPECT_EQ(unit_distances(square, GridDistance::manhattan)(0, 11), 5);
  EXPECT_EQ(unit_distances(square, GridDistance::box)(0, 11), 3);
  EXPECT_EQ(unit_distances(square, GridDistance::link, Vector{{4, 3}})(0, 11), 2);
}

}  // namespace
}  // namespace widrow::test
