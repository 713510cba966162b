// C entry points through which lm.py times widrow in its own process, on the baseline's arrays.
#include <chrono>
#include <string>
#include <vector>

#include "network/pair_products.h"
#include "widrow/core/threads.h"
#include "widrow/kernels/instruction_set.h"
#include "widrow/network/train.h"

namespace {

using widrow::Index;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

/// Trains a tanh network by Levenberg-Marquardt from `weights`, with default options but for those
/// given. `result` receives the seconds, the mean squared error and the epochs run. The time covers
/// all that the call does, from copying the data and building the network.
extern "C" void train_lm(const Index* sizes, Index size_count, Index rows, const double* x,
                         const double* t, const double* weights, int epochs, bool float64,
                         double* result) {
  const auto start = Clock::now();
  widrow::Network network = widrow::mlp({sizes, sizes + size_count});
  network.set_weights(Eigen::Map<const widrow::Vector>(weights, network.weight_count()));
  const widrow::Dataset data{Eigen::Map<const widrow::Matrix>(x, rows, network.input_count()),
                             Eigen::Map<const widrow::Matrix>(t, rows, network.output_count())};
  const auto report =
      widrow::train(network, data,
                    {.max_epochs = epochs,
                     .precision = float64 ? widrow::Precision::float64 : widrow::Precision::mixed});
  result[0] = seconds_since(start);
  result[1] = report.loss;
  result[2] = report.epochs;
}

/// The multiply-adds of the pair products that make J'J, for one row.
extern "C" double pair_multiply_adds(const Index* sizes, Index size_count) {
  const widrow::Plan plan(widrow::mlp({sizes, sizes + size_count}));
  return widrow::PairProducts(plan).sum_count();
}

extern "C" int threads() { return widrow::thread_count(); }

extern "C" const char* instruction_set() {
  static const std::string name = widrow::instruction_sets().front();
  return name.c_str();
}
