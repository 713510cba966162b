#include "distance/mixture/factors.h"

#include <Eigen/Eigenvalues>

namespace widrow {

std::optional<Matrix> lower_factor(MatrixView matrix) {
  Matrix factor = Matrix::Zero(matrix.rows(), matrix.rows());
  for (Index i = 0; i < factor.rows(); ++i) {
    for (Index j = 0; j <= i; ++j) {
      const double rest = matrix(i, j) - factor.row(i).head(j).dot(factor.row(j).head(j));
      if (j == i && (!std::isfinite(rest) || rest <= 0)) return std::nullopt;
      factor(i, j) = j == i ? std::sqrt(rest) : rest / factor(j, j);
    }
  }
  return factor;
}

Matrix inverse_of_lower(const Matrix& factor) {
  Matrix inverse = Matrix::Identity(factor.rows(), factor.rows());
  for (Index i = 0; i < factor.rows(); ++i) {
    for (Index j = 0; j < i; ++j)
      inverse.row(i).head(j + 1) -= factor(i, j) * inverse.row(j).head(j + 1);
    inverse.row(i) /= factor(i, i);
  }
  return inverse;
}

Matrix held_above(Matrix scatter, const Vector& floors) {
  const Vector unit = floors.cwiseSqrt();
  const Vector inverse = unit.cwiseInverse();
  Matrix excess = inverse.asDiagonal() * scatter * inverse.asDiagonal();
  excess.diagonal().array() -= 1;
  if (lower_factor(excess)) return scatter;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(excess);
  for (Index j = 0; j < floors.size() && solver.eigenvalues()[j] < 0; ++j) {
    const Vector lift =
        std::sqrt(-solver.eigenvalues()[j]) * solver.eigenvectors().col(j).cwiseProduct(unit);
    scatter.noalias() += lift * lift.transpose();
  }
  return scatter;
}

}  // namespace widrow
