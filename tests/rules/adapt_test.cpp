#include "widrow/network/adapt.h"

#include <cmath>

#include "support/support.h"
#include "widrow/network/simulate.h"
#include "widrow/network/units.h"

namespace widrow::test {
namespace {

const Matrix corners{{0, 0}, {0, 1}, {1, 0}, {1, 1}};

Matrix& weights_in(Network& network) { return network.connections[0].weights.values; }

TEST(Perceptron, LearnsSeveralSeparableTargetsOnLineOrInBatches) {
  const Matrix targets{{0, 1}, {1, 1}, {1, 1}, {1, 0}};
  for (const Rule rule : {Rule::perceptron, Rule::normalized_perceptron})
    for (const Index batch : {1, 3, 0}) {
      Network network = single_layer(2, 2, Transfer::step);
      EXPECT_TRUE(adapt(network, {rule}, {corners, targets}, {100, batch}).converged());
      EXPECT_EQ(gap(predict(network, corners), targets), 0);
    }
}

TEST(Perceptron, TakesTheStepsWorkedByHand) {
  Network network = single_layer(2, 1, Transfer::step);
  const Dataset data{Matrix{{2, 2}, {1, -2}, {-2, 2}, {-1, 1}}, Matrix{{0}, {1}, {0}, {1}}};
  std::vector<Vector> seen;
  adapt(network, {Rule::perceptron}, data, {100}, [&](int /*epoch*/, const Network& now) {
    seen.push_back(now.weights());
    return Next::proceed;
  });
  EXPECT_EQ(gap(seen[0], Vector{{-2, -2, -1}}), 0);
  EXPECT_EQ(gap(seen[3], Vector{{-3, -1, 0}}), 0);
  EXPECT_EQ(gap(network.weights(), Vector{{-2, -3, 1}}), 0);
}

TEST(Perceptron, SaysThatItDidNotConvergeOnXor) {
  for (const Index batch : {1, 0}) {
    Network network = single_layer(2, 1, Transfer::step);
    const AdaptReport report =
        adapt(network, {Rule::perceptron}, {corners, Matrix{{0}, {1}, {1}, {0}}}, {50, batch});
    EXPECT_FALSE(report.converged());
    EXPECT_THAT(report.message, testing::HasSubstr("did not converge"));
  }
}

TEST(Lms, ReachesTheWeightedLeastSquaresWeights) {
  Random random(1);
  Dataset data{3 * random_matrix(40, 2, random), random_matrix(40, 1, random),
               random_matrix(40, 1, random).cwiseAbs()};
  data.targets += 2 * data.inputs.col(0);
  Network network = single_layer(2, 1, Transfer::linear);
  EXPECT_TRUE(adapt(network, {Rule::lms}, data, {5000, 0, false, 1e-13}).converged());
  // The normal equations: the weighted errors are orthogonal to each input, and to 1.
  const Vector errors = (data.targets - predict(network, data.inputs)).cwiseProduct(data.weights);
  EXPECT_LT((data.inputs.transpose() * errors).norm() + std::abs(errors.sum()), 1e-9);

  Network online = single_layer(2, 1, Transfer::linear);
  adapt(online, {Rule::lms, 0.002}, data, {300, 1, /*shuffle=*/true});
  EXPECT_LT(gap(online.weights(), network.weights()), 0.01);
}

TEST(Lms, SaysWhenItDivergesAndKeepsFiniteWeights) {
  Network network = single_layer(2, 1, Transfer::linear);
  const AdaptReport report = adapt(network, {Rule::lms, 50}, {corners, corners.col(0)}, {1000});
  EXPECT_EQ(report.stop_reason, StopReason::diverged);
  EXPECT_TRUE(network.weights().allFinite());
}

TEST(AdaptiveFilter, GivesOutputsFromBeforeEachUpdate) {
  const Network network = single_layer(1, 1, Transfer::linear, false, {0, 1});
  Adapter adapter(network, NetworkRules::all(network, {Rule::lms, 0.1}));
  adapter.delays.inputs = {{Matrix{{1}}}};
  const AdaptReport report = adapt(adapter, {Matrix{{2}, {3}, {4}}, Matrix{{3}, {5}, {7}}});
  EXPECT_LT(gap(report.outputs, Matrix{{0}, {2.4}, {7.98}}), 1e-14);
  EXPECT_LT(gap(adapter.network.weights(), Vector{{0.988, 0.526}}), 1e-14);
}

TEST(AdaptiveFilter, IdentifiesASystemInPiecesAsInOneRun) {
  Random random(2);
  const Matrix x = random_matrix(600, 1, random);
  Matrix y = 0.5 * x;
  y.bottomRows(598) -= 0.25 * x.topRows(598);
  const Network network = single_layer(1, 1, Transfer::linear, false, {0, 1, 2, 3});
  Adapter whole(network, NetworkRules::all(network, {Rule::normalized_lms}));
  Adapter pieces = whole;
  adapt(whole, {x, y});
  adapt(pieces, {x.topRows(7), y.topRows(7)});
  for (Index t = 7; t < 600; ++t) pieces.step(x.row(t), y.row(t));
  EXPECT_LT(gap(whole.network.weights(), Vector{{0.5, 0, -0.25, 0}}), 1e-9);
  EXPECT_EQ(gap(pieces.network.weights(), whole.network.weights()), 0);
  EXPECT_THAT([&] { adapt(whole, {x, y}, {.shuffle = true}); }, refuses("in order"));
}

/// Rows whose principal axes are exactly those of `axes`, with deviations 3, 1.5 and 0.5.
Matrix cloud_along(const Matrix& axes) {
  Matrix signs(8, 3);
  for (Index i = 0; i < signs.size(); ++i) signs(i / 3, i % 3) = (i / 3 >> i % 3) & 1 ? 1 : -1;
  return signs * Vector{{3, 1.5, 0.5}}.asDiagonal() * axes;
}

TEST(Hebb, OjaAndSangerFindThePrincipalComponents) {
  const Matrix axes = Matrix{{1, 2, 2}, {2, 1, -2}, {2, -2, 1}} / 3;
  Random random(3);
  for (const auto& [rule, units] : {std::pair{Rule::oja, 1}, {Rule::sanger, 3}}) {
    Network network = single_layer(3, units, Transfer::linear, false);
    weights_in(network) = 0.1 * random_matrix(units, 3, random);
    Network online = network;
    EXPECT_TRUE(adapt(network, {rule}, {cloud_along(axes)}, {9000, 0, false, 1e-12}).converged());
    EXPECT_LT(gap((weights_in(network) * axes.transpose()).cwiseAbs(), Matrix::Identity(units, 3)),
              1e-8);
    adapt(online, {rule, 0.002}, {cloud_along(axes)}, {200, 1, true});
    EXPECT_NEAR(std::abs(weights_in(online).row(0).dot(axes.row(0))), 1, 0.005);
  }
}

TEST(DeltaRule, IsTheGradientInAnyGraph) {
  Random random(4);
  Network network;
  const Source input = network.add_input(3);
  const Index radial = network.add_layer(4, Transfer::gaussian);
  const Index middle = network.add_layer(3, Transfer::logistic);
  const Index last = network.add_layer(2, Transfer::softmax);
  network.layers[radial].net_input = NetInput::product;
  network.connect(input, radial).function = WeightFunction::distance;
  network.connect(Source::layer(radial), middle).function = WeightFunction::normalized_dot;
  network.connect(Source::layer(middle), last).function = WeightFunction::negative_distance;
  network.connect(Source::layer(radial), last);
  network.outputs = {last, middle};
  network.set_weights(random_matrix(network.weight_count(), 1, random));
  Dataset data{random_matrix(6, 3, random), random_matrix(6, 5, random),
               random_matrix(6, 1, random).cwiseAbs()};
  const auto loss = [&](Index which, double step) {
    Network moved = network;
    moved.set_weights(network.weights() + step * Vector::Unit(network.weight_count(), which));
    const Matrix errors = data.targets - Adapter(moved, {}).simulate(data.inputs);
    return errors.rowwise().squaredNorm().dot(data.weights.col(0)) / 2;
  };
  Network after = network;
  adapt(after, {Rule::delta, 1}, data, {1, 0});
  for (Index i = 0; i < network.weight_count(); ++i)
    EXPECT_NEAR(after.weights()[i] - network.weights()[i], (loss(i, -1e-6) - loss(i, 1e-6)) / 2e-6,
                1e-7);
  EXPECT_LT(gap(Adapter(network, {}).simulate(data.inputs), predict(network, data.inputs)), 1e-12);
}

TEST(Conscience, BringsADeadUnitIntoPlay) {
  const Dataset data{Matrix{{0}, {0.1}, {1}, {1.1}}};
  for (const bool has_conscience : {false, true}) {
    Network network = competitive_layer(1, {2}, Topology::rectangular, has_conscience);
    weights_in(network) = Matrix{{0.5}, {5}};
    adapt(network, {Rule::kohonen, 0.05}, data, {400});
    EXPECT_NEAR(weights_in(network).maxCoeff(), has_conscience ? 1.05 : 5, 0.05);
  }
}

TEST(MapRule, OrdersAChain) {
  Random random(5);
  const Dataset data{random_matrix(100, 1, random)};
  for (const auto& [rule, steps, batch] :
       {std::tuple{Rule::som, 1000, 1}, {Rule::batch_som, 15, 0}}) {
    Network network = competitive_layer(1, {6});
    weights_in(network) = random_matrix(6, 1, random);
    adapt(network,
          {.rule = rule,
           .neighborhood = Neighborhood::gaussian,
           .ordering_steps = steps,
           .final_radius = 0.5},
          data, {20, batch});
    const Eigen::ArrayXd rises =
        weights_in(network).col(0).tail(5) - weights_in(network).col(0).head(5);
    EXPECT_TRUE((rises > 0.1).all() || (rises < -0.1).all()) << rises;
  }
}

TEST(LvqRule, SeesTheClassesThroughAFixedLayer) {
  Network network = competitive_layer(1, {3});
  weights_in(network) = Matrix{{0}, {10}, {30}};
  network.outputs = {network.add_layer(2, Transfer::linear, false)};
  network.connect(Source::layer(0), 1).weights = {Matrix{{1, 0, 1}, {0, 1, 0}}, /*learn=*/false};
  adapt(network, {Rule::lvq21, 0.1}, {Matrix{{4}}, Matrix{{0, 1}}});
  EXPECT_LT(gap(weights_in(network), Matrix{{-0.4}, {9.4}, {30}}), 1e-14);
}

TEST(Adapter, RefusesWhatItCannotFollow) {
  Network network = single_layer(2, 1, Transfer::linear);
  EXPECT_THAT([&] { adapt(network, {Rule::lms}, {corners}); }, refuses("needs targets"));
  EXPECT_THAT([&] { adapt(network, {Rule::lms}, {corners, corners}); }, refuses("must be 1 by 1"));
  EXPECT_THAT([&] { adapt(network, {Rule::hebb}, {corners.col(0)}); }, refuses("takes 2"));
  EXPECT_THAT([&] { adapt(network, {Rule::hebb, -1}, {corners}); }, refuses("rate"));
  EXPECT_THAT([&] { adapt(network, {Rule::oja}, {corners}); }, refuses("all zero"));
  const Dataset signs{corners, Matrix{{-1}, {-1}, {-1}, {1}}};
  EXPECT_THAT([&] { adapt(network, {Rule::perceptron}, signs); }, refuses("use lms"));
  network.layers[0].transfer = Transfer::step;
  EXPECT_THAT([&] { adapt(network, {Rule::perceptron}, signs); }, refuses("-1 and 1 with sign"));
  network.connect(Source::layer(0), 0);
  EXPECT_THAT([&] { Adapter(network, {}); }, refuses("loop"));
}

}  // namespace
}  // namespace widrow::test
