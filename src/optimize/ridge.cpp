#include "optimize/ridge.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <vector>

#include "kernels/products.h"

namespace widrow {

RidgeFit ridge(MatrixView x, MatrixView y, double penalty, const Rows& folds) {
  std::vector<Rows> members(*std::ranges::max_element(folds) + 1);
  for (Index row = 0; row < x.rows(); ++row) members[folds[row]].push_back(row);

  // Each fold's [x 1]' [x 1 y]. Leaving a fold out is taking its products from the total.
  const Index size = x.cols() + 1;
  Matrix total = Matrix::Zero(size, size + y.cols());
  std::vector<Matrix> products(members.size(), total);
  std::vector<Matrix> columns;
  for (const Rows& rows : members) {
    Matrix& own = columns.emplace_back(
        Matrix::Zero(total.cols(), round_up(std::ssize(rows), kernels::row_multiple<double>)));
    own.leftCols(std::ssize(rows)) << x(rows, Eigen::all).transpose(),
        Matrix::Ones(1, std::ssize(rows)), y(rows, Eigen::all).transpose();
    Matrix& product = products[columns.size() - 1];
    const kernels::Block<const double> block{own.data(), own.cols()};
    if (!rows.empty())
      kernels::add_dot_products(block, size, block, own.rows(), own.cols(),
                                {product.data(), product.cols()});
    total += product;
  }
  total.diagonal().head(x.cols()).array() += penalty;
  total(x.cols(), x.cols()) += 1e-12;  // in case one fold has every row
  const auto solve = [&](const Matrix& sums) -> Matrix {
    return sums.leftCols(size).llt().solve(sums.rightCols(y.cols()));
  };

  RidgeFit fit{solve(total), Matrix(y.rows(), y.cols())};
  for (std::size_t fold = 0; fold < members.size(); ++fold)
    fit.held_out(members[fold], Eigen::all) =
        Matrix(columns[fold].topLeftCorner(size, std::ssize(members[fold])).transpose() *
               solve(total - products[fold]));
  return fit;
}

}  // namespace widrow
