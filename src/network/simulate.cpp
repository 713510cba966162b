#include "widrow/network/simulate.h"

#include <fmt/format.h>

#include "kernels/elementwise.h"
#include "network/pass.h"
#include "network/recurrent/rows.h"
#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// Runs `x` forward a block at a time, on all threads, and hands each pass to `use`.
template <class Use>
void for_each_pass(const Plan& plan, const Vector& weights, const MatrixView& x, bool with_slopes,
                   const Use& use) {
  if (x.cols() != std::ssize(plan.input_rows))
    throw InvalidArgument(fmt::format("the network has {} inputs but the data has {}",
                                      plan.input_rows.size(), x.cols()));
  PassWeights<double> exact;
  exact.assign(plan, weights);
  const Index blocks = divide_up(x.rows(), Samples::block_size);
  parallel_for(blocks, 1.0 * plan.work * x.rows(), [&](Index block) {
    Pass<double> pass(plan, exact, Samples{x.rows()}.piece(block, blocks));
    pass.forward(x, with_slopes);
    use(pass);
  });
}

}  // namespace

Simulator::Simulator(const Network& network) {
  if (network.is_plain()) {
    plan_ = std::make_shared<const Plan>(network);
    weights_ = network.weights();
  } else {
    general_ = std::make_shared<const recurrent::RowSimulator>(network);
  }
}

Matrix Simulator::predict(MatrixView x) const {
  if (general_) return general_->predict(x);
  Matrix y(x.rows(), plan_->output_count);
  for_each_pass(*plan_, weights_, x, false, [&](const Pass<double>& pass) {
    const Samples samples = pass.samples();
    for (const Index number : plan_->outputs) {
      const Plan::Step& layer = plan_->layers[number];
      const auto values = pass.values(layer);
      for (Index n = 0; n < samples.count; ++n)
        for (Index i = 0; i < layer.size; ++i)
          y(samples.first + n, layer.output_column + i) = values[i][n];
    }
  });
  return y;
}

Matrix Simulator::input_derivatives(MatrixView x) const {
  if (general_) return general_->input_derivatives(x);
  const Index inputs = x.cols();
  Matrix derivatives(x.rows(), plan_->output_count * inputs);
  for_each_pass(*plan_, weights_, x, true, [&](Pass<double>& pass) {
    const Samples samples = pass.samples();
    Matrix sums(plan_->value_rows, pass.length());
    for (Index output = 0; output < plan_->output_count; ++output) {
      pass.clear_deltas();
      for (const Index number : plan_->outputs) {
        const Plan::Step& layer = plan_->layers[number];
        for (Index i = 0; i < layer.size; ++i)
          std::fill_n(pass.deltas(layer)[i], pass.length(),
                      layer.output_column + i == output ? 1.0 : 0.0);
      }
      pass.backward(false);
      sums.setZero();
      pass.add_input_derivatives({sums.data(), sums.cols()});
      for (Index n = 0; n < samples.count; ++n)
        for (Index j = 0; j < inputs; ++j)
          derivatives(samples.first + n, output * inputs + j) = sums(plan_->input_rows[j], n);
    }
  });
  return derivatives;
}

Matrix apply_transfer(Transfer transfer, MatrixView net_inputs, Matrix* slopes) {
  const Index samples = net_inputs.rows();
  Matrix values = Matrix::Zero(net_inputs.cols(), round_up(samples, kernels::row_multiple<double>));
  values.leftCols(samples) = net_inputs.transpose();
  Matrix own = values;
  if (values.size() > 0)
    kernels::activate<double>(transfer, {values.data(), values.cols()}, {own.data(), own.cols()},
                              values.rows(), values.cols());
  if (transfer == Transfer::softmax) own.array() *= 1 - own.array();
  if (slopes) *slopes = own.leftCols(samples).transpose();
  return values.leftCols(samples).transpose();
}

}  // namespace widrow
