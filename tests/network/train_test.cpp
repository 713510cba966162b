#include <nlohmann/json.hpp>

#include "network/plain_network.h"
#include "widrow/core/archive.h"
#include "widrow/network/initialize.h"
#include "widrow/network/simulate.h"

namespace widrow::test {
namespace {

Network started(const std::vector<Index>& sizes, const MlpOptions& options = {}, int seed = 1) {
  Network network = mlp(sizes, options);
  initialize(network, Init::glorot, seed);
  return network;
}

class Training : public testing::TestWithParam<std::string> {
 protected:
  Trainer trainer = from_name<Trainer>("trainer", GetParam());
};
INSTANTIATE_TEST_SUITE_P(With, Training, testing::ValuesIn(names_of<Trainer>()),
                         [](const auto& test) { return test.param; });

TEST_P(Training, LearnsXorAsANumberAndAsAClass) {
  // Each case is seen many times: on four rows alone, noise is the better explanation.
  const Matrix x = Matrix{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}.replicate(10, 1);
  const Matrix classes = Matrix{{1, 0}, {0, 1}, {0, 1}, {1, 0}}.replicate(10, 1);
  for (const Transfer output : {Transfer::linear, Transfer::softmax}) {
    const Dataset data{x, classes.rightCols(output == Transfer::linear ? 1 : 2)};
    Network network = started({2, 4, data.targets.cols()}, {.output_transfer = output});
    train(network, data, {.trainer = trainer, .goal = 1e-4, .learning_rate = 0.05});
    EXPECT_LT(gap(predict(network, x), data.targets), 0.05) << name_of(output);
  }
}

TEST_P(Training, ARestoredRunContinuesBitForBit) {
  const Dataset data = wavy_data(90, 2, 2, 0.01);
  const Network network = started({2, 5, 2});
  const auto objective = [&] { return make_objective(network, data, {.prior = Prior::relevance}); };
  const auto validation = make_objective(network, data, {.rows = all_rows(20)});
  const TrainOptions options{.trainer = trainer,
                             .max_epochs = 30,
                             .patience = 40,
                             .batch_size = 16,
                             .adaptive_rate = true};
  const auto first = objective();
  Minimizer whole(*first, network.weights(), options, validation.get());
  std::vector<std::string> checkpoints;
  do checkpoints.push_back(pack_archive("checkpoint", whole.save()));
  while (whole.step());
  const TrainReport expected = whole.report();
  ASSERT_EQ(expected.epochs, 30);

  for (const int epoch : {0, 1, 9, 23, 30}) {
    const auto fresh = objective();
    Minimizer resumed(*fresh, Vector::Zero(fresh->size()), options, validation.get());
    unpack_archive(checkpoints[epoch], "checkpoint", "memory",
                   [&](const Json& state) { resumed.restore(state); });
    resumed.run();
    const TrainReport report = resumed.report();
    EXPECT_EQ(gap(resumed.best_weights(), whole.best_weights()), 0) << "from " << epoch;
    ASSERT_EQ(report.epochs, 30);
    for (int i = 0; i <= 30; ++i) EXPECT_EQ(report.history[i].loss, expected.history[i].loss);
  }
}

TEST_P(Training, ConstantColumnsAndTargetsGiveAFiniteFit) {
  Dataset data = wavy_data(30, 3, 1, 0);
  data.inputs.col(1).setZero();
  data.inputs.col(2).setOnes();
  data.targets.setConstant(0.5);
  Network network = started({3, 3, 1});
  train(network, data, {.trainer = trainer, .max_epochs = 500});
  EXPECT_LT(gap(predict(network, data.inputs), data.targets), 0.05);
  EXPECT_TRUE(predict(network, Matrix{{0, 7, -7}}).allFinite());
}

TEST_P(Training, FrozenWeightsStayAndAWarmStartRunsAllItsEpochs) {
  const Dataset data = wavy_data(100, 3, 2, 0.001);
  Network network = started({3, 8, 2}, {.shortcuts = Shortcuts::output});
  network.connections[1].weights.learn = false;
  const Matrix frozen = network.connections[1].weights.values;
  const double before = train(network, data, {.trainer = trainer, .max_epochs = 2}).loss;
  const TrainReport report = train(network, data, {.trainer = trainer, .max_epochs = 50});
  EXPECT_EQ(report.epochs, 50);
  EXPECT_LT(report.loss, before / 2);
  EXPECT_EQ(gap(network.connections[1].weights.values, frozen), 0);
}

TEST(Train, AdamCountsEveryRowOfAShortBatch) {
  const Dataset data = wavy_data(13, 2, 1, 0.1);
  Network network = started({2, 3, 1});
  const TrainReport report = train(network, data,
                                   {.trainer = Trainer::adam,
                                    .max_epochs = 1,
                                    .precision = Precision::float64,
                                    .learning_rate = 0,
                                    .batch_size = 10});
  EXPECT_NEAR(report.loss, (predict(network, data.inputs) - data.targets).squaredNorm() / 13,
              1e-14);
}

TEST(Train, ValidationRowsAreLeftOutAndChooseTheWeights) {
  const Dataset data = wavy_data(40, 2, 1, 0.4);
  Rows held_out = all_rows(15);
  std::ranges::reverse(held_out);
  Network network = started({2, 12, 1});
  const TrainReport report = train(network, data, {.patience = 6}, {.validation_rows = held_out});
  const Matrix errors = predict(network, data.inputs) - data.targets;
  EXPECT_EQ(report.stop_reason, StopReason::validation);
  EXPECT_NEAR(report.loss, errors.bottomRows(25).squaredNorm() / 25, 1e-12);
  EXPECT_LT(report.history.back().loss, report.loss);
  for (const Epoch& epoch : report.history)
    EXPECT_LE(errors.topRows(15).squaredNorm() / 15, epoch.validation_loss + 1e-12);
}

TEST(Train, MixedPrecisionGivesWayToFloat64WithoutNoise) {
  const Dataset data = wavy_data(300, 2, 2, 0);
  for (const DampingRule rule : {DampingRule::gain_ratio, DampingRule::marquardt}) {
    const auto run = [&](Precision precision) {
      Network network = started({2, 10, 2});
      return train(network, data, {.precision = precision, .damping_rule = rule});
    };
    const TrainReport mixed = run(Precision::mixed);
    const TrainReport exact = run(Precision::float64);
    EXPECT_EQ(mixed.precision, Precision::float64);
    EXPECT_LT(exact.loss, 1e-9);
    EXPECT_LT(mixed.loss, 3 * exact.loss);
  }
  Network network = started({2, 4, 2});
  EXPECT_EQ(train(network, wavy_data(300, 2, 2, 0.1), {.max_epochs = 20}).precision,
            Precision::mixed);
  EXPECT_EQ(train(network, wavy_data(3, 2, 2, 0.1), {.max_epochs = 1}).precision,
            Precision::float64);  // the dual form
}

TEST(Train, InputsBeyondFloat32StillTrain) {
  Dataset data = wavy_data(50, 1, 1, 0);
  data.targets = 3 * data.inputs;
  data.inputs *= 1e25;
  Network network = mlp({1, 1});
  EXPECT_LT(train(network, data).loss, 1e-20);
}

// With orthogonal columns, X'X = cI, the evidence has its maximum in closed form (MacKay 1992).
// If b is the least-squares fit of k weights to n rows, the noise variance is s^2 = RSS / (n - k),
// and each weight is shrunk by the factor 1 - k s^2 / (c |b|^2).
TEST(Bayes, MatchesTheClosedFormOnALinearModel) {
  constexpr Index n = 64;
  constexpr Index k = 7;
  Random random(2);
  Dataset data{Matrix(n, k - 1), Matrix(n, 1)};
  Vector b = Vector::Zero(k);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < k - 1; ++j) data.inputs(i, j) = (i >> j & 1) ? 1 : -1;
    data.targets(i, 0) = 0.4 * data.inputs(i, 0) - 0.3 * data.inputs(i, 3) + random.normal();
    for (Index j = 0; j < k; ++j)
      b[j] += data.targets(i, 0) * (j < k - 1 ? data.inputs(i, j) : 1) / n;
  }
  const double variance = (data.targets.squaredNorm() - n * b.squaredNorm()) / (n - k);
  const double shrink = 1 - k * variance / (n * b.squaredNorm());
  ASSERT_TRUE(shrink > 0.2 && shrink < 0.9);

  Network network = started({k - 1, 1});
  const Evidence evidence = *train(network, data, {.trainer = Trainer::bayes}).evidence;
  EXPECT_LT(gap(network.weights(), shrink * b), 0.005);
  EXPECT_NEAR(evidence.effective_parameters, k * shrink, 0.05);
  EXPECT_NEAR(evidence.noise, std::sqrt(variance), 0.005);
  EXPECT_NEAR(evidence.weight_decay[0] / (n / shrink - n), 1, 0.03);
}

TEST(Bayes, RecoversTheNoiseWithTooManyWeights) {
  const Dataset data = wavy_data(300, 3, 1, 0.1);
  for (const Prior prior : {Prior::single, Prior::connection, Prior::relevance}) {
    SCOPED_TRACE(name_of(prior));
    Network network = started({3, 20, 1});
    const Evidence evidence =
        *train(network, data, {.trainer = Trainer::bayes, .max_epochs = 150}, {{.prior = prior}})
             .evidence;
    EXPECT_NEAR(evidence.noise, 0.1, 0.012);
    EXPECT_LT(evidence.effective_parameters, 40);
    const Dataset clean = wavy_data(400, 3, 1, 0);
    EXPECT_LT((predict(network, clean.inputs) - clean.targets).norm() / 20, 0.04);
  }
}

TEST(Bayes, EachPriorGroupsTheWeightsAsItSays) {
  const Dataset data = wavy_data(5, 2, 1, 0);
  const auto groups = [&](Prior prior) {
    return make_objective(mlp({2, 2, 1}), data, {.prior = prior})->prior_groups();
  };
  EXPECT_EQ(groups(Prior::single), Rows(9, 0));
  EXPECT_EQ(groups(Prior::connection), (Rows{0, 0, 1, 0, 0, 1, 2, 2, 3}));
  EXPECT_EQ(groups(Prior::relevance), (Rows{0, 1, 2, 0, 1, 2, 3, 3, 4}));
}

TEST(Train, BadDataIsNamedAndTheNetworkIsKept) {
  Network network = started({2, 3, 1});
  const Vector before = network.weights();
  const auto training = [&](const std::function<void(Dataset&, TrainSetup&)>& edit) {
    return [&network, edit] {
      Dataset data = wavy_data(10, 2, 1, 0);
      TrainSetup setup;
      edit(data, setup);
      train(network, data, {}, setup);
    };
  };
  EXPECT_THAT(training([](auto& d, auto&) { d = wavy_data(10, 4, 2, 0); }), refuses("has 4 and 2"));
  EXPECT_THAT(training([](auto& d, auto&) { d.targets.setZero(9, 1); }), refuses("have 9"));
  EXPECT_THAT(training([](auto& d, auto&) { d.inputs(4, 1) = missing; }), refuses("sample 5"));
  EXPECT_THAT(training([](auto& d, auto&) { d.weights.setZero(10, 1); }), refuses("nothing to"));
  EXPECT_THAT(training([](auto& d, auto&) { d = wavy_data(0, 2, 1, 0); }), refuses("nothing to"));
  EXPECT_THAT(training([](auto&, auto& s) { s.validation_rows = {10}; }), refuses("no row 10"));
  EXPECT_THAT(training([](auto&, auto& s) { s.objective.loss = Loss::cross_entropy; }),
              refuses("softmax or logistic"));
  EXPECT_EQ(gap(network.weights(), before), 0);
  network.layers[1].transfer = Transfer::softmax;
  EXPECT_THAT(training([](auto& d, auto&) { d.targets.setConstant(2); }), refuses("from 0 to 1"));
}

TEST(Train, ANetworkTooLargeForMemoryIsRefusedAtOnce) {
  Network network = mlp({1, 2000, 2000, 1000});  // J alone would take 100 TB
  const Dataset data{Matrix::Zero(2000, 1), Matrix::Zero(2000, 1000)};
  EXPECT_THAT([&] { train(network, data); }, refuses("lbfgs and adam"));
}

}  // namespace
}  // namespace widrow::test
