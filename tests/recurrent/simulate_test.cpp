#include <nlohmann/json.hpp>

#include "kernels/each_target.h"
#include "recurrent/plain_sequence.h"
#include "widrow/network/simulate.h"
#include "widrow/network/steps.h"

namespace widrow::test {
namespace {

class Running : public EachTarget {};
INSTANTIATE_TEST_SUITE_P(Sequences, Running, testing::ValuesIn(instruction_sets()));

double relative_gap(const Matrix& a, const Matrix& b) {
  return gap(a, b) / (1 + b.cwiseAbs().maxCoeff());
}

TEST_P(Running, RandomGraphsFollowTheEquations) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = random_dynamic_graph(Loss::squared_error, seed % 6 ? 5 : 30, 4, random);
    Sequences data;
    for (Index n = random.below(7); n >= 0; --n)
      data.push_back(random_sequence(network, 1 + random.below(9), random));
    const auto outputs = SequenceSimulator(network).run(data);
    for (std::size_t n = 0; n < data.size(); ++n)
      EXPECT_LT(relative_gap(outputs[n], PlainSteps(network, data[n]).outputs()), 1e-12);
  }
}

TEST_P(Running, StackedLstmAndGruFollowAPlainLoop) {
  Random random(1);
  for (const auto make : {lstm_network, gru_network}) {
    Network network = make({.inputs = 3, .hidden = {33, 7}, .outputs = 2});
    draw_weights(network, random);
    const Sequence sequence{random_matrix(140, 3, random)};
    EXPECT_LT(gap(SequenceSimulator(network).run(sequence.inputs),
                  PlainSteps(network, sequence).outputs()),
              1e-13);
  }
}

TEST(SequenceSimulator, PiecesStepsAndCompanyGiveTheSameBits) {
  for (int seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = random_dynamic_graph(Loss::squared_error, 14, 5, random);
    const SequenceSimulator simulator(network);
    Sequences data;
    for (Index n = 0; n < 21; ++n) {
      data.push_back(random_sequence(network, n == 3 ? 300 : 1 + random.below(40), random));
      if (n == 3) data[n].measured = Matrix();
    }
    std::vector<State> ends;
    const Matrix whole = simulator.run(data, &ends)[3];
    if (diverged_at(whole)) continue;  // a few random loops are unstable
    State state = data[3].start;
    for (Index first = 0; const Index steps : {1, 0, 2, 150, 146}) {
      const Matrix piece = simulator.run(data[3].inputs.middleRows(first, steps), state);
      EXPECT_EQ(gap(piece, whole.middleRows(first, steps)), 0);
      state = simulator.unflatten(simulator.flatten(state));
      first += steps;
    }
    const Vector last = simulator.step(data[3].inputs.row(299).transpose(), state);
    EXPECT_EQ(last, Vector(whole.row(299).transpose()));
    EXPECT_EQ(simulator.flatten(state), simulator.flatten(ends[3]));
  }
}

TEST(SequenceSimulator, DelaysMeetTheirWeightsInTheListedOrder) {
  Network network = time_delay_network({.hidden = {}}, {0, 1, 2});
  network.connections[0].weights.values << 7, 8, 9;
  State state{.inputs = {Matrix{{1}, {2}}}};
  EXPECT_EQ(SequenceSimulator(network).run(Matrix{{3}, {4}, {5}, {6}}, state),
            (Matrix{{46}, {70}, {94}, {118}}));
  EXPECT_EQ(state.inputs[0], (Matrix{{5}, {6}}));
}

TEST(SequenceSimulator, AMissingInputSpoilsOnlyWhatItReaches) {
  Random random(1);
  Matrix x = random_matrix(8, 1, random);
  x(2, 0) = missing;
  for (Network network : {time_delay_network({}, {0, 2}), lstm_network({}), gru_network({})}) {
    initialize(network);
    const Matrix y = SequenceSimulator(network).run(x);
    const bool remembers = network.layers[0].cell != Cell::none;
    for (Index t = 0; t < 8; ++t)
      EXPECT_EQ(std::isnan(y(t, 0)), remembers ? t >= 2 : t == 2 || t == 4);
    EXPECT_EQ(diverged_at(y), 2);
  }
}

TEST(SequenceSimulator, FaultsAreNamed) {
  const SequenceSimulator simulator(elman_network({.inputs = 2, .hidden = {3}}));
  const auto from = [&](const State& start) {
    return [&simulator, start] { simulator.run({{.inputs = Matrix::Zero(4, 2), .start = start}}); };
  };
  EXPECT_THAT([&] { simulator.run(Matrix::Zero(4, 3)); }, refuses("2 inputs but the data has 3"));
  EXPECT_THAT(from({.layers = {Matrix::Zero(3, 1)}}), refuses("layer 0 has 1 columns but needs 3"));
  EXPECT_THAT(from({.layers = std::vector<Matrix>(3)}), refuses("in sequence 1, the state is for"));
  EXPECT_THAT([&] { simulator.unflatten(Vector::Zero(2)); }, refuses("remembers 3"));
  EXPECT_THAT([] { SequenceSimulator(time_delay_network({}, {2'000'000'000})); },
              refuses("the most"));
  EXPECT_THAT([] { narx_network({}, {0}, {0, 1}); }, refuses("delays of 1 or more"));
  EXPECT_THAT([] { lstm_network({.transfer = Transfer::relu}); }, refuses("must be tanh"));
  EXPECT_THAT([] { Network().add_cells(2, Cell::leaky, 1.5); }, refuses("rate of 1.5"));
  EXPECT_THAT([] { open_loop(time_delay_network({}, {1}), 1); }, refuses("no loop"));
  EXPECT_THAT([] { predict(lstm_network({}), Matrix::Zero(1, 1)); }, refuses("on sequences"));
}

TEST(Simulator, RunsEveryStaticGraph) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = random_dynamic_graph(Loss::squared_error, 6, 0, random);
    const Simulator simulator(network);
    const Matrix x = random_matrix(seed == 0 ? 1100 : 40, network.input_count(), random);
    EXPECT_LT(relative_gap(simulator.predict(x), PlainSteps(network, {x}).outputs()), 1e-12);
    const Matrix derivatives = simulator.input_derivatives(x);
    const Index j = random.below(x.cols());
    Matrix up = x;
    Matrix down = x;
    up.col(j).array() += 1e-7;
    down.col(j).array() -= 1e-7;
    const Matrix expected = (simulator.predict(up) - simulator.predict(down)) / 2e-7;
    for (Index o = 0; o < expected.cols(); ++o)
      EXPECT_LT(relative_gap(derivatives.col(o * x.cols() + j), expected.col(o)), 1e-6);
  }
}

TEST(Simulator, GivesACompetitiveLayersFirstWinner) {
  Network network;
  network.outputs = {network.add_layer(3, Transfer::winner, false)};
  Connection& connection = network.connect(network.add_input(1), 0);
  connection.function = WeightFunction::negative_distance;
  connection.weights.values << 0, 2, 2;
  EXPECT_EQ(predict(network, Matrix{{0.9}, {1.1}}), (Matrix{{1, 0, 0}, {0, 1, 0}}));
}

TEST(NetworkSteps, EqualTheSimulatorAlsoAfterSavingAndLoading) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = random_dynamic_graph(Loss::squared_error, 4, 3, random);
    const Sequence sequence = random_sequence(network, 8, random);
    const Index inputs = network.input_count();
    Matrix rows = Matrix::Constant(8, inputs + network.output_count(), missing);
    rows.leftCols(inputs) = sequence.inputs;
    rows.block(0, inputs, sequence.measured.rows(), sequence.measured.cols()) = sequence.measured;
    Program program(rows.cols());
    Rows columns = all_rows(rows.cols());
    const auto measured = program.gather(Program::input, {columns.begin() + inputs, columns.end()});
    program.add_output("y", add_network_steps(program, Network::from_json(network.to_json()),
                                              Program::input, sequence.start, measured));
    EXPECT_LT(relative_gap(program.run(rows)[0], SequenceSimulator(network).run({sequence})[0]),
              1e-12);
  }
}

TEST(Narx, TheOpenLoopOnItsOwnOutputsIsTheClosedLoop) {
  Random random(1);
  const DynamicShape shape{.inputs = 2, .hidden = {5, 3}, .outputs = 2, .shortcut = true};
  Network closed = narx_network(shape, {0, 2}, {1, 3});
  initialize(closed);
  Network open = narx_network(shape, {0, 2}, {1, 3}, Loop::open);
  open.set_weights(closed.weights());
  EXPECT_EQ(open_loop(closed, 2).to_json(), open.to_json());
  EXPECT_EQ(close_loop(open, 1, 2).to_json(), closed.to_json());

  const State start{.inputs = {random_matrix(2, 2, random), random_matrix(3, 2, random)}};
  Matrix both = random_matrix(20, 4, random);
  State state = close_loop(start, 1, 2);
  both.rightCols(2) = SequenceSimulator(closed).run(both.leftCols(2), state);
  State open_state = start;
  EXPECT_LT(gap(SequenceSimulator(open).run(both, open_state), both.rightCols(2)), 1e-14);
  EXPECT_EQ(open_loop(state, 1, 2).inputs[1], open_state.inputs[1]);
}

TEST(DynamicNetworks, HaveTheirWeightsAndStartSteady) {
  const DynamicShape shape{.inputs = 2, .hidden = {4}, .outputs = 3};
  const std::vector<std::pair<Network, Index>> cases{
      {time_delay_network(shape, {0, 1, 5}), 4 * 7 + 15},
      {distributed_delay_network(shape, {{1, 2}, {0, 1}}), 4 * 5 + 3 * 9},
      {narx_network(shape, {0}, {1, 2}), 4 * 9 + 15},
      {nar_network(shape, {1, 2}), 4 * 7 + 15},
      {layer_recurrent_network(shape, {1, 2}), 4 * 11 + 15},
      {elman_network(shape), 4 * 7 + 15},
      {jordan_network(shape), 4 * 6 + 15},
      {jordan_network(shape, 0.5), 4 * 6 + 15},
      {fully_recurrent_network(shape), 7 * 10},
      {continuous_time_network(shape), 4 * 7 + 15},
      {lstm_network(shape), 16 * 7 + 15},
      {gru_network(shape), 12 * 7 + 15}};
  Random random(1);
  for (auto [network, count] : cases) {
    EXPECT_EQ(network.weight_count(), count);
    initialize(network);
    const Matrix x = random_matrix(500, network.input_count(), random);
    EXPECT_EQ(diverged_at(SequenceSimulator(network).run(x), 10), std::nullopt);
  }
  Network lstm = lstm_network(shape);
  initialize(lstm);
  const Matrix block = lstm.connections.back().weights.values.middleRows(8, 4);
  EXPECT_LT(gap(block.lazyProduct(block.transpose()), 0.81 * Matrix::Identity(4, 4)), 1e-12);
  EXPECT_EQ(lstm.layers[0].bias->values.middleRows(4, 4), Matrix::Ones(4, 1));
}

}  // namespace
}  // namespace widrow::test
