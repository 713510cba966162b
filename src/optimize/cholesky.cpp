#include "optimize/cholesky.h"

#include <algorithm>

#include "widrow/core/threads.h"

namespace widrow {
namespace {

constexpr Index tile = Triangle::width;
using Panel = Eigen::Map<Eigen::Matrix<double, Eigen::Dynamic, tile, Eigen::RowMajor>>;

}  // namespace

void Triangle::resize(Index size) {
  if (size == size_) return;
  size_ = size;
  std::fill_n(values_.reserve(panel_start(panels())), panel_start(panels()), 0.0);
}

double Triangle::trace() const {
  double sum = 0;
  for (Index i = 0; i < size_; ++i) sum += (*this)(i, i);
  return sum;
}

void Triangle::assign_gram(kernels::Block<const double> rows, Index size, Index length) {
  resize(size);
  parallel_for(panels(), 1.0 * size * size * length, [&](Index task) {
    const Index number = panels() - 1 - task;
    const Index height = std::min(size, (number + 1) * width);
    std::fill_n(panel(number), height * width, 0.0);
    constexpr Index chunk = 256;
    for (Index start = 0; start < length; start += chunk) {
      const kernels::Block<const double> part{rows.data + start, rows.stride};
      kernels::add_dot_products(part, height, part.from(number * width), height - number * width,
                                std::min(chunk, length - start), {panel(number), width});
    }
  });
}

bool Cholesky::factorize(const Triangle& matrix, const Vector& diagonal) {
  factor_.resize(matrix.size());
  const Index panels = factor_.panels();
  // Copies a tile just before it is needed. Past the matrix's edge the diagonal is 1.
  const auto eliminate = [&](Index step, Index number) {
    const Index first = step * tile;
    std::copy_n(matrix.panel(number) + first * tile, tile * tile,
                factor_.panel(number) + first * tile);
    for (Index i = first; step == number && i < first + tile; ++i)
      factor_(i, i) += i < matrix.size() ? diagonal[i] : 1;
    return kernels::eliminate(factor_.panel(step), factor_.panel(number), first);
  };
  // Each step finishes a row of tiles. Its first task goes on to the next diagonal tile, so that
  // the other threads never wait for one.
  bool definite = panels == 0 || eliminate(0, 0);
  for (Index step = 0; definite && step + 1 < panels; ++step) {
    const Index count = panels - step - 1;
    parallel_for(count, 1.0 * count * (step + 1) * tile * tile * tile, [&](Index task) {
      eliminate(step, step + 1 + task);
      if (task == 0) definite = eliminate(step + 1, step + 1);
    });
  }
  return definite;
}

Vector Cholesky::solve(const Vector& b) const {
  Vector x = Vector::Zero(factor_.panels() * tile);
  x.head(b.size()) = b;
  for (Index first = 0; first < x.size(); first += tile) {  // U'y = b
    const Panel u(factor_.panel(first / tile), first + tile, tile);
    kernels::multiply<double>({x.data(), 0, 1}, {u.data(), tile}, {&x[first], tile}, 1, first, tile,
                              kernels::Update::subtract);
    for (Index i = first; i < first + tile; ++i) {
      x[i] /= u(i, i - first);
      for (Index j = i + 1; j < first + tile; ++j) x[j] -= u(i, j - first) * x[i];
    }
  }
  for (Index first = x.size() - tile; first >= 0; first -= tile) {  // Ux = y
    const Panel u(factor_.panel(first / tile), first + tile, tile);
    for (Index i = first + tile - 1; i >= first; --i) {
      x[i] /= u(i, i - first);
      for (Index j = first; j < i; ++j) x[j] -= u(j, i - first) * x[i];
    }
    const Eigen::Matrix<double, tile, 1> negated = -x.segment<tile>(first);
    kernels::add_dot_products<double>({negated.data(), tile}, 1, {u.data(), tile}, first, tile,
                                      {x.data(), 0});
  }
  return x.head(b.size());
}

template <class Fill>
Vector Cholesky::solved_norms(Index count, const Fill& fill) const {
  const Index height = factor_.panels() * tile;
  Vector norms(round_up(count, tile));
  parallel_for(norms.size() / tile, 0.5 * count * height * height, [&](Index task) {
    kernels::Buffer<double> memory;
    Panel x(memory.reserve(height * tile), height, tile);
    x.setZero();
    const Index zero_tiles = fill(task * tile, x);
    const Index skipped = zero_tiles * tile * tile;
    for (Index step = zero_tiles; step < factor_.panels(); ++step)
      kernels::eliminate(factor_.panel(step) + skipped, x.data() + skipped,
                         (step - zero_tiles) * tile);
    Eigen::Matrix<double, 1, tile> squares = Eigen::Matrix<double, 1, tile>::Zero();
    for (Index i = zero_tiles * tile; i < height; ++i) squares += x.row(i).cwiseAbs2();
    norms.segment<tile>(task * tile) = squares;
  });
  return norms.head(count);
}

Vector Cholesky::inverse_diagonal() const {
  return solved_norms(factor_.size(), [](Index first, Panel& x) {
    x.middleRows<tile>(first).setIdentity();
    return first / tile;
  });
}

Vector Cholesky::inverse_forms(MatrixView columns) const {
  return solved_norms(columns.cols(), [&](Index first, Panel& x) {
    const Index count = std::min(tile, columns.cols() - first);
    x.topLeftCorner(columns.rows(), count) = columns.middleCols(first, count);
    return Index{0};
  });
}

}  // namespace widrow
