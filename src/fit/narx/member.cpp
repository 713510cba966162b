// One-step training is a plain regression, and quick, but its errors build up in a free run. A long
// free run's own error has many minima. So the loop is closed over short segments, each of which
// starts from measured values, and then over longer ones (multiple shooting; Ribeiro et al. 2020).
#include "fit/narx/member.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fit/series/arx.h"
#include "fit/series/discounted.h"
#include "widrow/network/initialize.h"
#include "widrow/network/simulate.h"

namespace widrow {
namespace {

/// Each starts from the measurements before it.
Sequences measured_segments(const SeriesProblem& problem, const NarxMember& member,
                            const std::vector<Stretch>& segments) {
  Sequences sequences;
  Matrix held;
  for (Index held_recording = -1; Stretch segment : segments) {
    const Dataset& data = problem.recordings[segment.recording];
    if (std::exchange(held_recording, segment.recording) != segment.recording)
      held = held_where_missing(data.targets);
    while (segment.first > 0 && segment.rows() > 0 &&
           data.targets.row(segment.first - 1).array().isNaN().all())
      ++segment.first;
    if (segment.rows() == 0) continue;
    Sequence sequence = sequence_of(problem, segment, 0);
    if (sequence.targets.array().isNaN().all()) continue;
    const Index past = std::min<Index>(member.taps.longest(), segment.first);
    for (Index column = 0; const Taps::Line& line : member.taps.inputs)
      sequence.start.inputs.emplace_back(data.inputs.block(
          segment.first - past, std::exchange(column, column + line.columns), past, line.columns));
    sequence.start.layers.resize(member.network.layers.size());
    sequence.start.layers.back() = held.middleRows(segment.first - past, past);
    sequences.push_back(std::move(sequence));
  }
  return sequences;
}

/// The hidden units start with next to no say, and then correct the linear model.
void start_as_linear(Network& network, const Network& linear, std::uint64_t seed) {
  network.layers.back().bias = linear.layers.back().bias;
  Random random(Random(seed).branch(1));
  for (Connection& connection : network.connections) {
    Matrix& values = connection.weights.values;
    if (connection.to != network.outputs.front()) {
      values *= 0.5;
      for (double& bias : network.layers[connection.to].bias->values.reshaped())
        bias = random.uniform(-0.7, 0.7);
    } else {
      values = connection.from.is_input ? linear.connections.front().weights.values
                                        : Matrix(0.01 * values);
    }
  }
}

}  // namespace

Index NarxMember::weight_count() const {
  Index count = hidden.empty() ? 0 : taps.count() * taps.outputs;
  Index entering = taps.count();
  for (const Index units : hidden) count += (std::exchange(entering, units) + 1) * units;
  return count + (entering + 1) * taps.outputs;
}

NetworkDynamics::Traits NarxMember::traits(const SeriesProblem& problem) const {
  return {.noun = !problem.feedback            ? "time-delay network"
                  : problem.signal_count() > 0 ? "NARX network"
                                               : "NAR network",
          .memory = taps.longest(),
          .pooled = problem.per_sequence};
}

Rows NarxTraining::lengths(const Taps& taps) const {
  if (taps.feedback.empty() || options.loop == Loop::open) return {};
  const Index longest = std::ranges::max(stretches, {}, &Stretch::rows).rows();
  constexpr Index longest_segment = 1024;
  Rows stages;
  for (Index length = std::min(longest, problem.horizon.value_or(longest_segment)); length > 1;
       length = length > 24 ? divide_up(length, 4) : 0)
    stages.insert(stages.begin(), length);
  return stages;
}

TrainOptions NarxTraining::stage_options(const NarxMember& member, int stage_epochs) const {
  const bool second_order = options.trainer == Trainer::lm || options.trainer == Trainer::bayes;
  TrainOptions chosen{
      .trainer = options.trainer,
      .max_epochs = options.max_epochs.value_or(stage_epochs * (second_order ? 1 : 10)),
      .tolerance = 1e-5,
      .weight_decay = options.weight_decay};
  if (member.report.evidence) chosen.group_decay = member.report.evidence->weight_decay;
  return chosen;
}

void NarxTraining::train_open(NarxMember& member, const Dataset& rows, int stage_epochs,
                              const Job& job) const {
  Vector weights = member.plain.weights();
  const auto whole = make_objective(member.plain, rows, {.prior = Prior::connection});
  // With no feedback the errors drift, and slow averages would let a network learn that by heart.
  const bool drifts = member.taps.feedback.empty() && problem.classes.empty();
  Discounted objective(
      *whole, drifts ? repeats_among(predict(member.plain, rows.inputs) - rows.targets) : 1);
  TrainReport report = job.minimize(objective, weights, stage_options(member, stage_epochs));
  if (report.history.empty()) return;
  member.report = std::move(report);
  member.plain.set_weights(weights);
  member.network = member.taps.close(member.plain);
}

void NarxTraining::train_closed(NarxMember& member, Index length, int stage_epochs,
                                const Job& job) const {
  // Overlapping segments show each row at several horizons.
  const Index rows = total_rows(stretches);
  const Index overlap = problem.horizon ? std::clamp<Index>(most_rows / rows, 1, 3) : 1;
  std::vector<Stretch> segments =
      cut_segments(stretches, member.taps.longest(), length, overlap, most_rows);
  // A few long runs would leave it free to be thrown by the noise in the values that it starts
  // from.
  if (!problem.horizon && segments.size() < 4 && length > 100)
    std::ranges::copy(cut_segments(stretches, member.taps.longest(), length / 8, 1, most_rows),
                      std::back_inserter(segments));
  const Sequences sequences = measured_segments(problem, member, segments);
  if (sequences.empty()) return;
  const auto whole =
      make_sequence_objective(member.network, sequences, {.prior = Prior::connection});
  Vector weights = member.network.weights();
  if (!std::isfinite(whole->value(weights))) return;
  // A long free run's errors are mostly the model's own, which more freedom would remove; so they
  // are discounted less than a forecast's, which are mostly chance.
  const double repeats =
      std::max(1.0, 1.0 * total_rows(segments) / rows) *
      std::pow(repeats_among(residuals_of(member.network, sequences)), problem.horizon ? 1 : 0.5);
  Discounted objective(*whole, repeats);
  TrainReport report = job.minimize(objective, weights, stage_options(member, stage_epochs));
  if (report.history.empty()) return;
  member.report = std::move(report);
  member.network.set_weights(weights);
}

void NarxTraining::start(NarxMember& member, const Job& job) const {
  const Dataset rows = member.taps.regressors(problem, stretches, most_rows);
  if (rows.rows() == 0 || job.cuts_short()) return;
  const bool classes = !problem.classes.empty();
  member.report = {};
  member.plain = mlp(rows.inputs.cols(), member.hidden,
                     classes ? problem.classes : std::vector{rows.targets.cols()},
                     {options.transfer, classes ? Transfer::softmax : Transfer::linear,
                      member.hidden.empty() ? Shortcuts::none : Shortcuts::output});
  initialize(member.plain, Init::glorot, job.seed());
  if (!classes) start_as_linear(member.plain, fit_linear(rows), job.seed());
  const Rows stages = lengths(member.taps);
  const double share = 1.0 / (stages.size() + 1);
  train_open(member, rows, stages.empty() ? epochs : 3 * epochs / 10, job.part("open loop", share));
  for (const Index length : stages)
    if (member.is_trained() && !job.cuts_short())
      train_closed(member, length, length == stages.back() ? epochs : 4 * epochs / 10,
                   job.part(fmt::format("closed loop of {}", length), share));
}

void NarxTraining::resume(NarxMember& member, const Job& job) const {
  if (job.cuts_short()) return;
  if (const Rows stages = lengths(member.taps); !stages.empty())
    train_closed(member, stages.back(), epochs, job);
  else
    train_open(member, member.taps.regressors(problem, stretches, most_rows), epochs, job);
}

}  // namespace widrow
