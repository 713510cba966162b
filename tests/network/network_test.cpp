#include <nlohmann/json.hpp>

#include "network/plain_network.h"
#include "widrow/network/initialize.h"
#include "widrow/network/simulate.h"

namespace widrow::test {
namespace {

TEST(Network, FlatWeightsRunUnitByUnitAndSkipFrozenOnes) {
  Network network = mlp({2, 2, 1}, {.shortcuts = Shortcuts::output});
  network.connections[1].weights.learn = false;  // the shortcut
  ASSERT_EQ(network.weight_count(), 9);
  network.set_weights(Vector::LinSpaced(9, 1, 9));
  EXPECT_EQ(gap(network.connections[0].weights.values, Matrix{{1, 2}, {4, 5}}), 0);
  EXPECT_EQ(gap(network.layers[0].bias->values, Matrix{{3}, {6}}), 0);
  EXPECT_EQ(gap(network.connections[1].weights.values, Matrix{{0, 0}}), 0);
  EXPECT_EQ(gap(network.connections[2].weights.values, Matrix{{7, 8}}), 0);
  EXPECT_EQ(gap(network.weights(), Vector::LinSpaced(9, 1, 9)), 0);
}

TEST(Network, ShortcutsAndHeads) {
  EXPECT_EQ(mlp({3, 4, 5, 2}).connections.size(), 3);
  EXPECT_EQ(mlp({3, 4, 5, 2}, {.shortcuts = Shortcuts::all}).connections.size(), 6);
  EXPECT_EQ(mlp(3, {4}, {2, 5}).shape(), "3-4-7");
}

TEST(Network, JsonKeepsEveryBit) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const Network network = random_graph(Loss::squared_error, 4, random);
    const Network copy = Network::from_json(network.to_json());
    const Matrix x = random_matrix(3, network.input_count(), random);
    EXPECT_EQ(gap(copy.weights(), network.weights()), 0);
    EXPECT_EQ(gap(predict(copy, x), predict(network, x)), 0);
  }
}

TEST(Network, FaultsInTheGraphAreNamed) {
  const auto running = [](const std::function<void(Network&)>& edit) {
    return [=] {
      Network network = mlp({2, 3, 1});
      edit(network);
      predict(network, Matrix::Zero(1, 2));
    };
  };
  EXPECT_THAT(running([](Network& n) { n.layers[0].size = 4; }), refuses("4 x 1, not 3 x 1"));
  EXPECT_THAT(running([](Network& n) { n.connections[0].to = 7; }), refuses("no layer 7"));
  EXPECT_THAT(running([](Network& n) { n.outputs = {}; }), refuses("no output"));
  EXPECT_THAT(running([](Network& n) { n.outputs = {1, 1}; }), refuses("twice"));
  EXPECT_THAT(running([](Network& n) { n.add_input(1); }), refuses("3 inputs but the data has 2"));
  EXPECT_THAT(running([](Network& n) { n.add_layer(0, Transfer::tanh); }), refuses("size 0"));
  EXPECT_THAT(running([](Network& n) { n.connect(Source::layer(1), 0); }), refuses("loop"));
  EXPECT_THAT(running([](Network& n) { n.connect(Source::layer(0), 0, {1}); }), refuses("delayed"));
  EXPECT_THAT(running([](Network& n) { n.set_weights(Vector::Zero(2)); }), refuses("learns 13"));
  EXPECT_THAT([] { mlp({3}); }, refuses("two sizes"));
}

TEST(Simulator, ARowIsTheSameAloneAndInABatchWithNan) {
  Random random(1);
  Network network = mlp({3, 9, 2});
  randomize(network, random);
  Matrix x = random_matrix(500, 3, random);
  x(7, 1) = missing;
  const Matrix y = predict(network, x);
  EXPECT_TRUE(std::isnan(y(7, 0)));
  for (const Index n : {0, 6, 8, 499}) EXPECT_EQ(gap(predict(network, x.row(n)), y.row(n)), 0);
  EXPECT_EQ(predict(network, Matrix(0, 3)).rows(), 0);
}

TEST(Simulator, ATransferByItself) {
  Matrix slopes;
  const Matrix y = apply_transfer(Transfer::softmax, Matrix{{0, std::log(3)}, {5, 5}}, &slopes);
  EXPECT_LT(gap(y, Matrix{{0.25, 0.75}, {0.5, 0.5}}), 1e-15);
  EXPECT_LT(gap(slopes, Matrix{{0.1875, 0.1875}, {0.25, 0.25}}), 1e-15);
}

// The figures in these two are those of MATLAB's newff([-1 1; -1 1], [3 1]) and fitnet(10).
TEST(NguyenWidrow, TwoInputsAndThreeUnits) {
  Network network = mlp({2, 3, 1}, {.output_transfer = Transfer::tanh});
  initialize(network, Init::nguyen_widrow);
  for (Index i = 0; i < 3; ++i) {
    EXPECT_NEAR(network.connections[0].weights.values.row(i).norm(), 2.424871, 1e-6);
    EXPECT_NEAR(std::abs(network.layers[0].bias->values(i, 0)), i == 1 ? 0 : 2.424871, 1e-6);
  }
  EXPECT_NEAR(network.connections[1].weights.values.norm(), 1.4, 1e-12);
  EXPECT_EQ(network.layers[1].bias->values(0, 0), 0);
}

TEST(NguyenWidrow, OneInputAndTenUnits) {
  Network network = mlp({1, 10, 1});
  initialize(network, Init::nguyen_widrow);
  const Matrix& bias = network.layers[0].bias->values;
  EXPECT_LT(gap(network.connections[0].weights.values.cwiseAbs(), Matrix::Constant(10, 1, 14)),
            1e-12);
  EXPECT_LT(gap(bias.topRows(3).cwiseAbs(), Matrix{{14}, {10.8889}, {7.7778}}), 1e-4);
}

TEST(NguyenWidrow, FollowsTheInputRangesAndAConstantColumn) {
  Network unit = mlp({3, 5, 1});
  Network raw = unit;
  initialize(unit, Init::nguyen_widrow, 3);
  initialize(raw, Init::nguyen_widrow, 3, Matrix{{100, 300}, {0, 0.002}, {5000, 5000}});
  EXPECT_LT(gap(predict(raw, Matrix{{250, 0, 5000}}), predict(unit, Matrix{{0.5, -1, 0}})), 1e-10);
  EXPECT_THAT([&] { initialize(raw, Init::glorot, 0, Matrix::Zero(2, 2)); }, refuses("3 x 2"));
}

TEST(Initialize, BoundsSeedsAndFrozenWeights) {
  const auto drawn = [](Init method, int seed) {
    Network network = mlp({30, 20, 1});
    network.connections[1].weights = {Matrix::Ones(1, 20), false};
    initialize(network, method, seed);
    EXPECT_EQ(network.connections[1].weights.values.sum(), 20);
    return network.weights();
  };
  EXPECT_NEAR(drawn(Init::glorot, 1).maxCoeff(), 0.99 * std::sqrt(6.0 / 50), 0.0035);
  EXPECT_NEAR(drawn(Init::uniform, 1).minCoeff(), -0.99, 0.01);
  EXPECT_EQ(drawn(Init::zero, 1).norm(), 0);
  EXPECT_EQ(gap(drawn(Init::glorot, 1), drawn(Init::glorot, 1)), 0);
  EXPECT_GT(gap(drawn(Init::glorot, 1), drawn(Init::glorot, 2)), 0.1);
}

}  // namespace
}  // namespace widrow::test
