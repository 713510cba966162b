#include "recurrent/plain_sequence.h"
#include "widrow/network/simulate.h"

namespace widrow::test {
namespace {

/// y(t) = 0.6 y(t-1) - 0.3 y(t-2) + sin(1.5 u(t-1)), measured with noise.
Sequence plant_recording(Index steps, double noise, Random& random) {
  Sequence recording{random_matrix(steps, 1, random), Matrix::Zero(steps, 1)};
  double* y = recording.targets.data();
  for (Index t = 1; t < steps; ++t)
    y[t] =
        0.6 * y[t - 1] - (t > 1 ? 0.3 * y[t - 2] : 0) + std::sin(1.5 * recording.inputs(t - 1, 0));
  for (Index t = 0; t < steps; ++t) y[t] += noise * random.normal();
  return recording;
}

double free_run_error(const Network& network, const Sequence& recording) {
  const Matrix y = SequenceSimulator(network).run(recording.inputs);
  return (y - recording.targets).norm() / std::sqrt(recording.steps());
}

TEST(TrainOnSequences, AClosedLoopLearnsThePlantBehindNoisyMeasurements) {
  Random random(1);
  const Sequences data{plant_recording(700, 0.1, random), plant_recording(300, 0.1, random)};
  const Sequence clean = plant_recording(500, 0, random);
  for (Network network : {narx_network({.hidden = {4}, .shortcut = true}, {1}, {1, 2}),
                          lstm_network({.hidden = {4}})}) {
    initialize(network);
    const TrainReport report =
        train_on_sequences(network, data, {.trainer = Trainer::bayes, .max_epochs = 80});
    EXPECT_LT(free_run_error(network, clean), 0.04);
    EXPECT_NEAR(report.evidence->noise, 0.1, 0.01);
  }
}

TEST(TrainOnSequences, StopsOnValidationSequences) {
  Random random(1);
  const Sequences data{plant_recording(40, 0.5, random)};
  const Sequences later{plant_recording(200, 0.5, random)};
  Network network = elman_network({.hidden = {8}});
  initialize(network);
  const TrainReport report =
      train_on_sequences(network, data, {.patience = 3}, {.validation = &later});
  EXPECT_EQ(report.stop_reason, StopReason::validation);
  EXPECT_NEAR(std::pow(free_run_error(network, later[0]), 2),
              report.history[report.best_epoch].validation_loss, 1e-12);
}

TEST(TrainOnSequences, AGatedNetworkRecallsTheFirstStepAsALabel) {
  Random random(1);
  Sequences data;
  for (int n = 0; n < 96; ++n) {
    Sequence& sequence = data.emplace_back(
        Sequence{0.3 * random_matrix(20 + n % 15, 1, random), Matrix::Zero(1, 2)});
    sequence.inputs(0, 0) = n % 2 ? 2 : -2;
    sequence.targets(0, n % 2) = 1;
  }
  for (const auto make : {lstm_network, gru_network}) {
    Network network = make({.hidden = {6}, .outputs = 2, .output_transfer = Transfer::softmax});
    initialize(network);
    spread_memory(network, 35);
    train_on_sequences(
        network, data,
        {.trainer = Trainer::adam, .max_epochs = 40, .learning_rate = 0.05, .batch_size = 16},
        {.objective = {.clip = 1}});
    for (int n = 0; const Matrix& y : SequenceSimulator(network).run(data))
      EXPECT_GT(y(y.rows() - 1, n++ % 2), 0.9);
  }
}

TEST(Train, MovesTheCentresOfARadialBasisNetwork) {
  Network network = mlp({1, 1, 1}, {.transfer = Transfer::gaussian});
  network.connections[0].function = WeightFunction::distance;
  network.layers[0].net_input = NetInput::product;
  network.set_weights(Vector{{0.3, 2, 1.5, -1}});
  Random random(1);
  Dataset data{random_matrix(50, 1, random)};
  data.targets = predict(network, data.inputs);
  network.set_weights(Vector{{0, 1, 1, 0}});
  train(network, data);
  EXPECT_LT(gap(network.weights(), Vector{{0.3, 2, 1.5, -1}}), 1e-6);
}

TEST(OnlineLearner, TracksAPlantAndStepsAsItRuns) {
  Random random(1);
  const Sequence recording = plant_recording(6000, 0, random);
  Network network = elman_network({.hidden = {6}});
  initialize(network);
  OnlineLearner whole(network);
  whole.learn(recording.inputs, recording.targets);
  EXPECT_LT(free_run_error(whole.network(), recording), 0.1);

  OnlineLearner stepped(network);
  stepped.learn(recording.inputs.topRows(5990), recording.targets.topRows(5990));
  for (Index t = 5990; t < 6000; ++t)
    stepped.step(recording.inputs.row(t), recording.targets.row(t));
  EXPECT_EQ(stepped.network().weights(), whole.network().weights());
}

TEST(OnlineLearner, WithOneLateTargetTakesTheExactGradient) {
  Random random(1);
  Network network = lstm_network({.hidden = {3}});
  initialize(network);
  Sequences data{plant_recording(12, 0, random)};
  data[0].targets.topRows(11).setConstant(missing);
  Vector gradient;
  make_sequence_objective(network, data)->value_and_gradient(network.weights(), gradient);
  OnlineLearner learner(network, {.learning_rate = 0.5, .clip = infinity});
  learner.learn(data[0].inputs, data[0].targets);
  EXPECT_LT(gap(learner.network().weights(), network.weights() - 0.5 * gradient), 1e-14);
}

TEST(OnlineLearner, ReportsDivergenceAndKeepsFiniteWeights) {
  Random random(1);
  const Sequence recording = plant_recording(2000, 0, random);
  OnlineLearner learner(narx_network({.hidden = {}}, {1}, {1}),
                        {.learning_rate = 50, .clip = infinity});
  EXPECT_THAT([&] { learner.learn(recording.inputs, recording.targets); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("diverged at step")));
  EXPECT_TRUE(learner.network().weights().allFinite());
}

}  // namespace
}  // namespace widrow::test
