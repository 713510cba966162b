// Every derivative against central differences of the plain implementation.
#include <set>

#include "network/plain_network.h"
#include "optimize/forms.h"
#include "widrow/kernels/instruction_set.h"
#include "widrow/network/simulate.h"

namespace widrow::test {
namespace {

constexpr double difference_step = 1e-6;

/// A loss on some rows, and its derivatives along directions in the space of the weights.
class PlainLoss {
 public:
  PlainLoss(Network network, const Dataset& data, const Rows& rows, Loss loss)
      : network_(std::move(network)), weights_(network_.weights()), loss_(loss) {
    for (const Index row : rows) {
      for (Index first = 0; const Index number : network_.outputs) {
        const Layer& layer = network_.layers[number];
        const bool is_softmax = layer.transfer == Transfer::softmax;
        double total = 0;
        for (Index o = first; o < first + layer.size; ++o) {
          const double weight = data.weight(row, o);
          terms_.push_back({weight, weight == 0 ? 0 : data.targets(row, o), 0, is_softmax});
          total += weight * terms_.back().target;
        }
        for (Term& term : std::span(terms_).last(layer.size)) term.layer_total = total;
        first += layer.size;
      }
    }
    inputs_ = data.inputs(rows, Eigen::all);
    outputs_ = plain_predict(network_, inputs_);
  }

  double value() const { return value_of(outputs_); }

  struct Change {
    Matrix outputs;  ///< J times the direction.
    double loss;     ///< The gradient times the direction.
  };
  Change along(const Vector& direction) {
    const double h = difference_step / std::max(direction.norm(), 1e-9);
    const auto moved = [&](double by) {
      network_.set_weights(weights_ + by * direction);
      return plain_predict(network_, inputs_);
    };
    const Matrix above = moved(h);
    const Matrix below = moved(-h);
    return {(above - below) / (2 * h), (value_of(above) - value_of(below)) / (2 * h)};
  }

  /// a' H b. For cross-entropy H is the Fisher information, the expectation of dy dy' / y^2.
  double curvature(const Change& a, const Change& b) const {
    const double* y = outputs_.data();
    const double* da = a.outputs.data();
    const double* db = b.outputs.data();
    double sum = 0;
    for (const Term& term : terms_) {
      sum += *da++ * *db++ *
             (loss_ == Loss::squared_error ? term.weight
              : term.is_softmax            ? term.layer_total / *y
                                           : term.weight / (*y * (1 - *y)));
      ++y;
    }
    return sum;
  }

 private:
  struct Term {
    double weight;
    double target;
    double layer_total;
    bool is_softmax;
  };

  double value_of(const Matrix& outputs) const {
    double sum = 0;
    for (const double* next = outputs.data(); const Term& term : terms_) {
      const double y = *next++;
      const double t = term.target;
      sum += term.weight * (loss_ == Loss::squared_error ? (y - t) * (y - t) / 2
                            : term.is_softmax            ? -t * std::log(y)
                                              : -t * std::log(y) - (1 - t) * std::log(1 - y));
    }
    return sum;
  }

  Network network_;
  Vector weights_;
  Loss loss_;
  Matrix inputs_;
  Matrix outputs_;
  std::vector<Term> terms_;
};

/// Checks an objective on random data. A small one is checked weight by weight, and a large one
/// along random directions. Returns whether its linearisation was the primal form.
bool check_objective(const Network& network, Index rows, Loss loss, Random& random) {
  const Dataset data = random_data(network, rows, random);
  ObjectiveOptions options{.loss = loss};
  if (random.below(3) == 0) {  // in any order, with repeats
    options.rows = Rows{0};
    for (Index n = 0; n < rows * 3 / 4; ++n) options.rows->push_back(random.below(rows));
  }
  PlainLoss plain(network, data, options.rows.value_or(all_rows(rows)), loss);
  const auto objective = make_objective(network, data, options);
  const Vector weights = network.weights();
  const Index size = weights.size();
  const double scale = 1 + plain.value();

  const bool by_weight = size <= 40 && rows <= 20;
  std::vector<Vector> directions;
  std::vector<PlainLoss::Change> changes;
  for (Index k = 0; k < (by_weight ? size : 2); ++k) {
    Vector direction = Vector::Unit(size, k % size);
    if (!by_weight) direction = random_matrix(size, 1, random).normalized();
    changes.push_back(plain.along(direction));
    directions.push_back(std::move(direction));
  }
  const auto expect_gradient = [&](const Vector& gradient, double tolerance) {
    for (std::size_t k = 0; k < directions.size(); ++k)
      ASSERT_NEAR(gradient.dot(directions[k]), changes[k].loss, tolerance * scale) << k;
  };

  Vector gradient;
  EXPECT_NEAR(objective->value(weights), plain.value(), 1e-12 * scale);
  EXPECT_NEAR(objective->value_and_gradient(weights, gradient), plain.value(), 1e-12 * scale);
  expect_gradient(gradient, 1e-8);

  bool is_primal = false;
  for (const Precision precision : {Precision::mixed, Precision::float64}) {
    SCOPED_TRACE(name_of(precision));
    const double tolerance = precision == Precision::mixed ? 3e-6 : 1e-8;
    const Rows order = all_rows(objective->rows());
    const std::size_t cut = order.size() / 3;
    Vector rest;
    const double sum =
        objective->batch_gradient(weights, std::span(order).first(cut), precision, gradient) +
        objective->batch_gradient(weights, std::span(order).subspan(cut), precision, rest);
    EXPECT_NEAR(sum, plain.value(), tolerance * scale);
    expect_gradient(gradient + rest, tolerance);

    Linearization& model = objective->linearize(weights, precision);
    expect_gradient(model.gradient(), 1e-8);
    const auto* primal = dynamic_cast<PrimalForm*>(&model);
    is_primal = primal != nullptr;
    const double size_of_h = scale + model.mean_curvature() * size;
    double worst = 0;
    for (Index j = 0; primal && by_weight && j < size; ++j)
      for (Index i = 0; i <= j; ++i)
        worst = std::max(
            worst, std::abs(primal->curvature(i, j) - plain.curvature(changes[i], changes[j])));
    EXPECT_LT(worst, tolerance * size_of_h);

    // Either form's step must satisfy (H + I) s + g + pull = 0.
    const Vector pull = random_matrix(size, 1, random);
    EXPECT_TRUE(model.factorize(Vector::Ones(size)));
    const Vector step = model.solve(pull);
    const PlainLoss::Change moved = plain.along(step);
    const Vector others = step + model.gradient() + pull;
    for (std::size_t k = 0; k < directions.size(); ++k)
      EXPECT_NEAR(plain.curvature(changes[k], moved), -others.dot(directions[k]),
                  tolerance * (1 + step.norm()) * (10 + model.mean_curvature()));
  }
  return is_primal;
}

TEST(RandomGraphs, PredictionsAndInputDerivativesMatchThePlainOnes) {
  for (int seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = random_graph(Loss::squared_error, 5, random);
    const Index rows = seed % 50 == 0 ? 401 : 1 + random.below(10);
    const Matrix x = random_data(network, rows, random).inputs;
    const Simulator simulator(network);
    EXPECT_LT(gap(simulator.predict(x), plain_predict(network, x)), 1e-13);
    const Matrix derivatives = simulator.input_derivatives(x);
    const Index j = random.below(x.cols());
    Matrix shift = Matrix::Zero(rows, x.cols());
    shift.col(j).setConstant(difference_step);
    const Matrix expected =
        (plain_predict(network, x + shift) - plain_predict(network, x - shift)) /
        (2 * difference_step);
    for (Index o = 0; o < expected.cols(); ++o)
      EXPECT_LT(gap(derivatives.col(o * x.cols() + j), expected.col(o)), 1e-8);
  }
}

TEST(RandomGraphs, GradientsAndCurvatureMatchDifferences) {
  const auto targets = instruction_sets();
  std::set<std::pair<Loss, bool>> forms_seen;
  for (int seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    use_instruction_set(targets[random.below(std::ssize(targets))]);
    const Loss loss = seed % 3 == 0 ? Loss::cross_entropy : Loss::squared_error;
    const Network network = random_graph(loss, seed % 4 == 0 ? 7 : 3, random);
    forms_seen.emplace(loss, check_objective(network, 1 + random.below(20), loss, random));
  }
  use_instruction_set(targets.front());
  EXPECT_EQ(forms_seen.size(), 4);
}

TEST(RandomGraphs, RowsThatSpanSeveralBlocksAndShares) {
  for (const Index rows : {193, 385, 1100, 3100}) {
    SCOPED_TRACE(rows);
    Random random(rows);
    const Loss loss = rows == 385 ? Loss::cross_entropy : Loss::squared_error;
    check_objective(random_graph(loss, 3, random), rows, loss, random);
  }
}

TEST(WideNetworks, LayersThatSpanSeveralTiles) {
  Random random(1);
  const auto check = [&](Network network, Index rows, Loss loss, bool is_primal) {
    SCOPED_TRACE(network.shape());
    randomize(network, random);
    EXPECT_EQ(check_objective(network, rows, loss, random), is_primal);
  };
  check(mlp({16, 40, 6}), 140, Loss::squared_error, true);
  check(mlp({50, 2}), 50, Loss::squared_error, true);
  check(mlp(4, {17, 9}, {3, 4}, {.output_transfer = Transfer::softmax}), 45, Loss::cross_entropy,
        true);
  check(mlp({2, 200, 1}), 390, Loss::squared_error, false);
}

TEST(CrossEntropy, AConfidentMistakeCostsItsNetInput) {
  for (const double net : {-300.0, -40.0, 30.0, 40.0, 300.0}) {
    Network network = mlp({3, 1}, {.output_transfer = Transfer::logistic});
    network.layers[0].bias->values(0, 0) = net;
    const Dataset data{Matrix::Zero(1, 3), Matrix::Constant(1, 1, net < 0)};
    const auto objective = make_objective(network, data, {.loss = Loss::cross_entropy});
    EXPECT_NEAR(objective->value(network.weights()), std::abs(net), 1e-9);
    EXPECT_NEAR(objective->linearize(network.weights(), Precision::float64).gradient()[3],
                net < 0 ? -1 : 1, 1e-9);
  }
}

}  // namespace
}  // namespace widrow::test
