#include "kernels/each_target.h"
#include "recurrent/plain_sequence.h"
#include "widrow/core/threads.h"

namespace widrow::test {
namespace {

class Differentiating : public EachTarget {};
INSTANTIATE_TEST_SUITE_P(Sequences, Differentiating, testing::ValuesIn(instruction_sets()));

double apart(const Vector& a, const Vector& b) { return (a - b).norm() / (1e-3 + b.norm()); }

struct Problem {
  Problem(int seed, Index widest, Index most_sequences, Index most_steps) : random(seed) {
    options.loss = std::array{Loss::squared_error, Loss::cross_entropy, Loss::cauchy}[seed % 3];
    options.pooling = static_cast<Pooling>(random.below(2));
    options.window = 1 + static_cast<int>(random.below(6));
    network = random_dynamic_graph(*options.loss, widest, 4, random);
    for (Index n = random.below(most_sequences); n >= 0; --n)
      data.push_back(random_sequence(network, 1 + random.below(most_steps), random));
    weights = network.weights();
  }

  auto objective(Derivatives derivatives = Derivatives::bptt) {
    options.derivatives = derivatives;
    return make_sequence_objective(network, data, options);
  }
  Vector gradient(Derivatives derivatives) {
    Vector found;
    const auto made = objective(derivatives);
    const double value = made->value_and_gradient(weights, found);
    EXPECT_NEAR(value, made->value(weights), 1e-12 * (1 + value));
    return found;
  }

  Random random;
  Network network;
  Sequences data;
  SequenceOptions options;
  Vector weights;
};

TEST_P(Differentiating, AllExactMethodsAgreeWithEachOtherAndWithFiniteDifferences) {
  for (int seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(seed);
    Problem p(seed, seed % 10 ? 4 : 11, seed % 4 ? 3 : 20, seed % 7 ? 14 : 40);
    const Vector bptt = p.gradient(Derivatives::bptt);
    EXPECT_LT(apart(p.gradient(Derivatives::rtrl), bptt), 1e-10);
    EXPECT_LT(apart(p.gradient(Derivatives::hybrid), bptt), 1e-10);
    const auto objective = p.objective();
    EXPECT_LT(apart(objective->linearize(p.weights, Precision::mixed).gradient(), bptt), 1e-10);

    Vector rounded;
    objective->batch_gradient(p.weights, all_rows(objective->rows()), Precision::mixed, rounded);
    EXPECT_LT(apart(rounded, bptt), 2e-3);

    Vector differences = bptt;
    for (int i = 0; i < 12; ++i) {
      const Index k = p.random.below(bptt.size());
      const Vector step = 1e-6 * Vector::Unit(bptt.size(), k);
      differences[k] =
          (objective->value(p.weights + step) - objective->value(p.weights - step)) / 2e-6;
    }
    EXPECT_LT((differences - bptt).norm(), 1e-6 * (1 + bptt.norm() + objective->value(p.weights)));
  }
}

TEST_P(Differentiating, TheGaussNewtonMatrixIsThatOfTheJacobian) {
  for (int seed = 0; seed < 24; seed += 3) {
    SCOPED_TRACE(seed);
    Problem p(seed, 3, 1, 1);
    const Index steps = seed % 2 ? 3 : 300;  // the dual form, and the primal
    const Index outputs = p.network.output_count();
    p.data = {{random_matrix(steps, p.network.input_count(), p.random),
               random_matrix(steps, outputs, p.random), Matrix(), p.data[0].start}};
    const Matrix jacobian =
        SequenceSimulator(p.network).jacobian(p.data[0].inputs, p.data[0].start);

    const Vector direction = random_matrix(p.weights.size(), 1, p.random);
    const auto moved = [&](double distance) -> Vector {
      Network network = p.network;
      network.set_weights(p.weights + distance * direction);
      const Matrix y = SequenceSimulator(network).run(p.data)[0];
      return Eigen::Map<const Vector>(y.data(), y.size());
    };
    EXPECT_LT(apart((moved(1e-7) - moved(-1e-7)) / 2e-7, jacobian * direction), 1e-5);

    const auto objective = p.objective();
    for (const Precision precision : {Precision::float64, Precision::mixed}) {
      Linearization& model = objective->linearize(p.weights, precision);
      ASSERT_TRUE(model.factorize(Vector::Ones(p.weights.size())));
      const Vector step = model.solve(direction);
      const Vector pushed = jacobian * step;
      EXPECT_LT(apart(-(jacobian.transpose() * pushed + step), model.gradient() + direction),
                precision == Precision::mixed ? 1e-3 : 1e-10);
    }
  }
}

TEST(SequenceObjective, IsTheLossOfThePlainOutputs) {
  for (int seed = 0; seed < 60; seed += 3) {
    SCOPED_TRACE(seed);
    Problem p(seed, 3, 4, 8);
    double expected = 0;
    for (const Sequence& sequence : p.data) {
      Matrix y = PlainSteps(p.network, sequence).outputs();
      const bool is_label = sequence.targets.rows() < y.rows();
      const Index scored = p.options.pooling == Pooling::mean ? y.rows() - sequence.warmup : 1;
      if (is_label) y = Matrix(y.bottomRows(scored).colwise().mean());
      const Dataset rows{y, sequence.targets, sequence.weights};
      for (Index t = is_label ? 0 : sequence.warmup; t < y.rows(); ++t)
        for (Index o = 0; o < y.cols(); ++o)
          if (rows.weight(t, o) > 0)
            expected += rows.weight(t, o) * std::pow(y(t, o) - rows.targets(t, o), 2) / 2;
    }
    EXPECT_NEAR(p.objective()->value(p.weights), expected, 1e-11 * expected);
  }
}

TEST(SequenceObjective, TruncationIsTheGradientOfPiecesWithFixedStarts) {
  for (int seed = 0; seed < 45; seed += 3) {
    SCOPED_TRACE(seed);
    Problem p(seed, 4, 1, 1);
    const Sequence whole{random_matrix(17, p.network.input_count(), p.random),
                         random_matrix(17, p.network.output_count(), p.random)};
    const SequenceSimulator simulator(p.network);
    for (const Derivatives method : {Derivatives::truncated, Derivatives::elman}) {
      p.data = {whole};
      const Vector found = p.gradient(method);
      const Index window = method == Derivatives::elman ? 1 : p.options.window;
      p.data.clear();
      State state;
      for (Index first = 0, steps = 16 % window + 1; first < 17; first += steps, steps = window) {
        p.data.push_back({whole.inputs.middleRows(first, steps),
                          whole.targets.middleRows(first, steps), Matrix(), state});
        simulator.run(p.data.back().inputs, state);
      }
      EXPECT_LT(apart(found, p.gradient(Derivatives::bptt)), 1e-11);
    }
  }
}

TEST(SequenceObjective, OnAPlainGraphEqualsTheObjectiveOfRows) {
  Random random(1);
  for (const Transfer last : {Transfer::linear, Transfer::softmax, Transfer::logistic}) {
    Network network = mlp({3, 6, 3}, {.output_transfer = last, .shortcuts = Shortcuts::all});
    draw_weights(network, random);
    const Dataset data{random_matrix(300, 3, random), random_matrix(300, 3, random).cwiseAbs(),
                       random_matrix(300, 3, random).cwiseAbs()};
    const ObjectiveOptions options{
        .loss = last == Transfer::linear ? Loss::huber : Loss::cross_entropy,
        .prior = Prior::relevance};
    const auto fast = make_objective(network, data, options);
    const auto general = make_row_objective(network, data, options);
    const Vector weights = network.weights();
    EXPECT_NEAR(general->value(weights), fast->value(weights), 1e-10);
    EXPECT_NEAR(general->loss_scale(), fast->loss_scale(), 1e-15);
    EXPECT_EQ(general->residual_count(), fast->residual_count());
    EXPECT_EQ(general->prior_groups(), fast->prior_groups());
    const auto step = [&](GaussNewtonObjective& objective) {
      Linearization& model = objective.linearize(weights, Precision::float64);
      model.factorize(Vector::Ones(weights.size()));
      return model.solve(weights);
    };
    EXPECT_LT(apart(step(*general), step(*fast)), 1e-10);
  }
}

TEST(SequenceObjective, GivesTheSameBitsOnAnyNumberOfThreads) {
  Random random(1);
  Network network = gru_network({.inputs = 2, .hidden = {5}});
  initialize(network);
  Sequences data;
  for (int n = 0; n < 70; ++n) data.push_back(random_sequence(network, 30 + n, random));
  const auto trained = [&](Trainer trainer, int threads) {
    Network copy = network;
    with_threads(threads,
                 [&] { train_on_sequences(copy, data, {.trainer = trainer, .max_epochs = 2}); });
    return copy.weights();
  };
  for (const Trainer trainer : {Trainer::lm, Trainer::adam, Trainer::lbfgs})
    EXPECT_EQ(trained(trainer, 1), trained(trainer, 7));
}

TEST(SequenceObjective, ClipsAMiniBatchsGradient) {
  Problem p(0, 4, 1, 9);
  const Vector whole = p.gradient(Derivatives::bptt);
  p.options.clip = 0.5 * p.objective()->loss_scale() * whole.norm();
  Vector clipped;
  p.objective()->batch_gradient(p.weights, Rows{0}, Precision::float64, clipped);
  EXPECT_LT(apart(clipped, 0.5 * whole), 1e-12);
}

TEST(SequenceObjective, IsInfiniteForADivergingRun) {
  Network network = nar_network({.hidden = {}}, {1, 2});
  const Sequences data{{Matrix(3000, 0), Matrix::Zero(3000, 1)}};
  const auto objective = make_sequence_objective(network, data);
  const Vector weights{{3, -4, 1}};
  Vector gradient;
  EXPECT_EQ(objective->value(weights), infinity);
  EXPECT_EQ(objective->value_and_gradient(weights, gradient), infinity);
  EXPECT_EQ(objective->batch_gradient(weights, Rows{0}, Precision::mixed, gradient), infinity);
  EXPECT_TRUE(gradient.allFinite());
  network.set_weights(weights);
  EXPECT_THAT([&] { train_on_sequences(network, data); }, refuses("starting point is inf"));
}

TEST(SequenceObjective, FaultsAreNamed) {
  const auto with = [](const std::function<void(Sequence&, SequenceOptions&)>& edit) {
    return [=] {
      Sequences data(2, {Matrix::Zero(5, 1), Matrix::Zero(5, 1)});
      SequenceOptions options{.sequences = Rows{1}};
      edit(data[1], options);
      make_sequence_objective(elman_network({.hidden = {1}}), data, options);
    };
  };
  EXPECT_THAT(with([](auto& s, auto&) { s.inputs(3, 0) = missing; }),
              refuses("in sequence 2, input 1 of sample 4"));
  EXPECT_THAT(with([](auto& s, auto&) { s.targets = Matrix::Zero(4, 1); }),
              refuses("5 steps but 4 rows"));
  EXPECT_THAT(with([](auto& s, auto&) { s.targets = Matrix::Zero(5, 2); }), refuses("2 columns"));
  EXPECT_THAT(with([](auto& s, auto&) { s.weights = Matrix::Ones(2, 1); }),
              refuses("weights are 2 x 1"));
  EXPECT_THAT(with([](auto& s, auto&) { s.measured = Matrix::Ones(6, 1); }),
              refuses("at most 5 rows"));
  EXPECT_THAT(with([](auto& s, auto&) { s.start.layers = {Matrix::Constant(1, 1, missing)}; }),
              refuses("not finite"));
  EXPECT_THAT(with([](auto& s, auto&) { s.warmup = 5; }), refuses("nothing to learn"));
  EXPECT_THAT(with([](auto&, auto& o) { o.sequences = Rows{2}; }), refuses("no sequence 2"));
  EXPECT_THAT(with([](auto&, auto& o) { o.window = 0; }), refuses("window is 0"));
  EXPECT_THAT(with([](auto&, auto& o) { o.clip = 0; }), refuses("clip is 0"));
  EXPECT_THAT(with([](auto&, auto& o) { o.loss = Loss::cross_entropy; }), refuses("softmax"));
}

}  // namespace
}  // namespace widrow::test
