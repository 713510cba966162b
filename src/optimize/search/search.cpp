#include "optimize/search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/core/error.h"

namespace widrow {

Index population_size(const TrainOptions& options, Index size) {
  if (options.population) return *options.population;
  switch (options.trainer) {
    case Trainer::annealing: return 4;
    case Trainer::swarm: return 40;
    case Trainer::genetic: return 60;
    default: return 4 + static_cast<Index>(3 * std::log(size));
  }
}

Search::Search(Objective& objective, Vector start, const TrainOptions& options)
    : Stepper(std::move(start)),
      options_(options),
      count_(population_size(options, weights_.size())),
      loss_scale_(objective.loss_scale()),
      objective_(objective) {
  if (count_ < 4 && options.trainer != Trainer::annealing)
    throw InvalidArgument(fmt::format("population is {}, but trainer {} needs at least 4", count_,
                                      name_of(options.trainer)));
  check_memory(40.0 * count_ * weights_.size(), options.trainer, weights_.size(), 1);
  value_ = objective.value(weights_);
  least_ = value_ + options.weight_decay * weights_.squaredNorm() / 2;
  keep(least_);
}

bool Search::step(int epoch) {
  Random random(Random(options_.seed).branch(epoch));
  if (epoch == 1) begin(random);
  advance(random);
  return true;
}

Vector Search::judge(const Matrix& points) {
  const Vector values = objective_.values(points);
  if (values.size() != points.rows())
    throw InvalidArgument(
        fmt::format("the objective gave {} values for {} points", values.size(), points.rows()));
  Vector costs = values + options_.weight_decay / 2 * points.rowwise().squaredNorm();
  for (Index i = 0; i < costs.size(); ++i) {
    if (!std::isfinite(costs[i])) costs[i] = infinity;
    if (costs[i] < least_) {
      least_ = costs[i];
      value_ = values[i];
      weights_ = points.row(i);
    }
  }
  return costs;
}

Matrix Search::scatter(Random& random) const {
  Matrix points = options_.spread * normal_matrix(count_, weights_.size(), random);
  points.row(0).setZero();
  points.rowwise() += weights_.transpose();
  return points;
}

Matrix normal_matrix(Index rows, Index columns, Random& random) {
  Matrix values(rows, columns);
  std::generate_n(values.data(), values.size(), [&] { return random.normal(); });
  return values;
}

Rows ranking(const Vector& costs) {
  Rows order = all_rows(costs.size());
  std::ranges::stable_sort(order, {}, [&](Index i) { return costs[i]; });
  return order;
}

double spread_of(const Matrix& points) {
  const Eigen::RowVectorXd mean = points.colwise().mean();
  return std::sqrt((points.rowwise() - mean).squaredNorm() / points.size());
}

}  // namespace widrow
