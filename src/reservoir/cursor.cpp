#include "reservoir/cursor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/products.h"
#include "widrow/core/error.h"

namespace widrow {

Cursor::Cursor(const ReservoirModel& model)
    : model_(&model),
      inputs_(model.input_count()),
      fed_(model.reservoir->input_count() - inputs_),
      feature_count_(model.reservoir->feature_count()),
      drive_(inputs_ + fed_) {
  const Vector initial = model.reservoir->initial_state();
  own_size_ = initial.size();
  state_size_ = own_size_ + fed_ + (model.wiring.pooled ? 1 + feature_count_ : 0);
  state_.reserve(state_size_);
  state().setZero().head(own_size_) = initial;
  const Index room = model.wiring.width(*model.reservoir) + 2 * Links::group;
  std::fill_n(row_.reserve(room), room, 0.0);
  features()[-1] = 1;
}

void Cursor::set_state(const Vector& given) {
  if (given.size() != state_size_)
    throw InvalidArgument(
        fmt::format("the state has {} numbers but this model's has {}; start from its own",
                    given.size(), state_size_));
  state() = given;
}

void Cursor::advance(const double* inputs, const double* noise) {
  for (Index i = 0; i < inputs_; ++i) drive_[i] = inputs[i];
  for (Index o = 0; o < fed_; ++o) drive_[inputs_ + o] = fed_back()[o] + (noise ? noise[o] : 0);
  model_->reservoir->step(drive_.data(), noise ? noise + fed_ : nullptr, state_.data(), features());
  if (!model_->wiring.pooled) return;
  const double count = ++state()[own_size_ + fed_];
  Eigen::Map<Vector> mean(state_.data() + state_size_ - feature_count_, feature_count_);
  mean += (Eigen::Map<const Vector>(features(), feature_count_) - mean) * (1 / count);
  std::copy_n(mean.data(), feature_count_, features() + feature_count_);
}

Matrix Cursor::padded(MatrixView weights) {
  Matrix wide = Matrix::Zero(weights.rows(), round_up(weights.cols(), Links::group));
  wide.leftCols(weights.cols()) = weights;
  return wide;
}

void Cursor::score(const Matrix& padded_weights, double* scores) const {
  std::fill_n(scores, padded_weights.rows(), 0.0);
  kernels::add_dot_products<double>({row(), 0}, 1, {padded_weights.data(), padded_weights.cols()},
                                    padded_weights.rows(), padded_weights.cols(), {scores, 0});
}

void Cursor::conclude(double* scores, const double* measured) {
  to_probabilities(model_->wiring.classes, model_->sharpness, scores);
  for (Index o = 0; o < fed_; ++o)
    fed_back()[o] = measured && !std::isnan(measured[o]) ? measured[o] : scores[o];
}

bool Cursor::force(const Dataset& data, Index row) {
  // A short gap is bridged by a straight line, and across a long one the last value is held.
  constexpr Index longest_bridge = 16;
  bool whole = true;
  for (Index o = 0; o < fed_; ++o) {
    double& value = fed_back()[o];
    if (!std::isnan(data.targets(row, o))) {
      value = data.targets(row, o);
      continue;
    }
    whole = false;
    const Index end = std::min(data.rows(), row + longest_bridge);
    Index next = row;
    while (next < end && std::isnan(data.targets(next, o))) ++next;
    if (next < end) value += (data.targets(next, o) - value) / static_cast<double>(next - row + 1);
  }
  return whole;
}

void to_probabilities(std::span<const Index> classes, double sharpness, double* scores) {
  for (const Index count : classes) {
    const std::span own(std::exchange(scores, scores + count), count);
    const double top = std::ranges::max(own);
    double total = 0;
    for (double& score : own) total += score = std::exp(sharpness * (score - top));
    for (double& score : own) score /= total;
  }
}

void check_columns(const ReservoirModel& model, Index inputs, Index outputs) {
  if (inputs != model.input_count() || outputs != model.wiring.outputs)
    throw InvalidArgument(
        fmt::format("the model has {} inputs and {} outputs, but the data has {} and {}",
                    model.input_count(), model.wiring.outputs, inputs, outputs));
}

void check_wiring(const ReservoirModel& model) {
  const Wiring& wiring = model.wiring;
  if (wiring.outputs < 1 || model.input_count() < 0)
    throw InvalidArgument(
        "a readout needs an output, and the reservoir an input for each that is fed back");
  if (wiring.pooled && wiring.feedback)
    throw InvalidArgument("one answer for a whole sequence cannot be fed back; turn feedback off");
  Index left = wiring.outputs;
  for (const Index count : wiring.classes) left = count < 1 || count > left ? -1 : left - count;
  if (!wiring.classes.empty() && left != 0)
    throw InvalidArgument("a classifier needs an output for each class of each target");
}

}  // namespace widrow
