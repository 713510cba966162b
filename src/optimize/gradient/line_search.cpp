// The searches are those of Nocedal and Wright, Numerical Optimization, section 3.5.
#include "optimize/gradient/line_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace widrow {
namespace {

constexpr int most_trials = 60;

/// F and its slope at some length along the direction.
struct Probe {
  double length;
  double value;
  double slope;
};

/// Where the cubic through two probes is least, as a share of the way from a to b. NaN if nowhere.
double cubic_minimum(const Probe& a, const Probe& b) {
  const double span = b.length - a.length;
  const double first = a.slope * span;
  const double second = b.slope * span;
  const double d1 = first + second - 3 * (b.value - a.value);
  const double d2 = std::sqrt(d1 * d1 - first * second);
  return 1 - (second + d2 - d1) / (second - first + 2 * d2);
}

double clamp_or(double value, double low, double high, double otherwise) {
  return std::isfinite(value) ? std::clamp(value, low, high) : otherwise;
}

}  // namespace

LineSearcher::LineSearcher(GradientObjective& objective, Vector start, const TrainOptions& options,
                           double default_slope)
    : FullBatch(objective, std::move(start), options),
      direction_(-gradient_),
      method_(options.line_search),
      least_decrease_(options.search_decrease),
      most_slope_(options.search_slope.value_or(default_slope)) {
  keep(direction_, steps_, last_fall_);
}

bool LineSearcher::step(int /*epoch*/) {
  std::optional<Point> next = search();
  if (!next && steps_ != 0) {  // the past may mislead: start again from steepest descent
    direction_ = -gradient_;
    steps_ = 0;
    last_fall_ = missing;
    next = search();
  }
  if (!next) return false;
  const Vector move = next->weights - weights_;
  const Vector change = next->gradient - gradient_;
  last_fall_ = gradient_.dot(move);
  move_to(std::move(*next));
  ++steps_;
  direction_ = next_direction(move, change);
  return true;
}

std::optional<LineSearcher::Point> LineSearcher::search() {
  const double slope = gradient_.dot(direction_);
  if (!(slope < 0)) return std::nullopt;
  const bool shrinks = method_ == LineSearch::backtracking;
  // Expect the last step's fall again. A search that can only shrink must start beyond that.
  double length = is_scaled() && steps_ > 0 ? 1 : (shrinks ? 4 : 1) * last_fall_ / slope;
  if (!std::isfinite(length) || length <= 0) length = 1 / direction_.stableNorm();
  return shrinks ? backtrack(length, slope) : bracket(length, slope);
}

bool LineSearcher::falls_enough(const Point& trial, double length, double slope) const {
  return trial.penalized < penalized_ + least_decrease_ * length * slope;
}

std::optional<LineSearcher::Point> LineSearcher::backtrack(double length, double slope) {
  for (int trials = 0; trials < most_trials; ++trials) {
    Point trial = evaluate(weights_ + length * direction_);
    if (falls_enough(trial, length, slope)) return trial;
    if (trial.weights == weights_) break;
    const Probe end{length, trial.penalized, trial.gradient.dot(direction_)};
    length *= clamp_or(cubic_minimum({0, penalized_, slope}, end), 0.1, 0.5, 0.25);
  }
  return std::nullopt;
}

std::optional<LineSearcher::Point> LineSearcher::bracket(double length, double slope) {
  std::optional<Point> best;
  Probe low{0, penalized_, slope};         // the lowest point that falls enough
  Probe high{infinity, missing, missing};  // a minimum lies between the two
  for (int trials = 0; trials < most_trials; ++trials) {
    Point trial = evaluate(weights_ + length * direction_);
    if (trial.weights == (best ? best->weights : weights_)) break;
    const Probe probe{length, trial.penalized, trial.gradient.dot(direction_)};
    const Probe previous = low;
    if (!falls_enough(trial, length, slope) || probe.value >= low.value) {
      high = probe;
    } else {
      best = std::move(trial);
      if (std::abs(probe.slope) <= -most_slope_ * slope) break;
      if ((probe.slope > 0) == (high.length > low.length)) high = low;
      low = probe;
    }
    if (std::isinf(high.length)) {
      const double ahead = cubic_minimum(previous, low);
      length = std::lerp(previous.length, low.length, ahead > 1 ? std::clamp(ahead, 1.1, 10.0) : 4);
    } else {
      length =
          std::lerp(low.length, high.length, clamp_or(cubic_minimum(low, high), 0.05, 0.9, 0.3));
    }
  }
  return best;
}

}  // namespace widrow
