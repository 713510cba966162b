#pragma once

#include <functional>
#include <span>

#include "widrow/optimize/objective.h"

namespace widrow {

/// What a GradientObjective may also be if it has many weights. It hands a batch's gradient to the
/// trainer in slices, each while it is in the cache of the thread that made it, so that the update
/// is parallel and the whole gradient is never stored.
class SlicedGradient {
 public:
  /// Changes the weights from `first`, and no others. It is called on several threads at once.
  using Update = std::function<void(Index first, std::span<const double> gradient)>;

  virtual ~SlicedGradient() = default;

  /// Whether slices beat batch_gradient in mixed precision, on batches of this size.
  virtual bool prefers_slices(Index batch_size) const = 0;
  /// As batch_gradient in mixed precision, but calls `update` for each slice. `follows` promises
  /// that nothing but the last call's updates has touched the weights or this objective since.
  virtual double update_by_slices(const Vector& weights, std::span<const Index> batch, bool follows,
                                  const Update& update) = 0;
};

}  // namespace widrow
