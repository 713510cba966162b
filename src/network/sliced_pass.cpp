#include "network/sliced_pass.h"

#include <algorithm>
#include <numeric>

#include "kernels/elementwise.h"
#include "kernels/products.h"
#include "widrow/core/threads.h"

namespace widrow {

SlicedPass::SlicedPass(const Plan& plan) : plan_(plan) {
  constexpr Index slice_units = 64;
  for (const Plan::Step& layer : plan.layers) {
    for (const Plan::Term& term : layer.terms) {
      if (!term.learns) continue;
      const auto column = std::ranges::find(plan.input_rows, term.value_row);
      for (Index first = 0; first < layer.size; first += slice_units)
        slices_.push_back({std::ssize(parts_), first, std::min(slice_units, layer.size - first)});
      parts_.push_back(
          {&layer, &term, column == plan.input_rows.end() ? -1 : column - plan.input_rows.begin()});
    }
  }
}

bool SlicedPass::suits(const Plan& plan, Index batch_size) {
  // Fewer weights stay in cache as they are, and larger batches give each thread a whole pass.
  return plan.weight_count >= 100000 && batch_size <= 512;
}

void SlicedPass::store(const Pass<float>& pass, const Matrix& inputs, Index first,
                       kernels::Block<float> deltas) const {
  const Samples samples = pass.samples();
  for (const Part& part : parts_) {
    const Plan::Term& term = *part.term;
    const auto rows = part.rows().from(first);
    const Index copied = part.input_column < 0 ? 0 : term.source_size;
    for (Index n = 0; n < samples.count; ++n) {
      if (copied > 0) kernels::narrow(&inputs(samples[n], part.input_column), rows[n], copied);
      for (Index j = copied; j < term.width; ++j) rows[n][j] = pass.rows()[term.value_row + j][n];
      std::fill(rows[n] + term.width, rows[n] + part.length(), 0.0F);
    }
  }
  for (const Plan::Step& layer : plan_.layers)
    for (Index i = 0; i < layer.size; ++i)
      std::copy_n(pass.deltas(layer)[i], samples.count, deltas[layer.unit_row + i] + first);
}

double SlicedPass::run(const OutputLoss& loss, const Matrix& inputs, Samples batch,
                       const Vector& weights, PassWeights<float>& rounded,
                       const SlicedGradient::Update& update) {
  const auto deltas = deltas_.block(plan_.units(), kernels::row_stride(batch.count));
  for (Part& part : parts_) part.entering.reserve(batch.count * part.rows().stride);

  const Index pieces = batch.count <= 16 ? 1 : 2 * divide_up(batch.count, 128);
  std::vector<double> losses(pieces);
  parallel_for(pieces, [&](Index number) {
    const Samples piece = batch.piece(number, pieces);
    Pass<float> pass(plan_, rounded, piece);
    pass.forward(inputs, true);
    losses[number] = loss.propagate_back(pass);
    store(pass, inputs, piece.first - batch.first, deltas);
  });

  parallel_for(std::ssize(slices_), [&](Index number) {
    const auto [part_number, first_unit, units] = slices_[number];
    const Part& part = parts_[part_number];
    const Plan::Term& term = *part.term;
    thread_local kernels::Buffer<float> memory;
    const auto gradient = memory.block(units, part.rows().stride);
    kernels::multiply<float>({deltas[part.layer->unit_row + first_unit], deltas.stride, 1},
                             part.rows(), gradient, units, batch.count, part.length(),
                             kernels::Update::assign);
    Vector wide(term.width);
    for (Index i = 0; i < units; ++i) {
      const Index first = term.offset + (first_unit + i) * term.stride;
      kernels::widen(gradient[i], wide.data(), term.width);
      update(first, std::span<const double>(wide.data(), wide.size()));
      rounded.refresh(weights, first, term.width);
    }
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

}  // namespace widrow
