#include "optimize/ridge.h"

#include "optimize/cholesky.h"
#include "widrow/core/error.h"

namespace widrow {

RidgeFit ridge(MatrixView x, MatrixView y, double penalty) {
  const Index rows = x.rows();
  Matrix columns = Matrix::Zero(x.cols(), round_up(rows, kernels::row_multiple<double>));
  auto centered = columns.leftCols(rows);
  centered = x.transpose();
  centered.colwise() -= Vector(centered.rowwise().mean());
  Triangle gram;
  gram.assign_gram({columns.data(), columns.cols()}, columns.rows(), columns.cols());
  Cholesky factor;
  if (!factor.factorize(gram, Vector::Constant(x.cols(), penalty)))
    throw Error("the ridge penalty is too small for these inputs");

  // Leaving row n out divides its residual by 1 - h_n, with h_n = 1 / rows + x_n' A^-1 x_n.
  const Vector remaining = 1 - 1.0 / rows - factor.inverse_forms(centered).array();
  RidgeFit fit{Matrix(x.cols(), y.cols()), Matrix(rows, y.cols())};
  for (Index j = 0; j < y.cols(); ++j) {
    const Vector target = y.col(j).array() - y.col(j).mean();
    const Vector coefficients = factor.solve(centered * target);
    fit.coefficients.col(j) = coefficients;
    fit.left_out_residuals.col(j) =
        (target - centered.transpose() * coefficients).cwiseQuotient(remaining);
  }
  return fit;
}

}  // namespace widrow
