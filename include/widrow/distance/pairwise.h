// Distances and kernel values between two sets of rows. Each value depends on its two rows alone:
// not on the batch, the place in it, or the number of threads.
#pragma once

#include <span>
#include <vector>

#include "widrow/core/matrix.h"
#include "widrow/kernels/pairing.h"

namespace widrow {

/// Entry (i, j) pairs row i of `a` with row j of `b`. It uses all threads.
Matrix pairwise(MatrixView a, MatrixView b, const Pairing& pairing = {});

/// Rows laid out for the distance kernel, to be paired many times. T is double or float; rows are
/// rounded to T, so centre them before asking for float. Threads may share one.
template <class T>
class PackedRows {
 public:
  PackedRows() = default;
  explicit PackedRows(MatrixView rows);

  Index rows() const { return rows_; }
  Index columns() const { return columns_; }

  /// out[i * stride + j] pairs row i of `a` with packed row first + j, for j < count. Nothing else
  /// is written, and `out` needs no padding. It runs on the calling thread.
  void pair(MatrixView a, Index first, Index count, const Pairing& pairing, T* out,
            Index stride) const;
  /// The same for every packed row, on all threads if the work repays it.
  void pair_all(MatrixView a, const Pairing& pairing, T* out, Index stride) const;

 private:
  Index rows_ = 0;
  Index columns_ = 0;
  std::vector<T> panels_;
};

/// Replaces each d, of any number, by profile(scale * d), with the bits that a Pairing would give.
void apply_profile(Profile profile, double scale, std::span<double> values);
void apply_profile(Profile profile, double scale, std::span<float> values);

}  // namespace widrow
