#include "fit/series/members.h"

#include <algorithm>
#include <cmath>

#include "fit/series/course.h"

namespace widrow {
namespace {

constexpr Index most_checked_rows = 10000;

bool stays_stable(const SeriesProblem& problem, const Network& network) {
  constexpr double excess = 1.5;
  const Dataset& data = *std::ranges::max_element(problem.recordings, {}, &Dataset::rows);
  const Index rows = std::min<Index>(data.rows(), 2000);
  Matrix inputs = data.inputs.topRows(rows);
  inputs.leftCols(problem.signal_count() + problem.averaged_inputs) *= excess;
  State state;
  const Matrix outputs = SequenceSimulator(network).run(
      inputs, state, excess * data.targets.topRows(std::min(problem.warmup, rows)));
  constexpr double far_beyond = 100;
  return (outputs.array().abs() < far_beyond).all();
}

}  // namespace

double network_error(const SeriesProblem& problem, const Network& network,
                     const NetworkDynamics::Traits& traits, const std::vector<Stretch>& stretches) {
  const double error = problem.error(NetworkDynamics({network}, traits), stretches);
  return std::isnan(error) ? infinity : error;
}

std::vector<Stretch> choosing_rows(const SeriesProblem& problem) {
  for (const auto& [recording, first, end] : problem.validation)
    if (!problem.recordings[recording].targets.middleRows(first, end - first).array().isNaN().all())
      return problem.validation;
  return latest_of(problem.training, most_checked_rows);
}

Rows sound_members(const SeriesProblem& problem, const std::vector<Network>& networks,
                   const NetworkDynamics::Traits& traits) {
  Rows order = all_rows(std::ssize(networks));
  if (order.size() < 2 || !problem.classes.empty()) return order;
  // An unstable network can be trained to follow one run, but not runs from other starts too.
  std::vector<Stretch> runs = latest_of(problem.everything(), most_checked_rows);
  if (const std::vector<Stretch> whole = runs; problem.feedback && !problem.horizon)
    for (const auto& [recording, first, end] : whole)
      for (const double share : {0.19, 0.43})
        runs.push_back({recording, first + static_cast<Index>(share * (end - first)), end});
  std::vector<double> errors(networks.size());
  parallel_for(std::ssize(networks), [&](Index k) {
    constexpr double unstable = 10;
    errors[k] = network_error(problem, networks[k], traits, runs);
    if (problem.feedback && !stays_stable(problem, networks[k])) errors[k] *= unstable;
  });
  std::ranges::stable_sort(order, {}, [&](Index k) { return errors[k]; });
  constexpr double tolerated = 3;
  const double limit = tolerated * errors[order[(order.size() - 1) / 4]];
  std::erase_if(order, [&](Index k) { return errors[k] > limit; });
  return order;
}

Index total_rows(const std::vector<Stretch>& stretches) {
  Index rows = 0;
  for (const Stretch& stretch : stretches) rows += stretch.rows();
  return rows;
}

std::vector<Stretch> cut_segments(const std::vector<Stretch>& stretches, Index lead, Index length,
                                  Index overlap, Index most_rows) {
  std::vector<Stretch> all;
  for (Stretch stretch : stretches) {
    stretch.first = std::max(stretch.first, std::min(lead, stretch.end / 2));
    const Index own = std::min(length, stretch.rows());
    const Index room = stretch.rows() - own;
    const Index gaps = std::min(room, divide_up(room * overlap, std::max<Index>(own, 1)));
    for (Index k = 0; own > 0 && k <= gaps; ++k) {
      const Index first = stretch.first + k * room / std::max<Index>(gaps, 1);
      all.push_back({stretch.recording, first, first + own});
    }
  }
  const Index rows = total_rows(all);
  if (rows <= most_rows) return all;
  std::vector<Stretch> thinned(divide_up(std::ssize(all) * most_rows, rows));
  for (std::size_t k = 0; k < thinned.size(); ++k)
    thinned[k] = all[(2 * k + 1) * all.size() / (2 * thinned.size())];
  return thinned;
}

Sequence sequence_of(const SeriesProblem& problem, const Stretch& stretch, Index lead) {
  const Dataset& data = problem.recordings[stretch.recording];
  const Index warmup = std::min(lead, stretch.first);
  const auto rows_of = [&](const Matrix& all) -> Matrix {
    return all.middleRows(stretch.first - warmup, warmup + stretch.rows());
  };
  Sequence sequence{rows_of(data.inputs),
                    rows_of(data.targets),
                    data.weights.size() > 0 ? rows_of(data.weights) : Matrix(),
                    {},
                    warmup};
  if (problem.feedback) sequence.measured = sequence.targets.topRows(warmup);
  return sequence;
}

}  // namespace widrow
