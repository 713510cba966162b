#include "fit/formula/judge.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/optimize/least_squares.h"

namespace widrow::gep {
namespace {

/// A gene that the others explain but for this share would need huge weights that cancel.
constexpr double least_novelty = 1e-6;

/// A step of modified Gram-Schmidt: takes direction `chosen` out of the others and of the targets.
void project_out(std::vector<Vector>& directions, Index chosen, Matrix& targets) {
  const Vector unit = std::exchange(directions[chosen], Vector()).normalized();
  for (Vector& direction : directions)
    if (direction.size() > 0) direction -= unit.dot(direction) * unit;
  for (Index k = 0; k < targets.rows(); ++k)
    targets.row(k) -= targets.row(k).dot(unit) * unit.transpose();
}

}  // namespace

Judge::Judge(const Alphabet& alphabet, const Dataset& data, std::span<const Range> box,
             double parsimony, double enough)
    : alphabet_(alphabet),
      inputs_(data.inputs),
      box_(box),
      roots_(data.weights.col(0).cwiseSqrt().normalized()),
      targets_(data.targets.cols(), data.rows()),
      // Each class beyond the second brings about as much evidence again.
      symbol_cost_(parsimony * std::max(2.0, std::log(data.rows()) / 2) /
                   std::max<Index>(1, data.targets.cols() - 1)),
      enough_(enough) {
  for (Index k = 0; k < targets_.rows(); ++k) {
    Vector values = data.targets.col(k);
    centre(values);
    targets_.row(k) = values;
  }
  targets_.normalize();
}

void Judge::centre(Vector& values) const {
  values.array() *= roots_.array();
  const double before = values.squaredNorm();
  values -= roots_.dot(values) * roots_;
  if (!(values.squaredNorm() > 1e-20 * before)) values.setZero();  // only rounding is left
}

std::shared_ptr<const Expressed> Judge::express(Gene gene) const {
  const Formula formula = alphabet_.express(gene);
  // One more of each, for the weight that links it.
  Expressed expressed{.symbols = 1 + formula.size(),
                      .parameters = 1 + std::ssize(alphabet_.parameters(gene))};
  expressed.symbols =
      std::min(expressed.symbols, alphabet_.expressed_length(gene) + expressed.parameters);
  if (bounds(formula, box_)) {
    Vector values = formula.evaluate(inputs_);
    const double offset = expressed.parameters > 1 ? std::abs(values.mean()) : 0;
    centre(values);
    // Tuning can make cos(c x) imitate x^2, with a tiny c and a huge weight that the constant
    // cancels. So a gene that hardly varies costs extra, and classes, which obey no exact law, do
    // without it.
    const double length = values.norm();
    if (length < 0.1 * offset) expressed.symbols += 4;
    if (length > (targets_.rows() > 1 ? 0.1 : 3e-3) * offset + 1e-100)
      expressed.values = values / length;
  }
  return std::make_shared<const Expressed>(std::move(expressed));
}

Individual Judge::assess(Chromosome genes,
                         std::initializer_list<const Individual*> relatives) const {
  Individual individual{std::move(genes)};
  std::vector<Vector> directions;
  for (const Gene& gene : individual.genes) {
    std::shared_ptr<const Expressed> known;
    const Index length = alphabet_.expressed_length(gene);
    for (const Individual* relative : relatives)
      for (std::size_t k = 0; k < relative->genes.size(); ++k)
        if (std::equal(gene.begin(), gene.begin() + length, relative->genes[k].begin()))
          known = relative->expressed[k];
    individual.expressed.push_back(known ? known : express(gene));
    directions.push_back(individual.expressed.back()->values);
  }

  // Forward selection. It goes on past a gene that does not pay, since that may with the next.
  Matrix left = targets_;
  double error = individual.error = left.squaredNorm();
  individual.cost = std::log(error + enough_);
  Index symbols = 0;
  Index freedom = inputs_.rows() - 2;
  for (Rows used;;) {
    const auto cost_with = [&](const Expressed& gene, double new_error) {
      if (gene.parameters >= freedom) return infinity;
      return std::log(std::max(new_error, 0.0) + enough_) +
             symbol_cost_ * (symbols + gene.symbols) / (freedom - gene.parameters);
    };
    Index chosen = -1;
    double least = infinity;
    for (Index j = 0; j < std::ssize(directions); ++j) {
      const double novelty = directions[j].squaredNorm();
      if (novelty < least_novelty) continue;
      double gain = 0;
      for (Index k = 0; k < left.rows(); ++k)
        gain += std::pow(left.row(k).dot(directions[j]), 2) / novelty;
      if (const double cost = cost_with(*individual.expressed[j], error * (1 + 1e-12) - gain);
          cost < least) {
        least = cost;
        chosen = j;
      }
    }
    if (chosen < 0) return individual;
    project_out(directions, chosen, left);
    used.push_back(chosen);
    error = left.squaredNorm();
    const Expressed& gene = *individual.expressed[chosen];
    if (const double cost = cost_with(gene, error); cost < individual.cost) {
      individual.cost = cost;
      individual.error = error;
      individual.used = used;
    }
    symbols += gene.symbols;
    freedom -= gene.parameters;
  }
}

Vector Judge::residuals(const Individual& individual) const {
  std::vector<Vector> directions;
  for (const Index j : individual.used) directions.push_back(individual.expressed[j]->values);
  Matrix left = targets_;
  for (Index j = 0; j < std::ssize(directions); ++j) {
    if (directions[j].squaredNorm() < least_novelty) return Vector::Constant(left.size(), missing);
    project_out(directions, j, left);
  }
  return Eigen::Map<const Vector>(left.data(), left.size());
}

void Judge::tune(Individual& individual, int epochs) const {
  Individual trial = individual;
  std::vector<std::pair<Index, double*>> places;  // each parameter, with its gene
  for (const Index j : trial.used)
    for (double* parameter : alphabet_.parameters(trial.genes[j]))
      places.emplace_back(j, parameter);
  if (places.empty() || is_solved_by(individual) || !residuals(trial).allFinite()) return;
  Vector start(places.size());
  for (Index i = 0; i < start.size(); ++i) start[i] = *places[i].second;

  const auto residuals_at = [&](const Vector& at) {
    std::vector<bool> changed(trial.genes.size());
    for (Index i = 0; i < at.size(); ++i)
      if (std::exchange(*places[i].second, at[i]) != at[i]) changed[places[i].first] = true;
    for (const Index j : trial.used)
      if (changed[j]) trial.expressed[j] = express(trial.genes[j]);
    return residuals(trial);
  };
  const auto jacobian_at = [&](const Vector& at) {
    const Vector here = residuals_at(at);
    Matrix jacobian(here.size(), at.size());
    for (Index i = 0; i < at.size(); ++i) {
      const auto [gene, parameter] = places[i];
      const double step = 1e-7 * (std::abs(at[i]) + 1e-3 * std::abs(start[i]));
      *parameter += step;
      const auto kept = std::exchange(trial.expressed[gene], express(trial.genes[gene]));
      const Vector slope = (residuals(trial) - here) / step;
      jacobian.col(i) = slope.allFinite() ? slope : Vector::Zero(slope.size());
      *parameter = at[i];
      trial.expressed[gene] = kept;
    }
    return jacobian;
  };
  residuals_at(
      least_squares(residuals_at, start, jacobian_at, {.max_epochs = epochs, .tolerance = 1e-6})
          .parameters);
  if (Individual tuned = assess(trial.genes, {&trial}); tuned.cost < individual.cost)
    individual = std::move(tuned);
}

}  // namespace widrow::gep
