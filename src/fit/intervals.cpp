#include "widrow/fit/intervals.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "fit/study.h"
#include "optimize/ridge.h"
#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/random.h"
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

/// Adds one variable's steps at a time, while that clearly lowers the leave-one-out error. Returns
/// each row's log spread as it would be without that row.
Vector select_steps(const Matrix& features, const Vector& predictions, const Vector& log_errors,
                    Steps& chosen) {
  const Index rows = log_errors.size();
  const Index knots = std::clamp<Index>(std::lround(std::cbrt(rows / 2.0)) | 1, 1, 11);
  constexpr double penalty = 2;
  constexpr Index most_variables = 6;
  constexpr Index shortlist = 12;

  // Only variables that do best by themselves go on to the later rounds.
  std::vector<Steps> candidates;
  for (Index feature = -1; feature < features.cols(); ++feature)
    if (Steps steps =
            steps_along(feature, feature < 0 ? predictions : Vector(features.col(feature)), knots);
        !steps.empty())
      candidates.push_back(std::move(steps));
  Vector residuals = (log_errors.array() - log_errors.mean()) * rows / (rows - 1);
  for (Index round = 0; round < most_variables && !candidates.empty(); ++round) {
    const auto fit_with = [&](const Steps& more) {
      Steps steps = chosen;
      steps.insert(steps.end(), more.begin(), more.end());
      const RidgeFit fit = ridge(step_values(steps, features, predictions), log_errors, penalty);
      for (Index j = 0; j < std::ssize(steps); ++j) steps[j].height = fit.coefficients(j, 0);
      return std::pair(steps, Vector(fit.left_out_residuals));
    };
    std::vector<std::pair<double, Index>> errors(candidates.size());
    parallel_for(std::ssize(candidates),
                 [&](Index i) { errors[i] = {fit_with(candidates[i]).second.squaredNorm(), i}; });
    std::ranges::sort(errors);
    // The best of many useless variables gains about log(their number) in rows' worth of error.
    const double needed = (2 + std::log(features.cols() + 1)) / rows;
    if (!(errors[0].first < (1 - needed) * residuals.squaredNorm())) break;
    std::tie(chosen, residuals) = fit_with(candidates[errors[0].second]);
    std::vector<Steps> rest;
    for (Index i = 1; i < std::min(std::ssize(errors), shortlist); ++i)
      rest.push_back(candidates[errors[i].second]);
    candidates = std::move(rest);
  }
  return log_errors - residuals;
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

ErrorBars ErrorBars::learn(MatrixView features, const Vector& predictions, const Vector& errors,
                           const Rows& row_numbers) {
  // A row's repeats would vouch for it when it is left out, so only the first of each is used.
  constexpr Index most_rows = 5000;
  constexpr Index fewest_rows = 15;
  Rows firsts;
  for (std::set<Index> seen; const Index row : all_rows(errors.size()))
    if (seen.insert(row_numbers[row]).second) firsts.push_back(row);
  ErrorBars bars{.rows = std::ssize(firsts)};
  Random(0).shuffle(firsts);
  firsts.resize(std::min(bars.rows, most_rows));

  Vector log_spreads = Vector::Zero(errors.size());
  if (bars.rows >= fewest_rows && errors(firsts).any()) {
    // The floor keeps a lucky, tiny error from counting as a very quiet region.
    const Vector sizes = errors(firsts).cwiseAbs();
    const Vector sorted = order_statistics(sizes);
    const double floor = 0.5 * sorted[sorted.size() / 4] + 1e-3 * sizes.mean();
    const Vector log_errors = (sizes.array() + floor).log();
    const Vector left_out =
        select_steps(features(firsts, Eigen::all), predictions(firsts), log_errors, bars.steps);
    // Scores must come from spreads that did not see the row, as a new row's will not. The steps
    // leave out the fit's intercept, which is the mean difference.
    log_spreads = bars.spreads(features, predictions).array().log();
    const Vector fitted = log_spreads(firsts);
    if (!bars.steps.empty()) log_spreads(firsts) = left_out.array() - (log_errors - fitted).mean();
  }
  bars.scores = order_statistics(errors.array().abs() / log_spreads.array().exp());
  return bars;
}

void ErrorBars::calibrate(MatrixView features, const Vector& predictions, const Vector& errors) {
  scores = order_statistics(errors.cwiseAbs().cwiseQuotient(spreads(features, predictions)));
  rows = errors.size();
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
