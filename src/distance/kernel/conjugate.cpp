// Preconditioned conjugate gradients for a Gaussian process on many rows.
//
// The preconditioner is the partially independent approximation (Quinonero-Candela and Rasmussen
// 2005): P = V'V + D, where V'V is what some landmark rows explain, and D holds the rest within
// each cell of neighbours. The first takes the long waves and the second the short ones.
#include "distance/kernel/conjugate.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>
#include <vector>

#include "distance/kernel/covariance.h"
#include "optimize/dense/product.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// Sums are split into this many shares, whatever the number of threads.
constexpr Index solver_shares = 16;

/// The total of add(share, sum) over the shares, each of which starts from zero.
Matrix total_of_shares(Index rows, Index columns, const std::function<void(Index, Matrix&)>& add) {
  std::vector<Matrix> sums(solver_shares);
  parallel_for(solver_shares, [&](Index share) { add(share, sums[share].setZero(rows, columns)); });
  for (Index share = 1; share < solver_shares; ++share) sums[0] += sums[share];
  return std::move(sums[0]);
}

/// By Woodbury's identity, P^-1 = D^-1 - E' (I + E V')^-1 E, where E = V D^-1.
class Preconditioner {
 public:
  Preconditioner(Kernel kernel, const Matrix& mapped, const Vector& noises)
      : rows_(mapped.rows()), cells_(divide_up(rows_, preconditioner_cell)) {
    constexpr double jitter = 1e-8;
    const Index count = std::min<Index>(rows_ / 4 + 1, 480);
    Matrix landmarks(count, mapped.cols());
    for (Index i = 0; i < count; ++i)
      landmarks.row(i) = mapped.row((2 * i + 1) * rows_ / (2 * count));
    Cholesky among;
    factorize_kernel(among, kernel, landmarks, Vector::Constant(count, jitter));

    const Matrix inner = total_of_shares(count, count, [&](Index share, Matrix& sum) {
      for (Index number = share; number < std::ssize(cells_); number += solver_shares) {
        const auto own = mapped.middleRows(first(number), size(number));
        const Matrix v = among.forward_solve(pairwise(landmarks, own, pairing_of(kernel)));
        const Matrix turned = v.transpose();
        Triangle rest;
        rest.assign(pairwise(own, own, pairing_of(kernel)) - times(turned, v));
        Cholesky factor;
        Vector diagonal = noises.segment(first(number), size(number));
        while (!factor.factorize(rest, diagonal)) diagonal.array() += diagonal.maxCoeff() + jitter;
        Cell& cell = cells_[number];
        cell.inverse = factor.inverse().dense();
        cell.e = times(v, cell.inverse);
        sum += times(cell.e, turned);
      }
    });
    Triangle upper;
    upper.assign(inner);
    for (double one = 1; !inner_.factorize(upper, Vector::Constant(count, one)) && one < 1e30;)
      one *= 10;
  }

  /// Of each row.
  Matrix apply(const Matrix& rows) const {
    const Index landmarks = inner_.factor().size();
    const Matrix shared =
        inner_.solve_rows(total_of_shares(rows.rows(), landmarks, [&](Index share, Matrix& sum) {
          for (Index number = share; number < std::ssize(cells_); number += solver_shares)
            sum += times_transposed(rows.middleCols(first(number), size(number)), cells_[number].e);
        }));
    Matrix result(rows.rows(), rows_);
    parallel_for(std::ssize(cells_), [&](Index number) {
      result.middleCols(first(number), size(number)) =
          times_transposed(rows.middleCols(first(number), size(number)), cells_[number].inverse) -
          times(shared, cells_[number].e);
    });
    return result;
  }

  /// About each row's variance given all the others, as a share of the prior's.
  Eigen::RowVectorXd variances() const {
    Eigen::RowVectorXd found(rows_);
    for (Index number = 0; number < std::ssize(cells_); ++number)
      found.segment(first(number), size(number)) = cells_[number].inverse.diagonal().cwiseInverse();
    return found;
  }

 private:
  struct Cell {
    Matrix inverse;
    Matrix e;
  };
  Index first(Index cell) const { return cell * rows_ / std::ssize(cells_); }
  Index size(Index cell) const { return first(cell + 1) - first(cell); }

  Index rows_;
  std::vector<Cell> cells_;
  Cholesky inner_;
};

/// The kernel's matrix times each row of `vectors`. Each tile above the diagonal is formed once in
/// T and used both ways; the totals are double.
template <class T>
Matrix kernel_times(const PackedRows<T>& packed, const Matrix& mapped, const Pairing& pairing,
                    const Matrix& vectors) {
  constexpr Index height = 48;
  constexpr Index width = 4 * height;
  using Numbers = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const Index rows = mapped.rows();
  const Index count = vectors.rows();
  const Index padded = round_up(rows, width);
  Numbers x = Numbers::Zero(count, padded);
  x.leftCols(rows) = vectors.cast<T>();
  const Matrix sums = total_of_shares(count, padded, [&](Index share, Matrix& sum) {
    Numbers tile(height, width);
    Numbers down(count, width);
    Matrix along(height, count);
    for (Index top = share * width; top < rows; top += solver_shares * width) {
      for (Index left = top; left < rows; left += width) {
        const Index columns = std::min(width, rows - left);
        if (columns < width) tile.setZero();
        down.setZero();
        for (Index i = top; i < std::min(top + width, rows); i += height) {
          const Index lines = std::min(height, rows - i);
          packed.pair(mapped.middleRows(i, lines), left, columns, pairing, tile.data(), width);
          kernels::multiply<T>({&x(0, i), padded, 1}, {tile.data(), width}, {down.data(), width},
                               count, lines, width, kernels::Update::add);
          if (left == top) continue;
          kernels::add_dot_products<T>({tile.data(), width}, lines, {&x(0, left), padded}, count,
                                       width, {along.setZero().data(), count});
          sum.middleCols(i, height) += along.transpose();
        }
        sum.middleCols(left, width) += down.template cast<double>();
      }
    }
  });
  return sums.leftCols(rows);
}

template <class T>
std::optional<Matrix> iterate_in(const Preconditioner& preconditioner, const Pairing& pairing,
                                 const Matrix& mapped, const Vector& noises, Matrix residuals,
                                 int most_steps, const std::function<bool()>& stop) {
  // Residuals this share of the leave-one-out errors add its square to the mean squared error.
  constexpr double wanted = 0.05;
  constexpr double tolerable = 0.3;
  const PackedRows<T> packed(mapped);
  const Eigen::RowVectorXd variances = preconditioner.variances();
  const auto dots = [](const Matrix& a, const Matrix& b) -> Eigen::ArrayXd {
    return a.cwiseProduct(b).rowwise().sum();
  };
  const auto ratios = [](const Eigen::ArrayXd& a, const Eigen::ArrayXd& b) -> Vector {
    return (b > 0).select(a / b, 0);
  };
  Matrix solution = Matrix::Zero(residuals.rows(), residuals.cols());
  Matrix direction = preconditioner.apply(residuals);
  Eigen::ArrayXd size = dots(direction, residuals);
  const auto is_within = [&](double share) {
    return residuals.norm() <= share * (solution * variances.asDiagonal()).norm();
  };
  for (int step = 0; step < most_steps && !is_within(wanted); ++step) {
    if (stop && stop()) return std::nullopt;
    const Matrix image =
        kernel_times(packed, mapped, pairing, direction) + direction * noises.asDiagonal();
    const Vector lengths = ratios(size, dots(direction, image));
    solution += lengths.asDiagonal() * direction;
    residuals -= lengths.asDiagonal() * image;
    const Matrix eased = preconditioner.apply(residuals);
    const Eigen::ArrayXd before = std::exchange(size, dots(eased, residuals));
    direction = eased + ratios(size, before).asDiagonal() * direction;
  }
  if (!is_within(tolerable)) return std::nullopt;
  return solution;
}

}  // namespace

std::optional<Matrix> solve_by_conjugate_gradients(Kernel kernel, const Matrix& mapped,
                                                   const Vector& noises, const Matrix& targets,
                                                   int most_steps,
                                                   const std::function<bool()>& stop) {
  const Matrix centred = mapped.rowwise() - mapped.colwise().mean();
  const Preconditioner preconditioner(kernel, centred, noises);
  // Rounding the kernel to float moves its eigenvalues by about this much.
  const double blur = 1e-7 * std::sqrt(mapped.rows());
  const bool float_will_do = preconditioner.variances().cwiseInverse().mean() * blur < 0.02;
  return (float_will_do ? iterate_in<float>
                        : iterate_in<double>)(preconditioner, pairing_of(kernel), centred, noises,
                                              targets, most_steps, stop);
}

}  // namespace widrow
