// Usage: octave_baseline MODEL DATA EPOCHS DAMPING
// The C++ side of octave.m. It trains MODEL's network as trainlm would, on the first 70% of DATA
// with the next 15% for validation, and prints the seconds that this took and the epochs run.
#include <fmt/format.h>

#include <chrono>

#include "widrow/fit/committee.h"
#include "widrow/fit/predictor.h"
#include "widrow/network/train.h"

int main(int count, char** arguments) try {
  using namespace widrow;
  if (count != 5) return 2;
  const Predictor predictor = Predictor::load(arguments[1]);
  const Encoding& encoding = predictor.encoding();
  const Table table = read_table(arguments[2]);
  const Dataset data{encoding.encode_inputs(read_inputs(encoding, table).values),
                     encoding.encode_targets(encoding.targets[0].read(table.at("y")))};
  const Index held = std::lround(0.15 * data.rows());
  const Rows rows = all_rows(data.rows() - held);
  const TrainOptions options{.max_epochs = std::stoi(arguments[3]),
                             .tolerance = 0,
                             .patience = 1 << 30,
                             .damping_rule = DampingRule::marquardt,
                             .damping = std::stod(arguments[4])};
  TrainSetup setup;
  setup.objective.rows = Rows(rows.begin(), rows.end() - held);
  setup.validation_rows.assign(rows.end() - held, rows.end());
  double seconds = 0;
  int epochs = 0;
  for (int run = 0; run < 2; ++run) {  // the first starts the threads
    Network network = dynamic_cast<const Committee&>(predictor.model()).members().front();
    const auto start = std::chrono::steady_clock::now();
    epochs = train(network, data, options, setup).epochs;
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  fmt::print("{} {}\n", seconds, epochs);
} catch (const std::exception& failure) {
  std::puts(failure.what());
  return 1;
}
