// Rasmussen and Williams 2006, section 5.4. With K = kernel + noise / weights, c targets y and a
// variance v,
//
//     E = (sum_y y'K^-1 y / v + c ln det K + count ln(2 pi v)) / 2,
//     dE = tr(W dK) / 2,   where W = c K^-1 - sum_y K^-1 y y' K^-1 / v.
//
// The gradient is taken by each mapped row first, so that any number of slopes costs the same.
#include "distance/kernel/likelihood.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "kernels/pulls.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

// The weights are the noise's, the common scale's, each input's and each piece's. A factor's
// logarithm is its weight times a `reach`, which evens out the curvatures, and it has a normal
// prior.
struct Factor {
  double reach;
  double deviation;

  double of(double weight) const { return std::exp(std::clamp(reach * weight, -40.0, 40.0)); }
  double precision() const { return std::pow(reach / deviation, 2); }
};
constexpr Factor noise_factor{1, 6};
constexpr Factor common_factor{0.5, 3};
constexpr Factor input_factor{1, 2};
constexpr Factor piece_factor{1, 0.8};
constexpr Index first_input_weight = 2;

/// Below this the factorisation is mostly rounding.
constexpr double least_noise = 1e-9;

double deviation_of(const Vector& values) {
  return std::sqrt((values.array() - values.mean()).square().mean());
}

/// One input's knots, and slopes that rise with the density of its values.
InputMap rank_map(Vector values, Index pieces) {
  std::sort(values.begin(), values.end());
  Vector edges(pieces + 1);
  for (Index k = 0; k <= pieces; ++k) edges[k] = values[k * (values.size() - 1) / pieces];
  const auto rank = [&](double value) {
    const auto [low, high] = std::equal_range(values.begin(), values.end(), value);
    return ((low - values.begin()) + (high - values.begin())) / (2.0 * values.size());
  };
  InputMap map{Matrix::Ones(1, pieces), edges.segment(1, pieces - 1).transpose()};
  const double range = edges[pieces] - edges[0];
  for (Index k = 0; k < pieces; ++k)
    if (const double width = edges[k + 1] - edges[k]; width > 1e-9 * range)
      map.slopes(0, k) = std::pow((rank(edges[k + 1]) - rank(edges[k])) * range / width, 0.7);
  if (const double mapped = deviation_of(map.apply(values)); mapped > 0)
    map.slopes *= deviation_of(values) / mapped;
  return map;
}

}  // namespace

InputMap starting_map(Kernel kernel, const Matrix& inputs, Index pieces) {
  constexpr Index enough_rows = 20000;
  const Matrix sample = inputs(some_rows(inputs.rows(), enough_rows), Eigen::all);
  InputMap map{Matrix::Ones(inputs.cols(), pieces), Matrix(inputs.cols(), pieces - 1)};
  Vector deviations(inputs.cols());
  for (Index j = 0; j < inputs.cols(); ++j) {
    deviations[j] = deviation_of(sample.col(j));
    if (pieces == 1) continue;
    const InputMap own = rank_map(sample.col(j), pieces);
    map.slopes.row(j) = own.slopes;
    map.knots.row(j) = own.knots;
  }
  const double span = kernel == Kernel::laplacian ? deviations.sum() : deviations.norm();
  return map.times(1 / std::max(span, 0.1));
}

MarginalLikelihood::MarginalLikelihood(const Observations& seen, const std::vector<Rows>& blocks,
                                       GpPrior start, Freedom freedom, double worth)
    : start_(std::move(start)), freedom_(freedom), worth_(worth) {
  const Vector mean = seen.mean();
  blocks_.reserve(blocks.size());
  for (const Rows& rows : blocks) {
    Observations& own = blocks_.emplace_back(Block{seen.subset(rows)}).seen;
    own.targets.rowwise() -= mean.transpose();
    repeats_ += own.repeats.sum() * mean.size();
    scatter_ += own.scatter.sum();
    count_ += own.targets.size();
  }
  count_ += repeats_;
}

Index MarginalLikelihood::size() const {
  const InputMap& map = start_.map;
  return first_input_weight + map.inputs() + (map.pieces() > 1 ? map.slopes.size() : 0);
}

double MarginalLikelihood::block_work(Index rows, Index inputs, Index targets) {
  return (1.4 * rows + 14.0 * inputs + 12.0 * targets + 200) * rows * rows + 1e5;
}

GpPrior MarginalLikelihood::covariance(const Vector& weights) const {
  GpPrior at = start_;
  if (freedom_.noise) at.noise = least_noise + at.noise * noise_factor.of(weights[0]);
  Matrix& slopes = at.map.slopes;
  slopes *= common_factor.of(weights[1]);
  for (Index j = 0, next = first_input_weight + slopes.rows(); j < slopes.rows(); ++j) {
    slopes.row(j) *= input_factor.of(weights[first_input_weight + j]);
    for (Index k = 0; slopes.cols() > 1 && k < slopes.cols(); ++k)
      slopes(j, k) *= piece_factor.of(weights[next++]);
  }
  return at;
}

void MarginalLikelihood::differentiate(Block& block, const GpPrior& at) const {
  constexpr Index width = Triangle::width;
  const Index rows = block.seen.rows();
  const Index targets = block.solved.rows();
  const Index padded = round_up(rows, width);
  const Norm norm = pairing_of(at.kernel).norm;
  Matrix solved = Matrix::Zero(targets, padded);
  solved.leftCols(rows) = block.solved / std::sqrt(variance_ * targets);
  Matrix across = Matrix::Zero(at.map.inputs(), padded);
  across.leftCols(rows) = block.mapped.transpose();

  const Triangle w = block.factor.inverse();  // becomes W / c, and then that times dK / d distance
  const Triangle slopes = pair_with_itself(block.mapped, {norm});
  Vector diagonal(rows);
  parallel_for(w.panels(), (targets + 20.0) * rows * rows, [&](Index number) {
    const Index first = number * width;
    const Index height = first + width;
    kernels::multiply<double>({solved.data(), 1, padded}, {solved.data() + first, padded},
                              {w.panel(number), width}, height, targets, width,
                              kernels::Update::subtract);
    for (Index j = first; j < height; ++j) {
      if (j < rows) diagonal[j] = w(j, j);
      for (Index i = j; i < height; ++i) w.panel(number)[i * width + j - first] = 0;
    }
    to_kernel_slopes(at.kernel, std::span(slopes.panel(number), height * width));
    Eigen::Map<Eigen::ArrayXd>(w.panel(number), height * width) *=
        Eigen::Map<Eigen::ArrayXd>(slopes.panel(number), height * width);
  });
  block.by_noise = 0.5 * targets * diagonal.cwiseQuotient(block.seen.weights).sum();

  constexpr Index inputs_in_a_task = 4;
  Matrix pulls = Matrix::Zero(across.rows(), padded);
  block.by_slope.resize(across.rows(), at.map.pieces());
  const Index tasks = divide_up(across.rows(), inputs_in_a_task);
  parallel_for(tasks, 2.0 * rows * across.size(), [&](Index task) {
    const Index first = task * inputs_in_a_task;
    const Index last = std::min(first + inputs_in_a_task, across.rows());
    for (Index number = 0; number < w.panels(); ++number)
      for (Index j = first; j < last; ++j)
        kernels::add_pulls(norm, w.panel(number), number * width, &across(j, 0), &pulls(j, 0));
    for (Index j = first; j < last; ++j) {
      const Eigen::ArrayXd x = block.seen.inputs.col(j);
      for (Index k = 0; k < at.map.pieces(); ++k) {
        const auto [start, low, high] = at.map.piece(j, k);
        block.by_slope(j, k) =
            targets *
            ((x - start).max(low).min(high) * pulls.row(j).head(rows).transpose().array()).sum();
      }
    }
  });
}

double MarginalLikelihood::evaluate(const Vector& weights, Vector* gradient) {
  const GpPrior at = covariance(weights);
  const Index blocks = std::ssize(blocks_);
  parallel_for(blocks, [&](Index number) {
    Block& block = blocks_[number];
    block.mapped = at.map.apply(block.seen.inputs);
    factorize_kernel(block.factor, at.kernel, block.mapped,
                     at.noise * block.seen.weights.cwiseInverse());
    block.solved = block.factor.solve_rows(block.seen.targets.transpose());
    block.misfit = block.solved.cwiseProduct(block.seen.targets.transpose()).sum();
  });
  double misfit = scatter_ / at.noise;
  double volume = repeats_ * std::log(at.noise);
  for (const Block& block : blocks_) {
    misfit += block.misfit;
    volume += block.solved.rows() * block.factor.log_determinant();
  }
  variance_ = std::max(misfit / count_, 0.0) + 1e-30;  // the targets may be constant

  const Index inputs = at.map.inputs();
  Vector precisions = Vector::Constant(size(), piece_factor.precision());
  precisions.head(first_input_weight) << noise_factor.precision(), common_factor.precision();
  precisions.segment(first_input_weight, inputs).setConstant(input_factor.precision());
  const double total =
      0.5 * worth_ * (volume + count_ * (1 + std::log(2 * std::numbers::pi * variance_))) +
      0.5 * precisions.dot(weights.cwiseAbs2());
  if (!gradient) return total;

  parallel_for(blocks, [&](Index number) { differentiate(blocks_[number], at); });
  Matrix by_factor = Matrix::Zero(inputs, at.map.pieces());
  double by_noise = 0.5 * (repeats_ - scatter_ / at.noise / variance_) / at.noise;
  for (const Block& block : blocks_) {
    by_factor += block.by_slope.cwiseProduct(at.map.slopes);
    by_noise += block.by_noise;
  }
  Vector slope = Vector::Zero(size());
  if (freedom_.noise) slope[0] = noise_factor.reach * (at.noise - least_noise) * by_noise;
  if (freedom_.common_scale) slope[1] = common_factor.reach * by_factor.sum();
  if (freedom_.each_scale)
    slope.segment(first_input_weight, inputs) = input_factor.reach * by_factor.rowwise().sum();
  if (at.map.pieces() > 1)
    slope.tail(by_factor.size()) = piece_factor.reach * by_factor.reshaped<Eigen::RowMajor>();
  *gradient = worth_ * slope + precisions.cwiseProduct(weights);
  return total;
}

}  // namespace widrow
