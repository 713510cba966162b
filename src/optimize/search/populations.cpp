// Simulated annealing, the particle swarm and the genetic algorithm.
#include <algorithm>
#include <cmath>
#include <utility>

#include "optimize/search/search.h"

namespace widrow {
namespace {

/// A search that carries its points, and their costs, from one epoch to the next.
class Population : public Search {
 public:
  Population(Objective& objective, Vector start, const TrainOptions& options)
      : Search(objective, std::move(start), options),
        points_(Matrix::Zero(count_, weights_.size())),
        costs_(Vector::Zero(count_)) {
    keep(points_, costs_);
  }

 protected:
  void begin(Random& random) override {
    points_ = scatter(random);
    costs_ = judge(points_);
  }

  Matrix points_;
  Vector costs_;
};

/// Kirkpatrick et al. 1983, with the moves of Corana et al. 1987. In an epoch each chain tries a
/// change to each weight in turn, and takes it with probability min(1, exp(-rise / temperature)).
/// Every weight of every chain has a step size, tuned so that about four tries in ten are taken.
/// One try in five is instead a leap as long as the spread, which may cross into another valley.
class Annealing final : public Population {
 public:
  Annealing(Objective& objective, Vector start, const TrainOptions& options)
      : Population(objective, std::move(start), options),
        steps_(Matrix::Constant(count_, weights_.size(), options.spread)) {
    keep(steps_, temperature_);
  }

  void annotate(Epoch& epoch) const override { epoch.step_size = steps_.mean(); }

 private:
  void begin(Random& random) override {
    Population::begin(random);
    if (options_.temperature) temperature_ = *options_.temperature / loss_scale_;
  }

  void advance(Random& random) override {
    double changes = 0;
    for (Index j = 0; j < points_.cols(); ++j) {
      const Vector before = points_.col(j);
      const bool leaps = random.below(5) == 0;
      for (Index i = 0; i < count_; ++i)
        points_(i, j) += (leaps ? options_.spread : steps_(i, j)) * random.normal();
      const Vector costs = judge(points_);
      for (Index i = 0; i < count_; ++i) {
        const double rise = costs[i] - costs_[i];
        const double allowed = -temperature_ * std::log(1 - random.uniform());
        const bool taken = costs[i] <= costs_[i] || rise < allowed;
        if (std::isfinite(rise)) changes += std::abs(rise);
        if (taken)
          costs_[i] = costs[i];
        else
          points_(i, j) = before[i];
        if (leaps) continue;
        // Without the cap, a weight that has ceased to matter would wander without bound.
        steps_(i, j) = std::min(steps_(i, j) * (taken ? 1.3 : 0.84), 2 * options_.spread);
      }
    }
    temperature_ *= options_.cooling;
    // In equilibrium the loss lies weights * temperature / 2 above a minimum. So the first epoch to
    // see any change is taken cold, and sets that excess by the size of a typical change.
    if (std::isnan(temperature_) && changes > 0)
      temperature_ = changes / points_.size() / points_.cols();
  }

  Matrix steps_;
  double temperature_ = missing;
};

/// Kennedy and Eberhart 1995, with the constants of Clerc and Kennedy 2002. With p a particle's
/// best point, n the best of its own and its two neighbours' in a ring, and a, b uniform on [0, 1):
///     v = inertia v + attraction (a (p - x) + b (n - x)),   x += v.
class Swarm final : public Population {
 public:
  Swarm(Objective& objective, Vector start, const TrainOptions& options)
      : Population(objective, std::move(start), options), places_(points_), velocities_(points_) {
    keep(places_, velocities_);
  }

  void annotate(Epoch& epoch) const override {
    epoch.step_size = epoch.number == 0 ? options_.spread : spread_of(places_);
  }

 private:
  void begin(Random& random) override {
    Population::begin(random);
    places_ = points_;
    velocities_ = options_.spread / 2 * normal_matrix(count_, points_.cols(), random);
  }

  void advance(Random& random) override {
    const double fastest = 2 * options_.spread;
    for (Index i = 0; i < count_; ++i) {
      const Index leader = std::ranges::min({i, (i + 1) % count_, (i + count_ - 1) % count_}, {},
                                            [&](Index k) { return costs_[k]; });
      for (Index j = 0; j < points_.cols(); ++j) {
        const double own = random.uniform() * (points_(i, j) - places_(i, j));
        const double social = random.uniform() * (points_(leader, j) - places_(i, j));
        velocities_(i, j) =
            std::clamp(options_.inertia * velocities_(i, j) + options_.attraction * (own + social),
                       -fastest, fastest);
      }
    }
    places_ += velocities_;
    const Vector costs = judge(places_);
    for (Index i = 0; i < count_; ++i) {
      if (costs[i] > costs_[i]) continue;
      costs_[i] = costs[i];
      points_.row(i) = places_.row(i);
    }
  }

  Matrix places_;
  Matrix velocities_;
};

/// A real-coded genetic algorithm. Parents win tournaments of two. A child lies on the line through
/// its parents, or takes each gene from either; mutations come in all sizes up to twice the spread,
/// as in Muehlenbein and Schlierkamp-Voosen 1993. The best twentieth pass on unchanged.
class Genetic final : public Population {
 public:
  using Population::Population;

  void annotate(Epoch& epoch) const override {
    epoch.step_size = epoch.number == 0 ? options_.spread : spread_of(points_);
  }

 private:
  void advance(Random& random) override {
    const Rows order = ranking(costs_);
    const Index elite = divide_up(count_, 20);
    const auto parent = [&] {
      const Index one = random.below(count_);
      return points_.row(order[std::min(one, random.below(count_))]);
    };
    Matrix children(count_ - elite, points_.cols());
    for (Index i = 0; i < children.rows(); ++i) {
      children.row(i) = parent();
      if (random.uniform() < options_.crossover_rate) cross(children.row(i), parent(), random);
      mutate(children.row(i), random);
    }
    const Rows kept(order.begin(), order.begin() + elite);
    points_.topRows(elite) = Matrix(points_(kept, Eigen::all));
    costs_.head(elite) = Vector(costs_(kept));
    points_.bottomRows(children.rows()) = children;
    costs_.tail(children.rows()) = judge(children);
  }

  static void cross(Matrix::RowXpr child, Matrix::RowXpr other, Random& random) {
    if (random.uniform() < 0.5) {
      child += random.uniform(-0.75, 1.75) * (other - child);
      return;
    }
    for (Index j = 0; j < child.size(); ++j)
      if (random.below(2) == 0) child[j] = other[j];
  }

  void mutate(Matrix::RowXpr child, Random& random) const {
    const double rate = options_.mutation_rate.value_or(std::min(0.5, 2.0 / child.size()));
    const double size = 2 * options_.spread * std::exp2(-10 * std::pow(random.uniform(), 2));
    for (double& gene : child)
      if (random.uniform() < rate) gene += size * random.normal();
  }
};

}  // namespace

std::unique_ptr<Stepper> make_gradient_free(Objective& objective, Vector start,
                                            const TrainOptions& options) {
  if (options.trainer == Trainer::annealing)
    return std::make_unique<Annealing>(objective, std::move(start), options);
  if (options.trainer == Trainer::swarm)
    return std::make_unique<Swarm>(objective, std::move(start), options);
  if (options.trainer == Trainer::genetic)
    return std::make_unique<Genetic>(objective, std::move(start), options);
  check_memory(32.0 * start.size() * start.size(), options.trainer, start.size());
  return make_cmaes(objective, std::move(start), options);
}

}  // namespace widrow
