#include "optimize/dense/product.h"

#include <algorithm>

#include "kernels/products.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

constexpr Index rows_in_a_task = 48;

/// The part of a row that is whole vectors.
Index vector_part(Index length) { return length - length % kernels::row_multiple<double>; }

}  // namespace

Matrix times(MatrixView a, MatrixView b) {
  constexpr Index chunk = 128;
  Matrix c = Matrix::Zero(a.rows(), b.cols());
  const Index whole = vector_part(b.cols());
  const Index rest = b.cols() - whole;
  parallel_for(divide_up(a.rows(), rows_in_a_task), 1.0 * a.size() * b.cols(), [&](Index task) {
    const Index first = task * rows_in_a_task;
    const Index rows = std::min(rows_in_a_task, a.rows() - first);
    for (Index k = 0; whole > 0 && k < a.cols(); k += chunk)
      kernels::multiply<double>({a.row(first).data() + k, a.outerStride(), 1},
                                {b.row(k).data(), b.outerStride()}, {&c(first, 0), c.cols()}, rows,
                                std::min(chunk, a.cols() - k), whole, kernels::Update::add);
  });
  if (rest > 0) c.rightCols(rest) = times_transposed(a, b.rightCols(rest).transpose());
  return c;
}

Matrix times_transposed(MatrixView a, MatrixView b) {
  constexpr Index chunk = 512;
  Matrix c = Matrix::Zero(a.rows(), b.rows());
  if (c.size() == 0) return c;
  const Index whole = vector_part(a.cols());
  parallel_for(divide_up(a.rows(), rows_in_a_task), 1.0 * a.size() * b.rows(), [&](Index task) {
    const Index first = task * rows_in_a_task;
    const Index rows = std::min(rows_in_a_task, a.rows() - first);
    for (Index k = 0; k < whole; k += chunk)
      kernels::add_dot_products<double>({a.row(first).data() + k, a.outerStride()}, rows,
                                        {b.data() + k, b.outerStride()}, b.rows(),
                                        std::min(chunk, whole - k), {&c(first, 0), c.cols()});
    for (Index i = first; whole < a.cols() && i < first + rows; ++i)
      for (Index j = 0; j < b.rows(); ++j)
        for (Index k = whole; k < a.cols(); ++k) c(i, j) += a(i, k) * b(j, k);
  });
  return c;
}

}  // namespace widrow
