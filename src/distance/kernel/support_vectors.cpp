// Decomposition (Joachims 1998): each round takes the few hundred rows that most violate the
// conditions for an optimum, solves for them by pairs with second-order selection (Fan, Chen and
// Lin 2005), and then brings every row's residual up to date in one kernel product. There is no
// cache, so memory grows only with the rows.
#include "distance/kernel/support_vectors.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "optimize/dense/product.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

using Array = Eigen::ArrayXd;

/// Some of the rows' variables. With r = y - K a, the objective falls at the rate r + rise as a
/// weight goes up, and climbs at r + fall as it goes down. At a bound these are infinite.
struct Variables {
  Array weights;
  Array residuals;
  Array low;
  Array high;
  double epsilon;
  Array rise = Array(weights.size());
  Array fall = Array(weights.size());

  void set(Index i, double weight) {
    weights[i] = weight;
    rise[i] = weight >= high[i] ? -infinity : weight >= 0 ? -epsilon : epsilon;
    fall[i] = weight <= low[i] ? infinity : weight > 0 ? -epsilon : epsilon;
  }
  double highest_rise() const { return (residuals + rise).maxCoeff(); }
  double lowest_fall() const { return (residuals + fall).minCoeff(); }
  Variables subset(const Rows& rows) const {
    return {weights(rows), residuals(rows), low(rows), high(rows), epsilon, rise(rows), fall(rows)};
  }
};

/// Moves weight from one row to another, over and over. Returns the number of moves.
Index solve_by_pairs(Variables& v, const Matrix& kernel, double tolerance) {
  const Index size = v.weights.size();
  Array scores(size);
  const auto place_of = [&](double score) {
    return std::ranges::find(scores, score) - scores.begin();
  };
  Index moves = 0;
  for (; moves < 20 * size; ++moves) {
    scores = v.residuals + v.rise;
    const double top = scores.maxCoeff();
    if (top - v.lowest_fall() < tolerance) break;
    const Index up = place_of(top);
    // Along a pair the curvature is 2 - 2 K, since every kernel here is 1 on its diagonal.
    const auto curvatures = (2 - 2 * kernel.row(up).transpose().array()).max(1e-12);
    scores = (top - v.residuals - v.fall).max(0).square() / curvatures;
    const Index down = place_of(scores.maxCoeff());

    // A weight stops at zero, where the rate changes.
    const double ceiling = v.weights[up] < 0 ? 0 : v.high[up];
    const double floor = v.weights[down] > 0 ? 0 : v.low[down];
    const double room_up = ceiling - v.weights[up];
    const double room_down = v.weights[down] - floor;
    const double step =
        std::min({(top - v.residuals[down] - v.fall[down]) / curvatures(down), room_up, room_down});
    v.set(up, step == room_up ? ceiling : v.weights[up] + step);
    v.set(down, step == room_down ? floor : v.weights[down] - step);
    v.residuals -= step * (kernel.row(up) - kernel.row(down)).transpose().array();
  }
  return moves;
}

/// The worst violators each way, and then rows of the last set, free ones first. Those are kept so
/// that two rounds do not undo each other.
Rows next_working_set(const Variables& v, Rows last, Index size) {
  const Index rows = v.weights.size();
  if (rows <= size) return all_rows(rows);
  std::vector<bool> taken(rows);
  Rows chosen;
  const auto take = [&](Index row) {
    if (!taken[row] && std::ssize(chosen) < size) chosen.push_back(row);
    taken[row] = true;
  };
  const auto take_least = [&](const Array& rates, double limit) {
    std::vector<std::pair<double, Index>> order;
    for (Index row = 0; row < rows; ++row)
      if (rates[row] < limit) order.emplace_back(rates[row], row);
    const auto end = order.begin() + std::min(std::ssize(order), size / 4);
    std::partial_sort(order.begin(), end, order.end());
    std::for_each(order.begin(), end, [&](const auto& entry) { take(entry.second); });
  };
  take_least(-(v.residuals + v.rise), -v.lowest_fall());
  take_least(v.residuals + v.fall, v.highest_rise());
  std::ranges::stable_partition(last, [&](Index row) { return v.rise[row] == v.fall[row]; });
  std::ranges::for_each(last, take);
  return chosen;
}

double bias_of(const Variables& v) {
  const auto is_free = v.rise == v.fall;
  if (is_free.any()) return is_free.select(v.residuals + v.rise, 0).sum() / is_free.count();
  const double low = v.highest_rise();
  const double high = v.lowest_fall();
  return std::isinf(low) ? high : std::isinf(high) ? low : (low + high) / 2;
}

}  // namespace

MarginSolution maximize_margin(Kernel kernel, const Matrix& mapped, const MarginProblem& problem,
                               const std::function<bool()>& stop) {
  constexpr Index set_size = 384;
  constexpr Index chunk = 192;
  const Index rows = mapped.rows();
  const Pairing pairing = pairing_of(kernel);
  const PackedRows<double> packed(mapped);
  Variables all{Array(rows), problem.y, problem.low, problem.high, problem.epsilon};
  for (Index row = 0; row < rows; ++row) all.set(row, 0);

  MarginSolution solution;
  Rows set;
  const double pair_work = 2.0 * mapped.cols() + 30;
  for (double work = 0; work < problem.most_work; ++solution.rounds) {
    const double violation = all.highest_rise() - all.lowest_fall();
    solution.converged = violation < problem.tolerance;
    if (solution.converged || (solution.rounds > 0 && stop && stop())) break;
    set = next_working_set(all, std::move(set), set_size);
    Variables some = all.subset(set);
    const Matrix points = mapped(set, Eigen::all);
    const double enough = std::max(0.9 * problem.tolerance, rows > set_size ? 0.1 * violation : 0);
    const Index moves = solve_by_pairs(some, pairwise(points, points, pairing), enough);

    Rows moved = all_rows(points.rows());
    std::erase_if(moved, [&](Index i) { return some.weights[i] == all.weights[set[i]]; });
    if (moved.empty()) break;
    const Matrix changes = (some.weights - all.weights(set))(moved).transpose();
    const Matrix movers = points(moved, Eigen::all);
    parallel_for(divide_up(rows, chunk), pair_work * rows * movers.rows(), [&](Index task) {
      const Index count = std::min(chunk, rows - task * chunk);
      Matrix values(movers.rows(), count);
      packed.pair(movers, task * chunk, count, pairing, values.data(), count);
      all.residuals.segment(task * chunk, count) -= times(changes, values).transpose().array();
    });
    for (const Index i : moved) all.set(set[i], some.weights[i]);
    work += pair_work * (rows * movers.rows() + points.rows() * points.rows()) + 300.0 * rows +
            120.0 * moves * points.rows();
  }
  solution.weights = all.weights;
  solution.bias = bias_of(all);
  return solution;
}

}  // namespace widrow
