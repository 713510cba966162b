// Trains a network, resumes a saved run, and fits a curve, all on simulated data.
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "widrow/network/initialize.h"
#include "widrow/network/simulate.h"
#include "widrow/network/train.h"
#include "widrow/optimize/least_squares.h"

int main() {
  using namespace widrow;

  // y = sin(3x), measured with noise of standard deviation 0.1.
  Random random(1);
  Dataset data{.inputs = Vector::LinSpaced(400, -1, 1), .targets = Matrix(400, 1)};
  for (Index n = 0; n < data.rows(); ++n)
    data.targets(n, 0) = std::sin(3 * data.inputs(n, 0)) + 0.1 * random.normal();

  Network network = mlp({1, 10, 1});
  initialize(network);
  const auto objective = make_objective(network, data);
  const Vector start = network.weights();

  const TrainReport report = train(network, data, {.trainer = Trainer::bayes});
  std::cout.precision(1);
  std::cout << std::fixed << "noise " << report.evidence->noise << '\n';
  std::cout << "sin(1.5) = " << predict(network, Matrix{{0.5}}) << '\n';

  // Five epochs, saved, and five more.
  Minimizer first(*objective, start, {.max_epochs = 5});
  first.run();
  Minimizer second(*objective, start, {.max_epochs = 10});
  second.restore(first.save());
  second.run();
  std::cout << second.report().message << '\n';

  // The same data, with the form of the curve known: y = a sin(bx).
  const auto residuals = [&](const Vector& p) -> Vector {
    return p[0] * (p[1] * data.inputs.array()).sin() - data.targets.array();
  };
  const LeastSquaresResult fit = least_squares(residuals, Vector{{0.5, 2.0}});
  std::cout << "frequency " << fit.parameters[1] << '\n';
}
