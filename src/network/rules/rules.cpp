#include "widrow/network/rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "network/rules/steps.h"
#include "widrow/core/error.h"

namespace widrow {
namespace rules {
namespace {

Matrix without_nan(const Matrix& values) { return values.array().isNaN().select(0, values); }

/// One update's change, before decay and momentum.
class Update {
 public:
  Update(const RuleOptions& options, const MatrixView& weights, const Signals& signals, Index step,
         const Matrix& unit_distances)
      : options_(options),
        w_(weights),
        signals_(signals),
        distances_(unit_distances),
        step_(step),
        samples_(options.rule == Rule::conscience ? signals.outputs.rows() : signals.inputs.rows()),
        rate_(options.rate.value_or(usual_rate(options.rule))) {
    if (signals.weights.size() > 0 && options.rule != Rule::delta)
      checked(signals.weights, samples_, 1, "sample weights");
  }

  Matrix change() const {
    using enum Rule;
    switch (options_.rule) {
      case perceptron:
      case lms: return correlate(errors());
      case normalized_perceptron:
        return correlate(input_powers().cwiseSqrt().cwiseInverse().asDiagonal() * errors());
      case normalized_lms: return correlate(input_powers().cwiseInverse().asDiagonal() * errors());
      case delta: return rate_ * checked(signals_.gradient, w_.rows(), w_.cols(), "a gradient");
      case hebb: return correlate(outputs());
      case oja:
      case sanger: return principal_component_change();
      case correlation: return correlate(targets());
      case instar: return pulls(w_, inputs(), outputs());
      case outstar:
        return pulls(Matrix(w_.transpose()), signals_.targets.size() > 0 ? targets() : outputs(),
                     inputs())
            .transpose();
      case kohonen: return kohonen_change();
      case conscience: return conscience_change();
      case som: return online_map_change();
      case batch_som: return batch_map_change();
      default: return pulls(w_, inputs(), lvq_amounts());
    }
  }

 private:
  template <class Values>
  const Values& checked(const Values& values, Index rows, Index columns, const char* what) const {
    if (values.rows() != rows || values.cols() != columns)
      throw InvalidArgument(fmt::format(
          "the rule {} needs {} of {} rows by {} columns, but has {}", name_of(options_.rule), what,
          rows, columns,
          values.size() == 0 ? "none" : fmt::format("{} by {}", values.rows(), values.cols())));
    return values;  // NOLINT(bugprone-return-const-ref-from-parameter): only members come here
  }
  const Matrix& inputs() const { return checked(signals_.inputs, samples_, w_.cols(), "inputs"); }
  const Matrix& outputs() const {
    return checked(signals_.outputs, samples_, w_.rows(), "outputs");
  }
  const Matrix& targets() const {
    return checked(signals_.targets, samples_, w_.rows(), "targets");
  }
  Matrix errors() const {
    if (signals_.errors.size() > 0) return checked(signals_.errors, samples_, w_.rows(), "errors");
    const Matrix& wanted = targets();
    return wanted - outputs();
  }
  double weight(Index sample) const {
    return signals_.weights.size() > 0 ? signals_.weights[sample] : 1;
  }
  Vector input_powers() const { return without_nan(inputs()).rowwise().squaredNorm().array() + 1; }

  /// The rate times the weighted sum over samples of each left[i] * right[j].
  Matrix products(Matrix left, const Matrix& right) const {
    for (Index sample = 0; sample < samples_; ++sample) left.row(sample) *= rate_ * weight(sample);
    return without_nan(left).transpose() * without_nan(right);
  }
  Matrix correlate(Matrix signal) const { return products(std::move(signal), inputs()); }

  Matrix principal_component_change() const {
    Matrix feedback = products(outputs(), outputs());
    feedback.triangularView<Eigen::StrictlyUpper>().setZero();
    if (options_.rule == Rule::oja) feedback.triangularView<Eigen::StrictlyLower>().setZero();
    return correlate(outputs()) - feedback * w_;
  }

  /// Each point pulls each row of `w` toward itself, by its amount for that row times the rate.
  Matrix pulls(const MatrixView& w, const Matrix& points, const Matrix& amounts) const {
    Matrix change = Matrix::Zero(w.rows(), w.cols());
    for (Index sample = 0; sample < samples_; ++sample)
      for (Index unit = 0; unit < w.rows(); ++unit)
        if (const double amount = amounts(sample, unit); amount != 0 && !std::isnan(amount))
          add_pull(change.row(unit), w.row(unit), points.row(sample),
                   rate_ * weight(sample) * amount);
    return change;
  }

  Matrix kohonen_change() const {
    const Matrix fired = (outputs().array().abs() > 0).cast<double>();
    if (!options_.sum_to_one) return pulls(w_, inputs(), fired);
    Matrix shares = inputs();
    for (Index sample = 0; sample < samples_; ++sample) make_sum_one(shares.row(sample));
    Matrix after = w_ + pulls(w_, shares, fired);
    for (Index unit = 0; unit < after.rows(); ++unit) make_sum_one(after.row(unit));
    return after - w_;
  }

  Matrix conscience_change() const {
    if (w_.cols() != 1) throw InvalidArgument("the rule conscience is for a bias, of one column");
    const Matrix& wins = outputs();
    Matrix change = Matrix::Zero(w_.rows(), 1);
    for (Index unit = 0; unit < w_.rows(); ++unit) {
      double won = 0;
      double total = 0;
      for (Index sample = 0; sample < samples_; ++sample) {
        if (std::isnan(wins(sample, unit))) continue;
        won += weight(sample) * wins(sample, unit);
        total += weight(sample);
      }
      const double bias = w_(unit, 0);
      const double share = bias > 0 ? conscience_bias(bias) : 1.0 / w_.rows();
      if (total > 0)
        change(unit, 0) = conscience_bias(next_share(share, won / total, rate_)) - bias;
    }
    return change;
  }

  double ordering_done() const {
    return options_.ordering_steps > 0 ? 1.0 * step_ / options_.ordering_steps : infinity;
  }
  double radius() const {
    checked(distances_, w_.rows(), w_.rows(), "distances between units");
    if (ordering_done() >= 1) return options_.tuning_radius.value_or(options_.final_radius);
    return std::lerp(options_.radius ? *options_.radius : distances_.maxCoeff(),
                     options_.final_radius, ordering_done());
  }
  /// -1 for a sample whose outputs are NaN.
  Index winner(Index sample) const {
    Index unit = 0;
    const auto row = outputs().row(sample);
    row.maxCoeff(&unit);
    return row.hasNaN() ? -1 : unit;
  }

  Matrix online_map_change() const {
    const double reach = radius();
    const double rate = ordering_done() < 1 ? std::lerp(rate_, options_.final_rate, ordering_done())
                        : options_.ordering_steps > 0 ? options_.final_rate / ordering_done()
                                                      : options_.final_rate;
    Matrix change = Matrix::Zero(w_.rows(), w_.cols());
    for (Index sample = 0; sample < samples_; ++sample)
      for (Index unit = 0, won = winner(sample); won >= 0 && unit < w_.rows(); ++unit)
        if (const double h = closeness(options_.neighborhood, distances_(won, unit), reach); h > 0)
          add_pull(change.row(unit), w_.row(unit), inputs().row(sample), rate * weight(sample) * h);
    return change;
  }

  Matrix batch_map_change() const {
    const double reach = radius();
    Matrix sums = Matrix::Zero(w_.rows(), w_.cols());
    Matrix totals = sums;
    for (Index sample = 0; sample < samples_; ++sample)
      for (Index j = 0, won = winner(sample); won >= 0 && j < w_.cols(); ++j)
        if (const double value = inputs()(sample, j); !std::isnan(value)) {
          sums(won, j) += weight(sample) * value;
          totals(won, j) += weight(sample);
        }
    const Matrix h = distances_.unaryExpr(
        [&](double distance) { return closeness(options_.neighborhood, distance, reach); });
    Matrix after = w_;
    move_to_means(after, Matrix(h.transpose() * sums), Matrix(h.transpose() * totals));
    return after - w_;
  }

  Matrix lvq_amounts() const {
    const Matrix& classes = targets();
    Matrix amounts = Matrix::Zero(samples_, w_.rows());
    for (Index sample = 0; sample < samples_; ++sample) {
      if (classes.row(sample).hasNaN()) continue;
      const Vector squared =
          without_nan(w_.rowwise() - inputs().row(sample)).rowwise().squaredNorm();
      auto [first, second] =
          two_nearest(squared, [&](Index unit) { return classes(sample, unit) > 0; });
      const auto [nearer, farther] = lvq_pulls(options_, first, second);
      amounts(sample, first.unit) = nearer;
      if (second.unit >= 0) amounts(sample, second.unit) = farther;
    }
    return amounts;
  }

  const RuleOptions& options_;
  const MatrixView& w_;
  const Signals& signals_;
  const Matrix& distances_;
  Index step_;
  Index samples_;
  double rate_;
};

}  // namespace
}  // namespace rules

void RuleOptions::declare(OptionList& list) {
  list.add("rule", rule, "The learning rule");
  list.add("rate", rate, "The learning rate", {0});
  list.add("decay", decay, "The share of the weights that each update takes away", {0, 1});
  list.add("momentum", momentum, "The share of each change that repeats the one before", {0, 1});
  list.add("sum_to_one", sum_to_one, "For kohonen: keep each unit's weights summing to one");
  list.add("window", window, "For lvq2, lvq21 and lvq3: the width of the window", {0, 1});
  list.add("epsilon", epsilon, "For lvq3: the rate's share when both units are right", {0, 1});
  list.add("neighborhood", neighborhood, "For maps: how a unit's pull falls with its distance");
  list.add("ordering_steps", ordering_steps, "For maps: the updates over which the radius falls",
           {0});
  list.add("final_rate", final_rate, "For som: the rate after the ordering steps", {0});
  list.add("radius", radius, "For maps: the first radius; by default, the whole map's", {0});
  list.add("final_radius", final_radius, "For maps: the radius at the last ordering step", {0});
  list.add("tuning_radius", tuning_radius, "For maps: the radius after that", {0});
}

double usual_rate(Rule rule) {
  switch (rule) {
    case Rule::perceptron:
    case Rule::normalized_perceptron: return 1;
    case Rule::som: return 0.9;
    case Rule::normalized_lms: return 0.5;
    case Rule::conscience: return 0.001;
    default: return 0.01;
  }
}

Matrix weight_change(const RuleOptions& options, MatrixView weights, const Signals& signals,
                     RuleState& state, const Matrix& unit_distances) {
  if (weights.rows() == 0) return weights;
  Matrix change = rules::Update(options, weights, signals, state.steps, unit_distances).change();
  if (options.decay != 0) change -= options.decay * weights;
  if (options.momentum != 0) {
    change *= 1 - options.momentum;
    if (state.last_change.rows() == change.rows() && state.last_change.cols() == change.cols())
      change += options.momentum * state.last_change;
  }
  state.last_change = change;
  ++state.steps;
  return change;
}

Matrix lateral_inhibition(const Vector& activities, std::optional<double> strength) {
  const Index units = activities.size();
  if (units == 0 || !activities.allFinite() || activities.minCoeff() < 0)
    throw InvalidArgument("lateral inhibition needs some activities, each finite and 0 or more");
  const double inhibition = strength.value_or(1.0 / units);
  if (!(inhibition >= 1e-3 / units) || inhibition * (units - 1) >= 1)
    throw InvalidArgument(fmt::format(
        "the strength of inhibition is {}, but among {} units it must be from {:g} to below {:g}",
        inhibition, units, 1e-3 / units, 1.0 / (units - 1)));
  // A lead grows by 1 + strength each round, so even one of a single rounding is soon decisive.
  std::vector<Vector> rounds{activities};
  const auto is_settled = [](const Vector& a) {
    return (a.array() == 0 || a.array() == a.maxCoeff()).all();
  };
  while (!is_settled(rounds.back())) {
    const Vector& a = rounds.back();
    Vector next = (a.array() - inhibition * (a.sum() - a.array())).max(0);
    if (next == a) break;  // too small to change
    rounds.push_back(std::move(next));
  }
  Matrix trace(rounds.size(), units);
  for (Index round = 0; round < trace.rows(); ++round) trace.row(round) = rounds[round];
  return trace;
}

}  // namespace widrow
