// Trainers that search along a line. g is the new gradient, s the last step, y what it did to the
// gradient, and d the last direction.
#include <algorithm>
#include <cmath>
#include <utility>

#include "optimize/gradient/line_search.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// -g + beta d, afresh after as many steps as there are weights. With h the last gradient, beta is
/// g'g / h'h (Fletcher and Reeves 1964), or g'y / h'h if that is positive (Polak and Ribiere 1969).
class ConjugateGradient final : public LineSearcher {
 public:
  ConjugateGradient(GradientObjective& objective, Vector start, const TrainOptions& options)
      : LineSearcher(objective, std::move(start), options, 0.1), rule_(options.cg_rule) {}

 private:
  Vector next_direction(const Vector& /*move*/, const Vector& change) override {
    if (steps_ >= weights_.size()) {
      steps_ = 0;
      return -gradient_;
    }
    const double overlap =
        gradient_.dot(rule_ == ConjugateRule::fletcher_reeves ? gradient_ : change);
    return std::max(0.0, overlap / (gradient_ - change).squaredNorm()) * direction_ - gradient_;
  }

  ConjugateRule rule_;
};

/// Powell 1977: -g + (g'y / d'y) d + (g'y_t / d_t'y_t) d_t, where step t was the last restart.
/// The third term (Beale 1972) lets it restart without falling back to steepest descent. It does so
/// once successive gradients are far from orthogonal, or the direction is not steep enough.
class PowellBeale final : public LineSearcher {
 public:
  PowellBeale(GradientObjective& objective, Vector start, const TrainOptions& options)
      : LineSearcher(objective, std::move(start), options, 0.1),
        restart_direction_(Vector::Zero(weights_.size())),
        restart_change_(restart_direction_) {
    keep(restart_direction_, restart_change_);
  }

 private:
  Vector next_direction(const Vector& /*move*/, const Vector& change) override {
    const auto term = [&](const Vector& d, const Vector& y) -> Vector {
      return gradient_.dot(y) / d.dot(y) * d;
    };
    Vector two_terms = term(direction_, change) - gradient_;
    const double square = gradient_.squaredNorm();
    if (steps_ > 1 && steps_ < weights_.size() &&
        std::abs(gradient_.dot(gradient_ - change)) < 0.2 * square) {
      Vector three_terms = two_terms + term(restart_direction_, restart_change_);
      if (std::abs(three_terms.dot(gradient_) + square) <= 0.2 * square) return three_terms;
    }
    restart_direction_ = direction_;
    restart_change_ = change;
    steps_ = 1;
    return two_terms;
  }

  Vector restart_direction_;
  Vector restart_change_;
};

/// Battiti 1992: BFGS's direction from an identity matrix and one step,
///     -g + A s + B y,   B = s'g / s'y,   A = y'g / s'y - (1 + y'y / s'y) B.
/// The identity is in the units of the reported loss.
class OneStepSecant final : public LineSearcher {
 public:
  OneStepSecant(GradientObjective& objective, Vector start, const TrainOptions& options)
      : LineSearcher(objective, std::move(start), options, 0.1) {}

 private:
  Vector next_direction(const Vector& move, const Vector& change) override {
    const Vector g = objective_.loss_scale() * gradient_;
    const Vector y = objective_.loss_scale() * change;
    const double curvature = move.dot(y);
    if (!(curvature > 0)) return -g;
    const double b = move.dot(g) / curvature;
    const double a = y.dot(g) / curvature - (1 + y.squaredNorm() / curvature) * b;
    return a * move + b * y - g;
  }
};

/// -H g, where H estimates the inverse Hessian. With r = 1 / s'y, each step makes it
///     (I - r s y') H (I - r y s') + r s s',
/// and it starts as the identity times s'y / y'y (Shanno and Phua 1978).
class Bfgs final : public LineSearcher {
 public:
  Bfgs(GradientObjective& objective, Vector start, const TrainOptions& options)
      : LineSearcher(objective, std::move(start), options, 0.9),
        inverse_(Matrix::Zero(weights_.size(), weights_.size())) {
    keep(inverse_);
  }

 private:
  bool is_scaled() const override { return true; }

  Vector next_direction(const Vector& move, const Vector& change) override {
    const double curvature = move.dot(change);
    const bool is_convex = curvature > 1e-12 * move.norm() * change.norm();
    if (steps_ == 1 && !is_convex) {
      steps_ = 0;
      return -gradient_;
    }
    if (steps_ == 1) {
      inverse_.setZero();
      inverse_.diagonal().setConstant(curvature / change.squaredNorm());
    }
    // The change is u s' + s u', with u = r (1 + r y'Hy) s / 2 - r Hy.
    Vector u = Vector::Zero(move.size());
    if (is_convex) {
      for_each_row([&](Index i) { u[i] = inverse_.row(i).dot(change) / curvature; });
      u = (1 + change.dot(u)) / (2 * curvature) * move - u;
    }
    Vector direction(move.size());
    for_each_row([&](Index i) {
      inverse_.row(i) += (u[i] * move + move[i] * u).transpose();
      direction[i] = -inverse_.row(i).dot(gradient_);
    });
    return direction;
  }

  template <class Visit>
  void for_each_row(const Visit& visit) const {
    constexpr Index run = 32;
    const Index rows = inverse_.rows();
    parallel_for(divide_up(rows, run), 4.0 * rows * rows, [&](Index part) {
      for (Index i = part * run; i < std::min(rows, (part + 1) * run); ++i) visit(i);
    });
  }

  Matrix inverse_;
};

}  // namespace

std::unique_ptr<Stepper> make_line_searcher(GradientObjective& objective, Vector start,
                                            const TrainOptions& options) {
  if (options.trainer == Trainer::bfgs) {
    check_memory(8.0 * start.size() * start.size(), options.trainer, start.size());
    return std::make_unique<Bfgs>(objective, std::move(start), options);
  }
  if (options.trainer == Trainer::oss)
    return std::make_unique<OneStepSecant>(objective, std::move(start), options);
  if (options.cg_rule == ConjugateRule::powell_beale)
    return std::make_unique<PowellBeale>(objective, std::move(start), options);
  return std::make_unique<ConjugateGradient>(objective, std::move(start), options);
}

}  // namespace widrow
