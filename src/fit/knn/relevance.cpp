// Scales for the inputs, from a smooth form of the leave-one-out error, as in metric learning for
// kernel regression (Weinberger and Tesauro 2007). Each probe keeps its present neighbours j, which
// vote with weights exp(-b D_j / mean D), where D_j = sum_f e^(t_f) gap_jf and a gap is a squared
// or absolute difference. The unknowns are t and ln b.
#include <algorithm>

#include "fit/knn/probes.h"
#include "widrow/core/threads.h"
#include "widrow/optimize/minimize.h"

namespace widrow::knn {
namespace {

/// E = probes / 2 * ln(error) + |t|^2 / (2 * prior_variance): a log likelihood and a prior.
class SoftError final : public GradientObjective {
 public:
  SoftError(const Examples& examples, const Probed& probed, double power)
      : examples_(examples),
        probed_(probed),
        inputs_(examples.inputs.cols()),
        voters_(std::min<Index>(probed.nearest.indices.cols(), 32)),
        probes_(std::min(std::ssize(probed.rows), (Index{1} << 22) / (voters_ * inputs_) + 1)),
        gaps_(probes_ * voters_, inputs_) {
    for (Index i = 0; i < probes_; ++i) {
      for (Index j = 0; j < voters_; ++j) {
        auto gap = gaps_.row(i * voters_ + j);
        gap = examples.inputs.row(probed.rows[i]) - examples.inputs.row(voter(i, j));
        gap = gap.cwiseAbs();
        if (power == 2) gap = gap.cwiseAbs2();
      }
    }
  }

  Index size() const override { return inputs_ + 1; }
  double value(const Vector& logs) override {
    Vector gradient(size());
    return value_and_gradient(logs, gradient);
  }

  double value_and_gradient(const Vector& logs, Vector& gradient) override {
    constexpr double prior_variance = 9;
    constexpr Index run = 64;
    const Vector factors = logs.cwiseMin(50).cwiseMax(-50).array().exp();
    // A row for each run of probes: the error's derivatives by the factors, and then the error.
    Matrix sums = Matrix::Zero(divide_up(probes_, run), size() + 1);
    parallel_for(sums.rows(), 10.0 * gaps_.size(), [&](Index task) {
      add_probes(task * run, std::min(probes_, (task + 1) * run), factors, &sums(task, 0));
    });
    const Vector total = sums.colwise().sum();
    const double error = total[size()] + 1e-9 * probes_;
    Vector offsets = logs.head(inputs_).array() - logs.head(inputs_).mean();
    gradient = 0.5 * probes_ / error * total.head(size()).cwiseProduct(factors);
    gradient.head(inputs_) += offsets / prior_variance;
    return 0.5 * probes_ * std::log(error) + 0.5 * offsets.squaredNorm() / prior_variance;
  }

 private:
  Index voter(Index probe, Index j) const { return probed_.nearest.indices(probe, j); }

  void add_probes(Index first, Index end, const Vector& factors, double* sums) const {
    Eigen::Map<Eigen::RowVectorXd> by_factor(sums, inputs_);
    const double sharpness = factors[inputs_];
    Vector relative(voters_);
    Vector votes(voters_);
    Eigen::RowVectorXd mean(examples_.targets.cols());
    Eigen::RowVectorXd miss(mean.size());
    for (Index i = first; i < end; ++i) {
      for (Index j = 0; j < voters_; ++j)
        relative[j] = gaps_.row(i * voters_ + j).dot(factors.head(inputs_));
      const double typical = relative.mean() + 1e-100;
      relative /= typical;
      votes = (sharpness * (relative.minCoeff() - relative.array())).max(-100).exp();
      for (Index j = 0; j < voters_; ++j) votes[j] *= examples_.weights[voter(i, j)];
      votes /= votes.sum();
      mean.setZero();
      for (Index j = 0; j < voters_; ++j) mean += votes[j] * examples_.targets.row(voter(i, j));
      const double weight = examples_.weights[probed_.rows[i]];
      miss = mean - examples_.targets.row(probed_.rows[i]);
      sums[inputs_ + 1] += weight * miss.squaredNorm();
      // Each vote becomes the error's derivative by that vote's exponent.
      for (Index j = 0; j < voters_; ++j)
        votes[j] *= 2 * weight * miss.dot(examples_.targets.row(voter(i, j)) - mean);
      const double along = votes.dot(relative);
      sums[inputs_] -= along;
      for (Index j = 0; j < voters_; ++j)
        by_factor -=
            sharpness / typical * (votes[j] - along / voters_) * gaps_.row(i * voters_ + j);
    }
  }

  const Examples& examples_;
  const Probed& probed_;
  Index inputs_;
  Index voters_;
  Index probes_;
  Matrix gaps_;
};

}  // namespace

Vector better_scales(const Examples& examples, const Probed& probed, const Geometry& geometry) {
  const double power = geometry.metric == Metric::manhattan ? 1 : 2;
  const Index inputs = geometry.scales.size();
  SoftError objective(examples, probed, power);
  Vector logs(inputs + 1);
  logs << power * geometry.scales.array().log(), std::log(8.0);
  const Vector before = logs.head(inputs);
  minimize(objective, logs, {.trainer = Trainer::lbfgs, .max_epochs = 12, .tolerance = 1e-6});
  // The neighbours were found with the old scales, and say little of very different ones.
  constexpr double longest_step = 1.5;
  const Vector step = (logs.head(inputs) - before).cwiseMin(power * longest_step);
  const Vector scales = ((before + step.cwiseMax(-power * longest_step)) / power).array().exp();
  return scales / scales.maxCoeff();
}

}  // namespace widrow::knn
