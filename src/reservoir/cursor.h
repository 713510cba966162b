#pragma once

#include <span>

#include "kernels/block.h"
#include "widrow/reservoir/model.h"

namespace widrow {

/// A place in a run of a reservoir, and what the readout sees there. Its state is the reservoir's;
/// then what is fed back, if anything; and, if it is pooled, the rows so far and the features'
/// mean.
class Cursor {
 public:
  /// It starts at the initial state. `model` must outlive it, and needs no weights.
  explicit Cursor(const ReservoirModel& model);

  Eigen::Map<Vector> state() { return {state_.data(), state_size_}; }
  /// Throws InvalidArgument for the state of another model.
  void set_state(const Vector& given);
  /// What the next row will be given as the outputs of this one.
  double* fed_back() { return state_.data() + own_size_; }

  /// Takes in a row. `noise` is null, or has a value for each unit and each fed-back output.
  void advance(const double* inputs, const double* noise = nullptr);
  /// What entered the reservoir, and what the readout sees.
  const double* drive() const { return drive_.data(); }
  const double* row() const { return features() - 1; }

  /// `weights` as score() takes them: padded with zeros to whole vectors.
  static Matrix padded(MatrixView weights);
  /// A score for each row of the weights.
  void score(const Matrix& padded_weights, double* scores) const;
  /// Turns scores into outputs, and feeds back `measured`, or the outputs where it is NaN or null.
  void conclude(double* scores, const double* measured);
  /// Feeds back the targets of `row`, where there are no outputs yet to stand in for missing ones.
  /// Returns whether they were all there.
  bool force(const Dataset& data, Index row);

 private:
  /// They follow the row's 1, and start a cache line, as the state does.
  double* features() const { return row_.data() + Links::group; }

  const ReservoirModel* model_;
  Index inputs_;
  Index fed_;
  Index feature_count_;
  Index own_size_ = 0;
  Index state_size_ = 0;
  kernels::Buffer<double> state_;
  Vector drive_;
  kernels::Buffer<double> row_;
};

/// Replaces each target's scores by the softmax of `sharpness` times them.
void to_probabilities(std::span<const Index> classes, double sharpness, double* scores);

/// Throws InvalidArgument unless the model takes these inputs, and outputs that are so many.
void check_columns(const ReservoirModel& model, Index inputs, Index outputs);

/// Throws InvalidArgument unless the reservoir and the wiring suit each other.
void check_wiring(const ReservoirModel& model);

}  // namespace widrow
