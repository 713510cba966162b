#include "fit/series/arx.h"

#include <algorithm>
#include <cmath>

#include "optimize/cholesky.h"
#include "optimize/dense/product.h"

namespace widrow {
namespace {

/// Weighted least squares on any list of a data set's columns, and a constant before them.
class Regression {
 public:
  explicit Regression(const Dataset& data) : width_(data.inputs.cols()), rows_(data.rows()) {
    Matrix all(width_ + 1 + data.targets.cols(), rows_);
    all << Matrix::Ones(1, rows_), data.inputs.transpose(),
        held_where_missing(data.targets).transpose();
    all.array().rowwise() *= data.weights.col(0).array().sqrt().transpose();
    gram_ = times_transposed(all, all);
  }

  /// A row for the constant, and one for each column.
  Matrix coefficients(const Rows& columns) const {
    return factor(columns).solve_rows(moments(columns).transpose()).transpose();
  }
  /// In the same shape: how much each, taken in order, lowers each target's sum of squares.
  Matrix gains(const Rows& columns) const {
    return factor(columns).forward_solve(moments(columns)).cwiseAbs2();
  }
  /// Each target's mean square, as an unbiased estimate.
  Vector residual(const Matrix& gains) const {
    const Vector total = gram_.diagonal().tail(gains.cols());
    return (total - gains.colwise().sum().transpose()).cwiseMax(1e-12 * total).cwiseMax(1e-300) /
           std::max<Index>(1, rows_ - gains.rows());
  }
  double schwarz(const Rows& columns) const {
    return rows_ * residual(gains(columns)).array().log().mean() +
           (std::log(rows_ + 1.0) - 1) * columns.size();
  }

 private:
  static Rows with_constant(Rows columns) {
    for (Index& column : columns) ++column;
    columns.insert(columns.begin(), 0);
    return columns;
  }
  Matrix moments(const Rows& columns) const {
    return gram_(with_constant(columns), Eigen::lastN(gram_.cols() - width_ - 1));
  }
  Cholesky factor(const Rows& columns) const {
    const Rows places = with_constant(columns);
    Triangle matrix;
    matrix.assign(Matrix(gram_(places, places)));
    Cholesky factor;
    double ridge = 1e-11 * gram_.diagonal().maxCoeff() + 1e-100;
    while (std::isfinite(ridge) &&
           !factor.factorize(matrix, Vector::Constant(matrix.size(), ridge)))
      ridge *= 100;
    return factor;
  }

  Index width_;
  Index rows_;
  Matrix gram_;
};

/// The regression on every delay that may be of use, with the means to pick among them.
class Identification {
 public:
  Identification(const SeriesProblem& problem, std::span<const Stretch> stretches, Index rows,
                 Index most_rows)
      : problem_(problem),
        signals_(problem.signal_count()),
        most_order_(static_cast<int>(std::clamp<Index>(
            std::min<Index>(rows / 6, 120) / (signals_ + problem.output_count()), 1, 24))),
        reach_(static_cast<int>(std::clamp<Index>(
            std::min<Index>(rows / 8, most_rows / 25) / std::max<Index>(signals_, 1), most_order_,
            120))),
        taps_(problem, std::vector(signals_, delay_range(0, reach_)), all_feedback(rows)),
        regression_(taps_.regressors(problem, stretches, most_rows)) {}

  LinearStructure run() const {
    LinearStructure best;
    for (Index signal = 0; signal < signals_; ++signal)
      best.dead_times.push_back(dead_time(signal));
    double least = infinity;
    const auto consider = [&](const LinearStructure& other) {
      if (const double value = regression_.schwarz(columns_of(other)); value < least)
        std::tie(best, least) = std::pair(other, value);
    };
    for (int order = 1; order <= most_order_; order += 1 + order / 4)
      consider({best.dead_times, order});
    for (const Index season : problem_.seasons) {
      LinearStructure with = best;
      for (const int delay : taps_.feedback)
        if (std::abs(delay - season) <= 1 && delay > 1) with.seasonal.push_back(delay);
      for (with.order = 1; with.order <= most_order_; with.order += 1 + with.order / 4)
        consider(with);
    }
    return best;
  }

 private:
  Delays all_feedback(Index rows) const {
    if (!problem_.feedback) return {};
    Delays delays = delay_range(1, most_order_);
    for (const Index season : problem_.seasons)
      for (Index delay = season - 1; 3 * season <= rows && delay <= season + 1; ++delay)
        if (delay > delays.back()) delays.push_back(static_cast<int>(delay));
    return delays;
  }

  Index column_of(Index signal, int delay) const { return delay * signals_ + signal; }

  /// Those of the undelayed inputs, and of the feedback that `structure` has.
  Rows other_columns(const LinearStructure& structure) const {
    Rows columns;
    Index column = signals_ * (reach_ + 1);
    for (Index j = signals_; j < problem_.input_count(); ++j) columns.push_back(column++);
    for (const int delay : taps_.feedback)
      for (Index output = 0; output < taps_.outputs; ++output, ++column)
        if (delay <= structure.order || std::ranges::count(structure.seasonal, delay) > 0)
          columns.push_back(column);
    return columns;
  }

  Rows columns_of(const LinearStructure& structure) const {
    Rows columns = other_columns(structure);
    for (Index signal = 0; const int dead : structure.dead_times) {
      for (const int delay : delay_range(dead, std::min(reach_, dead + structure.order)))
        columns.push_back(column_of(signal, delay));
      ++signal;
    }
    return columns;
  }

  /// How many of the signal's latest values tell nothing once all `others` and its older values
  /// are in the regression. Noise would gain 1 each, in units of the residual.
  int idle_delays(Index signal, Rows others) const {
    for (int delay = reach_; delay >= 0; --delay) others.push_back(column_of(signal, delay));
    const Matrix gains = regression_.gains(others);
    const Vector by_delay =
        (gains.bottomRows(reach_ + 1) * regression_.residual(gains).cwiseInverse()).reverse() /
        gains.cols();
    for (int idle = 0; idle <= reach_; ++idle)
      if (by_delay.head(idle + 1).sum() > 1.5 * idle + 15) return idle;
    return 0;
  }

  /// A smooth signal's older values foretell its latest, which then seem idle too. So the dead time
  /// is no later than the pair of neighbouring values that does best by itself.
  int dead_time(Index signal) const {
    // Moving averages hold the latest values, which would then be needed to cancel them.
    Rows others = other_columns({.order = most_order_});
    others.erase(others.begin(), others.begin() + problem_.averaged_inputs);
    for (Index column = 0; column < signals_ * (reach_ + 1); ++column)
      if (column % signals_ != signal) others.push_back(column);
    constexpr int shortest = 3;
    const int idle = std::min(idle_delays(signal, others), reach_ - 1);
    if (idle < shortest) return 0;
    const auto cost_at = [&](int delay) {
      Rows columns = others;
      columns.insert(columns.end(), {column_of(signal, delay), column_of(signal, delay + 1)});
      return regression_.schwarz(columns);
    };
    constexpr double clear_gain = 10;
    int best = 0;
    double least = cost_at(0) - clear_gain;
    for (int delay = shortest; delay <= idle; ++delay)
      if (const double cost = cost_at(delay); cost < least)
        std::tie(best, least) = std::pair(delay, cost);
    return std::max(0, best - 1);
  }

  const SeriesProblem& problem_;
  Index signals_;
  int most_order_;
  int reach_;  ///< The longest delay of a signal.
  Taps taps_;
  Regression regression_;
};

}  // namespace

LinearStructure LinearStructure::identify(const SeriesProblem& problem,
                                          std::span<const Stretch> stretches, Index most_rows) {
  // Short recordings allow short delays, however many there are.
  Index rows = 0;
  Index longest = 0;
  for (const Stretch& stretch : stretches) {
    rows += stretch.rows();
    longest = std::max(longest, stretch.end);
  }
  return Identification(problem, stretches, std::min(rows, 2 * longest), most_rows).run();
}

Taps LinearStructure::taps(const SeriesProblem& problem, const Delays& delays,
                           Delays feedback) const {
  std::vector signals(problem.signal_count(), delays);
  for (std::size_t j = 0; j < dead_times.size(); ++j)
    for (int& delay : signals[j]) delay += dead_times[j];
  feedback.insert(feedback.end(), seasonal.begin(), seasonal.end());
  std::ranges::sort(feedback);
  feedback.erase(std::ranges::unique(feedback).begin(), feedback.end());
  return {problem, signals, problem.feedback ? feedback : Delays()};
}

Network fit_linear(const Dataset& regressors) {
  const Index width = regressors.inputs.cols();
  const Matrix coefficients = Regression(regressors).coefficients(all_rows(width));
  Network network = mlp({width, regressors.targets.cols()});
  network.connections.front().weights.values = coefficients.bottomRows(width).transpose();
  network.layers.front().bias->values = coefficients.topRows(1).transpose();
  return network;
}

}  // namespace widrow
