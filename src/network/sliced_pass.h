#pragma once

#include <vector>

#include "network/loss.h"
#include "optimize/sliced_gradient.h"

namespace widrow {

/// A mini-batch's gradient for a network with many weights, in float32, in two parallel stages.
/// Threads first propagate pieces of the batch, and then each forms the gradient of a few units at
/// a time and has the trainer update their weights. No sum depends on the number of threads.
class SlicedPass {
 public:
  /// The plan must outlive it.
  explicit SlicedPass(const Plan& plan);

  static bool suits(const Plan& plan, Index batch_size);

  /// Returns the batch's E. `rounded` must hold `weights`, and is kept up with their updates.
  double run(const OutputLoss& loss, const Matrix& inputs, Samples batch, const Vector& weights,
             PassWeights<float>& rounded, const SlicedGradient::Update& update);

 private:
  /// A matrix of weights that learn.
  struct Part {
    const Plan::Step* layer;
    const Plan::Term* term;
    Index input_column;  ///< Its source's first column in the data, or -1 if that is a layer.
    /// What enters it, with a row for each sample, so that vectors lie along a unit's weights.
    kernels::Buffer<float> entering;

    Index length() const { return round_up(term->width, kernels::row_multiple<float>); }
    kernels::Block<float> rows() const { return {entering.data(), kernels::row_stride(length())}; }
  };
  struct Slice {
    Index part;
    Index first_unit;
    Index units;
  };

  void store(const Pass<float>& pass, const Matrix& inputs, Index first,
             kernels::Block<float> deltas) const;

  const Plan& plan_;
  std::vector<Part> parts_;
  std::vector<Slice> slices_;
  kernels::Buffer<float> deltas_;
};

}  // namespace widrow
