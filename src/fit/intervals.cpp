#include "widrow/fit/intervals.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "fit/study.h"
#include "optimize/ridge.h"
#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/threads.h"
#include "widrow/network/simulate.h"

namespace widrow {
namespace {

using Steps = std::vector<ErrorBars::Step>;

/// A column of tanh(slope * (v - center)) for each step.
Matrix step_values(const Steps& steps, const MatrixView& features, const Vector& predictions) {
  Matrix net(features.rows(), steps.size());
  for (Index j = 0; const ErrorBars::Step& step : steps)
    net.col(j++) = step.slope *
                   ((step.feature < 0 ? predictions : Vector(features.col(step.feature))).array() -
                    step.center);
  return apply_transfer(Transfer::tanh, net);
}

/// Soft steps at evenly spaced quantiles of a variable, each about as wide as the gaps between
/// them.
Steps steps_along(Index feature, Vector values, Index count) {
  std::ranges::sort(values);
  const auto quantile = [&](double share) {
    return values[std::lround(share * (values.size() - 1))];
  };
  if (const std::vector<double> distinct = distinct_values(values);
      std::ssize(distinct) <= count + 1) {
    values = Eigen::Map<const Vector>(distinct.data(), std::ssize(distinct));
    Steps steps;
    for (Index k = 1; k < values.size(); ++k)
      steps.push_back({feature, (values[k] + values[k - 1]) / 2, 4 / (values[k] - values[k - 1])});
    return steps;
  }
  Steps steps;
  for (Index k = 1; k <= count; ++k)
    if (const double width = quantile((k + 0.5) / (count + 1)) - quantile((k - 0.5) / (count + 1));
        width > 1e-9)
      steps.push_back({feature, quantile(1.0 * k / (count + 1)), 3 / width});
  return steps;
}

/// Adds one variable's steps at a time, while that clearly lowers the cross-validated error of the
/// log errors. Returns each row's sum of steps, as fitted without the row's fold.
Vector select_steps(const HeldOutErrors& seen, const Vector& log_errors, Steps& chosen) {
  const Index knots = std::clamp<Index>(std::lround(std::cbrt(seen.evidence / 2)) | 1, 1, 11);
  const double penalty = 2 * log_errors.size() / seen.evidence;
  constexpr Index most_variables = 6;
  constexpr Index shortlist = 12;

  struct Fit {
    Steps steps;
    Vector held_out;
    double error;
    Index candidate;
  };
  std::vector<Steps> candidates;
  const auto fit_with = [&](Index candidate) {
    Fit fit{.steps = chosen, .candidate = candidate};
    if (candidate >= 0)
      fit.steps.insert(fit.steps.end(), candidates[candidate].begin(), candidates[candidate].end());
    const auto [coefficients, held_out] = ridge(
        step_values(fit.steps, seen.features, seen.predictions), log_errors, penalty, seen.folds);
    for (Index j = 0; j < std::ssize(fit.steps); ++j) fit.steps[j].height = coefficients(j, 0);
    fit.error = (held_out - log_errors).squaredNorm();
    fit.held_out = held_out.array() - coefficients(coefficients.rows() - 1, 0);
    return fit;
  };
  Rows remaining;
  for (Index feature = -1; feature < seen.features.cols(); ++feature) {
    candidates.push_back(steps_along(
        feature, feature < 0 ? seen.predictions : Vector(seen.features.col(feature)), knots));
    if (!candidates.back().empty()) remaining.push_back(feature + 1);
  }

  // The best of many useless variables gains about log(their number) rows' worth of error.
  const double needed = (2 + std::log(candidates.size())) / seen.evidence;
  Fit best = fit_with(-1);
  best.held_out.setZero();
  for (Index round = 0; round < most_variables && !remaining.empty(); ++round) {
    std::vector<Fit> fits(remaining.size());
    parallel_for(std::ssize(fits), [&](Index i) { fits[i] = fit_with(remaining[i]); });
    std::ranges::stable_sort(fits, {}, &Fit::error);
    if (!(fits[0].error < (1 - needed) * best.error)) break;
    best = fits[0];
    chosen = best.steps;
    remaining.clear();  // only the variables that did best go on to the next round
    for (Index i = 1; i < std::min(std::ssize(fits), shortlist); ++i)
      remaining.push_back(fits[i].candidate);
  }
  return best.held_out;
}

Vector order_statistics(Vector scores) {
  constexpr Index most_kept = 1000;
  std::ranges::sort(scores);
  Vector kept(std::min(scores.size(), most_kept));
  for (Index i = 0; i < kept.size(); ++i)
    kept[i] = scores[divide_up((i + 1) * scores.size(), kept.size()) - 1];
  return kept;
}

}  // namespace

ErrorBars ErrorBars::learn(const HeldOutErrors& seen, bool even) {
  constexpr double least_evidence = 15;
  ErrorBars bars{.rows = seen.evidence > 0 ? std::lround(seen.evidence) : seen.rows};
  const Vector sizes = seen.errors.cwiseAbs();
  Vector log_spreads = Vector::Zero(sizes.size());
  if (!even && seen.evidence >= least_evidence && sizes.any()) {
    // The floor keeps a lucky, tiny error from counting as a very quiet region.
    const Vector sorted = order_statistics(sizes);
    const double floor = 0.5 * sorted[sorted.size() / 4] + 1e-3 * sizes.mean();
    log_spreads = select_steps(seen, (sizes.array() + floor).log(), bars.steps);
  }
  // Each score comes from a spread that did not see its row, as a new row's will not have.
  bars.scores = order_statistics(sizes.array() / log_spreads.array().exp());
  return bars;
}

void ErrorBars::calibrate(const HeldOutErrors& seen) {
  scores = order_statistics(
      seen.errors.cwiseAbs().cwiseQuotient(spreads(seen.features, seen.predictions)));
  rows = seen.rows;
}

Vector ErrorBars::spreads(MatrixView features, const Vector& predictions) const {
  Vector log_spreads = Vector::Zero(features.rows());
  const Matrix values = step_values(steps, features, predictions);
  for (Index j = 0; j < values.cols(); ++j) log_spreads += steps[j].height * values.col(j);
  return log_spreads.unaryExpr([](double value) { return std::exp(value); });
}

double ErrorBars::reach(double level) const {
  // A new score is equally likely to fall in each of the rows + 1 gaps among those seen.
  const double share = level * (rows + 1) / rows;
  if (share <= 1) {
    const double place = share * scores.size();
    const Index above = std::clamp<Index>(static_cast<Index>(std::ceil(place)), 1, scores.size());
    return std::lerp(scores[above - 1], above > 1 ? scores[above - 2] : 0, above - place);
  }
  // Past the largest, take the tail to be exponential, with the scale of the top quarter's excess.
  const Index top = divide_up(scores.size(), 4);
  const double scale =
      scores.tail(top).mean() - (top < scores.size() ? scores[scores.size() - top - 1] : 0);
  return scores[scores.size() - 1] - scale * std::log((1 - level) * (rows + 1));
}

Json ErrorBars::to_json() const {
  Json list = Json::array();
  for (const Step& step : steps)
    list.push_back({{"feature", step.feature},
                    {"center", step.center},
                    {"slope", step.slope},
                    {"height", step.height}});
  return {{"steps", list}, {"scores", to_array(scores)}, {"rows", rows}};
}

ErrorBars ErrorBars::from_json(const Json& tree, Index feature_count) {
  ErrorBars bars{.scores = from_array(tree.at("scores"), -1, 1), .rows = tree.at("rows")};
  for (const Json& step : tree.at("steps")) {
    bars.steps.push_back(
        {step.at("feature"), step.at("center"), step.at("slope"), step.at("height")});
    if (bars.steps.back().feature < -1 || bars.steps.back().feature >= feature_count)
      throw InvalidArgument("the error bars refer to a feature that is not there");
  }
  if (bars.rows < 1 || bars.scores.size() == 0)
    throw InvalidArgument("the error bars have no scores");
  return bars;
}

}  // namespace widrow
