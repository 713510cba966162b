// Usage: python_baseline DATA.csv train|fit [HIDDEN EPOCHS]
// Trains on a table whose last column is the target, and prints the seconds and the error.
#include <fmt/format.h>

#include <chrono>
#include <cstdio>
#include <exception>

#include "widrow/fit/fit.h"
#include "widrow/network/initialize.h"
#include "widrow/network/train.h"

namespace {

using namespace widrow;

double train_network(const Dataset& data, Index hidden, int epochs) {
  Network network = mlp({data.inputs.cols(), hidden, 1});
  initialize(network);
  return train(network, data, {.max_epochs = epochs, .tolerance = 0}).loss;
}

void time_training(const std::vector<std::string>& arguments) {
  const Table table = read_table(arguments.at(1));
  const Index inputs = std::ssize(table.columns) - 1;
  Matrix cells(table.rows(), inputs + 1);
  for (Index j = 0; j <= inputs; ++j)
    cells.col(j) = Eigen::Map<const Vector>(table.columns[j].values.data(), table.rows());
  const Dataset data{cells.leftCols(inputs), cells.rightCols(1)};
  FitOptions options{.task = Task::regression, .effort = Effort::quick};
  for (Index j = 0; j < inputs; ++j) options.inputs.push_back(table.columns[j].name);

  for (int call = 0; call < 3; ++call) {
    const auto start = std::chrono::steady_clock::now();
    const double error = arguments.at(2) == "fit" ? fit(table, options).report.targets[0].model.rmse
                                                  : train_network(data, std::stoi(arguments.at(3)),
                                                                  std::stoi(arguments.at(4)));
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    fmt::print("{} {}\n", seconds.count(), error);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    time_training({argv, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
