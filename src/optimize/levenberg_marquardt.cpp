// Levenberg-Marquardt (Marquardt 1963; damping after Nielsen 1999), and Bayesian regularisation on
// top of it (MacKay 1992; Foresee and Hagan 1997). Both minimise F = E + sum_i decay_i w_i^2 / 2.
#include <algorithm>
#include <cmath>
#include <utility>

#include "optimize/stepper.h"

namespace widrow {
namespace {

/// Nielsen's rule, except that a step which the quadratic model foretold to a part in a thousand
/// shows that the damping is far more than is needed.
double damping_factor(double gain) {
  return std::abs(gain - 1) < 1e-3 ? 0.03 : std::clamp(1 - std::pow(2 * gain - 1, 3), 1.0 / 3, 2.0);
}

class LevenbergMarquardt : public Stepper {
 public:
  LevenbergMarquardt(GaussNewtonObjective& objective, Vector start, const TrainOptions& options)
      : Stepper(std::move(start)),
        objective_(objective),
        decay_(Vector::Constant(weights_.size(), options.weight_decay)),
        options_(options) {
    if (!objective.has_mixed_precision()) options_.precision = Precision::float64;
    reset_damping();
    keep(decay_, damping_, rounding_faults_);
    value_ = objective_.value(weights_);
  }

  double prepare() override {
    model_ = &objective_.linearize(weights_, precision());
    return (model_->gradient() + decay_.cwiseProduct(weights_)).stableNorm();
  }

  bool step(int /*epoch*/) override {
    const double first_damping = damping_;
    if (descend(options_.max_damping)) return true;
    if (precision() == Precision::mixed) {
      rounding_faults_ = tolerated_faults;  // only float64 can say that no step helps
      damping_ = first_damping;
      prepare();
      if (descend(options_.max_damping)) return true;
    }
    // Weights whose curvature is far below the damping have hardly moved, and their steps may have
    // been lost in rounding. So this is a minimum only if less damping does not help either.
    if (options_.damping_rule == DampingRule::marquardt || first_damping < decay_.minCoeff())
      return false;
    damping_ = 0;
    return descend(std::min(options_.max_damping, first_damping));
  }

  void annotate(Epoch& epoch) const override { epoch.damping = damping_; }
  void annotate(TrainReport& report) const override { report.precision = precision(); }

 protected:
  GaussNewtonObjective& objective_;
  Linearization* model_ = nullptr;
  Vector decay_;

  /// Counts the evidence that float32's error in J'J, and not the problem, is limiting the steps.
  void note_rounding_fault() { ++rounding_faults_; }
  void reset_damping() { damping_ = options_.damping.value_or(missing); }

 private:
  static constexpr double tolerated_faults = 3;
  /// Float32 blocks leave an error in J'J whose norm is about this share of its mean diagonal.
  static constexpr double float32_error = 1e-8;

  Precision precision() const {
    return rounding_faults_ < tolerated_faults ? options_.precision : Precision::float64;
  }

  /// Raises the damping, up to `limit`, until a step lowers F, and takes that step.
  bool descend(double limit) {
    const double curvature = model_->mean_curvature() + decay_.mean();
    if (!(curvature > 0) || !std::isfinite(curvature)) return false;
    const double most = std::min(limit, 1e20 * curvature);
    if (std::isnan(damping_)) damping_ = std::min(0.1 * curvature, most);
    damping_ = std::max(damping_, 1e-30 * curvature);
    const Vector pull = decay_.cwiseProduct(weights_);
    const bool by_ratio = options_.damping_rule == DampingRule::gain_ratio;
    bool rounding_hurt = false;
    for (double growth = 2; damping_ <= most; growth *= 2) {
      if (model_->factorize(decay_.array() + damping_)) {
        const Vector step = model_->solve(pull);
        Vector trial = weights_ + step;
        if (trial == weights_) return false;
        const double trial_value = objective_.value(trial);
        const double decrease =
            value_ - trial_value - step.dot(pull + 0.5 * decay_.cwiseProduct(step));
        if (decrease > 0) {
          const double predicted = 0.5 * step.dot(damping_ * step - model_->gradient() - pull);
          damping_ *= by_ratio ? damping_factor(decrease / predicted) : options_.damping_decrease;
          weights_ = std::move(trial);
          value_ = trial_value;
          if (rounding_hurt) note_rounding_fault();
          return true;
        }
        rounding_hurt |= damping_ + decay_.minCoeff() < float32_error * curvature;
      } else {
        rounding_hurt = true;
      }
      damping_ *= by_ratio ? growth : options_.damping_increase;
    }
    return false;
  }

  TrainOptions options_;
  double damping_ = missing;  ///< NaN until the first linearisation gives it a scale.
  double rounding_faults_ = 0;
};

/// Sets each prior group's decay, alpha / beta, to where the evidence is stationary:
///     gamma_g = sum_{i in g} 1 - decay_i [(J'J + decay)^-1]_ii     well-determined parameters
///     1 / beta = 2E / (residuals - sum_g gamma_g),   alpha_g = gamma_g / sum_{i in g} w_i^2.
class BayesianRegularization final : public LevenbergMarquardt {
 public:
  BayesianRegularization(GaussNewtonObjective& objective, Vector start, const TrainOptions& options)
      : LevenbergMarquardt(objective, std::move(start), options),
        groups_(objective.prior_groups()),
        group_decay_(first_decay(*std::ranges::max_element(groups_) + 1, options)) {
    keep(group_decay_, effective_parameters_);
    spread_decay();
  }

  bool step(int epoch) override {
    // The formulas hold at a minimum, so they wait for the first epochs to get near one. An update
    // costs two factorisations, and more frequent ones gain nothing.
    constexpr int first_update = 8;
    constexpr int interval = 4;
    const bool due = epoch >= first_update && epoch % interval == 0;
    if (due || epoch == 1) update_evidence(due);
    if (LevenbergMarquardt::step(epoch)) return true;
    // At the minimum for these decays: go on while the evidence still moves them.
    const Vector before = group_decay_;
    update_evidence(true);
    reset_damping();
    return (group_decay_.cwiseQuotient(before).array().log().abs() > 0.01).any();
  }

  void annotate(Epoch& epoch) const override {
    LevenbergMarquardt::annotate(epoch);
    epoch.effective_parameters = effective_parameters_;
  }
  void annotate(TrainReport& report) const override {
    LevenbergMarquardt::annotate(report);
    report.evidence = {.effective_parameters = effective_parameters_,
                       .noise = objective_.residual_count() ? std::sqrt(noise_variance()) : missing,
                       .weight_decay = group_decay_};
  }

 private:
  static Vector first_decay(Index groups, const TrainOptions& options) {
    const Vector& earlier = options.group_decay;
    if (earlier.size() == groups) return earlier;
    if (earlier.size() > 0) return Vector::Constant(groups, std::exp(earlier.array().log().mean()));
    return Vector::Constant(groups, options.weight_decay > 0 ? options.weight_decay : 0.1);
  }

  double noise_variance() const {
    const auto residuals = objective_.residual_count();
    return residuals ? 2 * value_ / std::max(*residuals - effective_parameters_, 1e-3) : 1;
  }

  void update_evidence(bool move_decay) {
    while (!model_->factorize(decay_)) {  // the decay is lost in the rounding of J'J
      if (!(group_decay_.minCoeff() < model_->mean_curvature())) return;
      note_rounding_fault();
      group_decay_ = group_decay_.cwiseMax(10 * group_decay_.minCoeff());
      spread_decay();
    }
    const Vector variance = model_->inverse_diagonal();
    Vector determined = Vector::Zero(group_decay_.size());
    Vector squares = determined;
    for (Index i = 0; i < weights_.size(); ++i) {
      determined[groups_[i]] += std::clamp(1 - decay_[i] * variance[i], 0.0, 1.0);
      squares[groups_[i]] += weights_[i] * weights_[i];
    }
    effective_parameters_ = determined.sum();
    if (!move_decay) return;

    // A group borrows a little from the whole, so that a small one cannot switch itself off for
    // good on the strength of an early, poor fit.
    constexpr double borrowed = 0.2;
    const double pooled_variance = squares.sum() / effective_parameters_;
    const double least = 1e-15 * model_->mean_curvature();
    constexpr double most_change = 4;
    for (Index g = 0; g < group_decay_.size(); ++g) {
      const double wanted =
          noise_variance() * (determined[g] + borrowed) / (squares[g] + borrowed * pooled_variance);
      if (std::isnan(wanted)) continue;
      group_decay_[g] = std::max(least, std::clamp(wanted, group_decay_[g] / most_change,
                                                   std::min(group_decay_[g] * most_change, 1e30)));
    }
    spread_decay();
  }

  void spread_decay() { decay_ = group_decay_(groups_); }

  Rows groups_;
  Vector group_decay_;
  double effective_parameters_ = missing;
};

}  // namespace

std::unique_ptr<Stepper> make_levenberg_marquardt(GaussNewtonObjective& objective, Vector start,
                                                  const TrainOptions& options) {
  if (options.trainer == Trainer::bayes)
    return std::make_unique<BayesianRegularization>(objective, std::move(start), options);
  return std::make_unique<LevenbergMarquardt>(objective, std::move(start), options);
}

}  // namespace widrow
