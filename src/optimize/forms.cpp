#include "optimize/forms.h"

#include <utility>

namespace widrow {
namespace {

/// gram = rows * rows', by way of a padded copy in `memory`.
template <class Expression>
void gram_of(const Expression& rows, kernels::Buffer<double>& memory, Triangle& gram) {
  const auto padded = memory.block(rows.rows(), kernels::row_stride(rows.cols()));
  Eigen::Map<Matrix> copy(padded.data, rows.rows(), padded.stride);
  copy.leftCols(rows.cols()) = rows;
  copy.rightCols(padded.stride - rows.cols()).setZero();
  gram.assign_gram(padded, rows.rows(), round_up(rows.cols(), kernels::row_multiple<double>));
}

}  // namespace

void PrimalForm::assign(const Matrix& jacobian, const Vector& residuals) {
  kernels::Buffer<double> memory;
  gram_of(jacobian.transpose(), memory, curvature);
  slope = jacobian.transpose() * residuals;
}

void DualForm::assign(Matrix jacobian, Vector residuals) {
  jacobian_ = std::move(jacobian);
  residuals_ = std::move(residuals);
  slope_ = jacobian_.transpose() * residuals_;
}

bool DualForm::factorize(const Vector& diagonal) {
  reciprocal_ = diagonal.cwiseInverse();
  const Vector root = reciprocal_.cwiseSqrt();
  gram_of(jacobian_ * root.asDiagonal(), scaled_, gram_);
  return factor_.factorize(gram_, Vector::Ones(gram_.size()));
}

Vector DualForm::solve(const Vector& pull) const {
  // With s = t - D^-1 pull, t = -D^-1 J' K^-1 (r - J D^-1 pull). Applying Woodbury's formula to
  // g + pull instead would subtract two terms of size 1/D, and lose the step when D is small.
  const Vector shrink = reciprocal_.cwiseProduct(pull);
  const Vector pushed = jacobian_.transpose() * factor_.solve(residuals_ - jacobian_ * shrink);
  return -reciprocal_.cwiseProduct(pushed) - shrink;
}

Vector DualForm::inverse_diagonal() const {
  return reciprocal_ - reciprocal_.cwiseAbs2().cwiseProduct(factor_.inverse_forms(jacobian_));
}

}  // namespace widrow
