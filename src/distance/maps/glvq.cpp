// With m = (d+ - d-) / (d+ + d-): dm/dd+ = 2 d- / (d+ + d-)^2 and dm/dd- = -2 d+ / (d+ + d-)^2.
// With d = sum s^2 (x - w)^2: dd/dw = -2 s^2 (x - w) and dd/ds = 2 s (x - w)^2.
#include <algorithm>
#include <cmath>
#include <utility>

#include "distance/maps/online.h"
#include "widrow/core/threads.h"
#include "widrow/distance/lvq.h"
#include "widrow/distance/pairwise.h"

namespace widrow {
namespace {

/// Sums over some rows. The gradients lack their factors of s.
struct GlvqSums {
  double value = 0;
  Matrix by_prototypes;
  Eigen::RowVectorXd by_roots;
};

/// The first least of squared[first, end), unless `best` is less.
void find_least(const double* squared, Index first, Index end, std::pair<double, Index>& best) {
  if (first == end) return;
  const double least = Eigen::Map<const Vector>(squared + first, end - first).minCoeff();
  if (least < best.first)
    best = {least, std::find(squared + first, squared + end, least) - squared};
}

}  // namespace

GlvqObjective::GlvqObjective(Codebook start, const ClassRows& rows, const LvqOptions& options)
    : start_(std::move(start)),
      rows_(rows),
      options_(options),
      total_weight_(rows.weights.size() > 0 ? rows.weights.sum() : rows.inputs.rows()) {
  start_.check();
}

Index GlvqObjective::size() const {
  return start_.prototypes.size() + (options_.relevances ? start_.relevances.size() : 0);
}

Vector GlvqObjective::start() const {
  Vector weights(size());
  weights.head(start_.prototypes.size()) = start_.prototypes.reshaped<Eigen::RowMajor>();
  if (options_.relevances) weights.tail(start_.relevances.size()) = start_.relevances.cwiseSqrt();
  return weights;
}

Vector GlvqObjective::roots_of(const Vector& weights) const {
  return options_.relevances ? Vector(weights.tail(start_.relevances.size()))
                             : Vector(start_.relevances.cwiseSqrt());
}

Codebook GlvqObjective::codebook(const Vector& weights) const {
  Codebook made = start_;
  std::copy_n(weights.data(), made.prototypes.size(), made.prototypes.data());
  const Vector relevances = roots_of(weights).cwiseAbs2();
  if (relevances.mean() > 0) made.relevances = relevances / relevances.mean();
  return made;
}

TrainOptions GlvqObjective::training() const {
  return {.trainer = Trainer::lbfgs,
          .max_epochs = options_.epochs_for(start_.prototypes.rows(), rows_.inputs.rows()),
          .tolerance = 1e-5};
}

double GlvqObjective::value(const Vector& weights) {
  Vector unused;
  return value_and_gradient(weights, unused);
}

double GlvqObjective::value_and_gradient(const Vector& weights, Vector& gradient) {
  const Index units = start_.prototypes.rows();
  const Index width = start_.prototypes.cols();
  const Eigen::Map<const Matrix> prototypes(weights.data(), units, width);
  const Vector roots = roots_of(weights);
  const PackedRows<double> packed(Matrix(prototypes * roots.asDiagonal()));
  const Rows& classes = start_.classes;

  const auto add_row = [&](Index row, const double* squared, GlvqSums& sums) {
    const auto own = std::ranges::equal_range(classes, rows_.classes[row]);
    std::pair<double, Index> right{infinity, -1};
    std::pair<double, Index> wrong{infinity, -1};
    find_least(squared, own.begin() - classes.begin(), own.end() - classes.begin(), right);
    find_least(squared, 0, own.begin() - classes.begin(), wrong);
    find_least(squared, own.end() - classes.begin(), units, wrong);
    if (right.second < 0 || wrong.second < 0) return;
    const double both = right.first + wrong.first + 1e-100;
    const double cost = 1 / (1 + std::exp(options_.steepness * (wrong.first - right.first) / both));
    const double weight = maps::weight_of(rows_.weights, row);
    sums.value += weight * cost;
    const double slope = 2 * weight * options_.steepness * cost * (1 - cost) / (both * both);
    for (const auto& [unit, by_distance] :
         {std::pair{right.second, slope * wrong.first}, {wrong.second, -slope * right.first}}) {
      const auto offset = rows_.inputs.row(row) - prototypes.row(unit);
      sums.by_prototypes.row(unit) -= 2 * by_distance * offset;
      sums.by_roots += 2 * by_distance * offset.cwiseAbs2();
    }
  };
  constexpr Index block = 32;
  const Index rows = rows_.inputs.rows();
  std::vector<GlvqSums> shares(std::clamp<Index>(rows / std::max<Index>(512, units), 1, 16));
  const Index count = std::ssize(shares);
  parallel_for(count, 1.0 * rows * prototypes.size(), [&](Index share) {
    shares[share] = {0, Matrix::Zero(units, width), Eigen::RowVectorXd::Zero(width)};
    Matrix squared(block, units);
    Matrix scaled;
    for (Index first = share * rows / count, end = (share + 1) * rows / count; first < end;
         first += block) {
      scaled = rows_.inputs.middleRows(first, std::min(block, end - first)) * roots.asDiagonal();
      packed.pair(scaled, 0, units, {}, squared.data(), units);
      for (Index i = 0; i < scaled.rows(); ++i) add_row(first + i, &squared(i, 0), shares[share]);
    }
  });
  GlvqSums& all = shares.front();
  for (Index share = 1; share < count; ++share) {
    all.value += shares[share].value;
    all.by_prototypes += shares[share].by_prototypes;
    all.by_roots += shares[share].by_roots;
  }
  gradient.resize(size());
  Eigen::Map<Matrix>(gradient.data(), units, width) =
      all.by_prototypes * Vector(roots.cwiseAbs2()).asDiagonal();
  if (options_.relevances) gradient.tail(width) = roots.cwiseProduct(all.by_roots.transpose());
  return all.value;
}

}  // namespace widrow
