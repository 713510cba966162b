// One-step training is a plain regression, and quick, but its errors build up in a free run. A long
// free run's own error has many minima. So the loop is closed over short segments, each of which
// starts from measured values, and then over longer ones (multiple shooting; Ribeiro et al. 2020).
#include "fit/narx/member.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fit/series/arx.h"
#include "widrow/network/initialize.h"

namespace widrow {
namespace {

/// An objective whose residuals count as fewer than they are. Neighbouring errors of a free run are
/// much alike, and taking each as fresh evidence would leave the weights too free.
class Discounted final : public GaussNewtonObjective {
 public:
  Discounted(GaussNewtonObjective& whole, double repeats) : whole_(whole), repeats_(repeats) {}

  Index size() const override { return whole_.size(); }
  Index rows() const override { return whole_.rows(); }
  double loss_scale() const override { return whole_.loss_scale(); }
  double value(const Vector& weights) override { return whole_.value(weights); }
  double value_and_gradient(const Vector& weights, Vector& gradient) override {
    return whole_.value_and_gradient(weights, gradient);
  }
  double batch_gradient(const Vector& weights, std::span<const Index> batch, Precision precision,
                        Vector& gradient) override {
    return whole_.batch_gradient(weights, batch, precision, gradient);
  }
  Linearization& linearize(const Vector& weights, Precision precision) override {
    return whole_.linearize(weights, precision);
  }
  bool has_mixed_precision() const override { return whole_.has_mixed_precision(); }
  double linearization_bytes() const override { return whole_.linearization_bytes(); }
  std::optional<Index> residual_count() const override {
    return static_cast<Index>(std::ceil(whole_.residual_count().value_or(0) / repeats_));
  }
  Rows prior_groups() const override { return whole_.prior_groups(); }

 private:
  GaussNewtonObjective& whole_;
  double repeats_;
};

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

/// How many residuals in a row are worth one, from their correlation with the next.
double repeats_among(const Network& network, const Sequences& sequences) {
  double squares = 0;
  double products = 0;
  const std::vector<Matrix> outputs = SequenceSimulator(network).run(sequences);
  for (std::size_t k = 0; k < outputs.size(); ++k) {
    const Matrix errors = held_where_missing(outputs[k] - sequences[k].targets);
    const Index pairs = errors.rows() - 1;
    squares += errors.squaredNorm();
    products += errors.topRows(pairs).cwiseProduct(errors.bottomRows(pairs)).sum();
  }
  const double correlation = products / squares;
  return correlation > 0 ? std::min((1 + correlation) / (1 - correlation), 1e3) : 1;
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
  Rows stages;
  for (Index length = std::min(longest, problem.horizon.value_or(knob("LEN", 256))); length > 1;
       length = length > knob("SHORT", 24) ? divide_up(length, knob("GROW", 4)) : 0)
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
  const auto objective = make_objective(member.plain, rows, {.prior = Prior::connection});
  TrainReport report = job.minimize(*objective, weights, stage_options(member, stage_epochs));
  if (report.history.empty()) return;
  member.report = std::move(report);
  member.plain.set_weights(weights);
  member.network = member.taps.close(member.plain);
}

void NarxTraining::train_closed(NarxMember& member, Index length, int stage_epochs,
                                const Job& job) const {
  // Overlapping segments show each row at several horizons, and fill the processor's vectors.
  const Index rows = total_rows(stretches);
  const Index overlap = std::clamp<Index>(
      problem.horizon ? most_rows / rows : divide_up(8 * length, rows), 1, knob("OVER", 3));
  const std::vector<Stretch> segments =
      cut_segments(stretches, member.taps.longest(), length, overlap, most_rows);
  const Sequences sequences = measured_segments(problem, member, segments);
  if (sequences.empty()) return;
  const auto whole = make_sequence_objective(member.network, sequences,
                                             {.prior = static_cast<Prior>(knob("PRIOR", 1))});
  Vector weights = member.network.weights();
  const double loss = whole->value(weights) * whole->loss_scale();
  if (!std::isfinite(loss)) return;
  const double repeats = std::max(1.0, 1.0 * total_rows(segments) / rows) *
                         std::pow(repeats_among(member.network, sequences), knob("REP", 0.5));
  Discounted objective(*whole, repeats);
  TrainOptions chosen = stage_options(member, stage_epochs);
  // A decay is the residuals' variance over the weights', and the first has changed.
  if (member.report.evidence && member.report.evidence->noise > 0)
    chosen.group_decay *= std::clamp(repeats * loss / std::pow(member.report.evidence->noise, 2),
                                     1.0, knob("JUMP", 30));
  TrainReport report = job.minimize(objective, weights, chosen);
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
  if (!classes) {  // it starts as the linear model, which the hidden units then correct
    const Network linear = fit_linear(rows);
    member.plain.layers.back().bias = linear.layers.back().bias;
    Random random(job.seed());
    for (Connection& connection : member.plain.connections) {
      Matrix& values = connection.weights.values;
      if (connection.to != member.plain.outputs.front()) {
        values *= knob("INIT", 1);
        for (double& bias : member.plain.layers[connection.to].bias->values.reshaped())
          bias = random.uniform(-1, 1) * knob("BIAS", 1);
      } else if (connection.from.is_input)
        values = linear.connections.front().weights.values;
      else
        values *= 0.01;
    }
  }
  const Rows stages = lengths(member.taps);
  const double share = 1.0 / (stages.size() + 1);
  train_open(member, rows, stages.empty() ? epochs : knob("OPEN", 0.5) * epochs,
             job.part("open loop", share));
  for (const Index length : stages)
    if (member.is_trained() && !job.cuts_short())
      train_closed(member, length, length == stages.back() ? epochs : knob("MID", 0.4) * epochs,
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
