#pragma once

#include <cmath>

#include "kernels/records.h"
#include "widrow/core/threads.h"

namespace widrow::recurrent {

/// Gathers rows of J in T, and adds each block's J'J to float64 sums, so J is never held whole.
template <class T>
class Gram {
 public:
  /// Rows have `size` columns, padded to `length`. sums[size] receives the gradient. The bits are
  /// the same whether or not it `spreads` over threads.
  Gram(Index size, Index length, kernels::Block<double> sums, bool spreads)
      : size_(size),
        length_(length),
        sums_(sums),
        spreads_(spreads && size >= least_spread),
        rows_(memory_.block(block_rows, kernels::row_stride(length))) {}

  void add(const double* row, double slope, double curvature) {
    kernels::weigh_row(row, length_, slope, sums_[size_], std::sqrt(curvature), rows_[count_]);
    if (++count_ == block_rows) flush();
  }

  void flush() {
    if (count_ == 0) return;
    const Index strips = divide_up(size_, kernels::gram_width);
    parallel_for(strips, spreads_ ? 0.1 * count_ * size_ * size_ : 0, [&](Index task) {
      kernels::add_gram<T>(rows_, count_, size_, (strips - 1 - task) * kernels::gram_width, sums_);
    });
    count_ = 0;
  }

 private:
  static constexpr Index block_rows = 256;
  /// With fewer columns, moving the rows to other cores costs more than their help gains.
  static constexpr Index least_spread = 400;

  Index size_;
  Index length_;
  kernels::Block<double> sums_;
  bool spreads_;
  kernels::Buffer<T> memory_;
  kernels::Block<T> rows_;
  Index count_ = 0;
};

}  // namespace widrow::recurrent
