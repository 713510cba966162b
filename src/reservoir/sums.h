#pragma once

#include <functional>
#include <span>

#include "optimize/cholesky.h"
#include "widrow/reservoir/train.h"

namespace widrow {

/// The outputs, in sets whose rows have the same weights and gaps, and so the same normal
/// equations.
std::vector<Rows> alike_outputs(std::span<const RecordingPart> parts, Index outputs);

/// The normal equations of a linear readout, summed a block of rows at a time. A row is `width`
/// numbers, of which the first is 1.
class ReadoutSums {
 public:
  /// The most rows that one call of gather()'s `fill` may add.
  static constexpr Index block_rows = 216;

  /// The last `spared` features are hardly penalised.
  ReadoutSums(Index width, Index spared, const std::vector<Rows>& output_sets);

  /// Calls `fill` until it returns false, while other threads sum the rows of the call before.
  void gather(const std::function<bool()>& fill);
  /// For `fill` to call. The targets and weights are those of row `place` of `data`.
  void add(const double* row, const Dataset& data, Index place);

  bool is_empty() const;
  /// A feature's mean sum of squares, which penalties are measured against.
  double scale() const;
  /// A row of weights for each output. The intercept is not penalised. A `penalty` that rounding
  /// would swamp is raised. `factor`, unless it is null, becomes OnlineReadout::factor.
  Matrix solve(double& penalty, Vector* factor = nullptr);

 private:
  /// Rows of features and then targets, in panels like those of a Triangle.
  struct Pending {
    kernels::Buffer<double> panels;
    Index rows = 0;
  };
  struct Set {
    Rows outputs;
    /// The first row. It is taken from all, or the features' means would dominate the sums, and
    /// their rounding would hide the small directions that a precise readout needs.
    Vector origin;
    Vector first_targets;  ///< Likewise.
    Triangle products;
    Pending filling;
    Pending full;
  };

  static void sum_panel(const Set& set, Index number);

  Index width_;
  Index spared_;
  std::vector<Set> sets_;
  Cholesky cholesky_;
};

}  // namespace widrow
