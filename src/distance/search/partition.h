#pragma once

#include <vector>

#include "kernels/block.h"

namespace widrow::search {

/// Points halved again and again at the median of their widest column: a balanced k-d tree. Node 1
/// is the root, and node i has the children 2i and 2i + 1. T is double or a Code.
template <class T>
class Partition {
 public:
  Partition() = default;
  /// Leaves hold up to about `leaf_size` points, and each begins at a multiple of `multiple`.
  Partition(kernels::Block<const T> points, Index count, Index columns, Index leaf_size,
            Index multiple = 1);

  bool is_leaf(Index node) const { return node >= leaves_; }
  /// The points, leaf by leaf.
  const Rows& order() const { return order_; }
  /// A leaf's places in order().
  Index first(Index leaf) const { return starts_[leaf - leaves_]; }
  Index size(Index leaf) const { return starts_[leaf - leaves_ + 1] - first(leaf); }

  /// The corners of the least box that holds a node's points.
  const T* low(Index node) const { return &boxes_[2 * node * columns_]; }
  const T* high(Index node) const { return low(node) + columns_; }

  /// The child on the same side as `point`.
  Index child_for(Index node, const T* point) const {
    return 2 * node + (point[cuts_[node].column] >= cuts_[node].value);
  }
  Index leaf_for(const T* point) const {
    Index node = 1;
    while (!is_leaf(node)) node = child_for(node, point);
    return node;
  }

 private:
  struct Cut {
    Index column = 0;
    T value = 0;
  };

  void cut(kernels::Block<const T> points, Index node, Index first_leaf, Index leaves);
  void enclose(Index node, const T* low, const T* high);

  Index columns_ = 0;
  Index leaves_ = 1;
  Rows order_;
  Rows starts_;
  std::vector<Cut> cuts_;
  std::vector<T> boxes_;
};

}  // namespace widrow::search
