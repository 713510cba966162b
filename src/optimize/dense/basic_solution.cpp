// Householder QR with column pivoting (Businger and Golub 1965).
#include "widrow/optimize/basic_solution.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow {

Matrix basic_solution(MatrixView a, MatrixView b) {
  if (a.rows() != b.rows())
    throw InvalidArgument(
        fmt::format("the matrix has {} rows but the right-hand side has {}", a.rows(), b.rows()));
  if (!a.allFinite() || !b.allFinite())
    throw InvalidArgument("a least-squares problem must be finite; leave out the rows with gaps");
  const Index height = a.rows();
  const Index width = a.cols();
  Matrix columns(width + b.cols(), height);  // a's and then b's, each as a row
  columns.topRows(width) = a.transpose();
  columns.bottomRows(b.cols()) = b.transpose();
  Vector norms = columns.rowwise().norm();
  Rows order = all_rows(width);
  const double negligible = width == 0 ? 0
                                       : std::max(height, width) * norms.head(width).maxCoeff() *
                                             std::numeric_limits<double>::epsilon();
  Index rank = 0;
  for (; rank < std::min(height, width); ++rank) {
    // Norms that differ only by rounding are a tie, which goes to the first.
    Index pivot = rank;
    for (Index j = rank + 1; j < width; ++j)
      if (norms[j] > (1 + 1e-14) * norms[pivot]) pivot = j;
    if (norms[pivot] <= negligible) break;
    columns.row(rank).swap(columns.row(pivot));
    std::swap(order[rank], order[pivot]);

    Eigen::RowVectorXd normal = columns.row(rank).tail(height - rank);
    columns(rank, rank) = -std::copysign(norms[pivot], normal[0]);
    normal[0] -= columns(rank, rank);
    normal.normalize();
    const Index others = columns.rows() - rank - 1;
    parallel_for(others, 6.0 * others * normal.size(), [&](Index task) {
      auto column = columns.row(rank + 1 + task).tail(normal.size());
      column -= 2 * column.dot(normal) * normal;
      norms[rank + 1 + task] = column.tail(normal.size() - 1).norm();
    });
  }

  Matrix x = Matrix::Zero(width, b.cols());
  for (Index output = 0; output < b.cols(); ++output) {
    auto rest = columns.row(width + output);
    for (Index k = rank - 1; k >= 0; --k) {
      x(order[k], output) = rest[k] / columns(k, k);
      rest.head(k) -= x(order[k], output) * columns.row(k).head(k);
    }
  }
  return x;
}

}  // namespace widrow
