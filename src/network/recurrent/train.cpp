// From sequences and tables to the tracks of an objective.
#include <fmt/format.h>

#include "network/recurrent/circuit.h"
#include "network/recurrent/objective.h"
#include "widrow/core/error.h"

namespace widrow {
namespace recurrent {
namespace {

void add_targets(Track& track, const Matrix& targets, const Matrix& weights, Index first_row) {
  track.targets = rows_of(targets).from(first_row);
  if (weights.size() > 0) track.weights = rows_of(weights).from(first_row);
  track.weight_step = weights.cols() > 1;
}

Track checked_track(const Circuit& circuit, const Sequence& sequence, Pooling pooling) {
  const Index steps = sequence.steps();
  const Index rows = sequence.targets.rows();
  circuit.check_widths(sequence.inputs, sequence.measured);
  circuit.memory.check(sequence.start, true);
  if (rows != steps && (rows != 1 || steps == 0))
    throw InvalidArgument(fmt::format(
        "there are {} steps but {} rows of targets; give a row for each step, or one for them all",
        steps, rows));
  if (sequence.warmup < 0)
    throw InvalidArgument(fmt::format("the warm-up is {} but must be 0 or more", sequence.warmup));
  if (sequence.measured.array().isInf().any())
    throw InvalidArgument("a measured output is infinite; it must be finite, or NaN if missing");
  if (steps == 0) return {};
  check_examples(sequence.inputs, sequence.targets, sequence.weights, circuit.output_count());

  Track track = track_of(sequence.inputs, &sequence.start, sequence.measured);
  add_targets(track, sequence.targets, sequence.weights, 0);
  track.first_scored = sequence.warmup;
  if (rows < steps) {
    track.targets.stride = track.weights.stride = 0;
    track.is_pooled = pooling == Pooling::mean && sequence.warmup < steps;
    if (!track.is_pooled) track.first_scored = std::max(sequence.warmup, steps - 1);
  }
  return track;
}

Rows chosen_among(const std::optional<Rows>& chosen, Index count, const char* what) {
  for (const Index number : chosen.value_or(Rows()))
    if (number < 0 || number >= count)
      throw InvalidArgument(
          fmt::format("there is no {} {} among {}, numbered from 0", what, number, count));
  return chosen ? *chosen : all_rows(count);
}

}  // namespace

void check_examples(const MatrixView& inputs, const MatrixView& targets, const MatrixView& weights,
                    Index outputs) {
  if (targets.cols() != outputs)
    throw InvalidArgument(fmt::format("the network has {} outputs but the targets have {} columns",
                                      outputs, targets.cols()));
  Dataset{inputs, Matrix(inputs.rows(), 0)}.check();
  Dataset{Matrix(targets.rows(), 0), targets, weights}.check();
}

void check_clip(double clip) {
  if (!(clip > 0)) throw InvalidArgument(fmt::format("clip is {} but must be above 0", clip));
}

void clip_gradient(Vector& gradient, double scale, double clip) {
  if (clip == infinity) return;
  const double quick = gradient.norm();
  const double norm = std::isinf(quick) ? gradient.stableNorm() : quick;
  if (norm > clip / scale) gradient *= clip / scale / norm;
}

}  // namespace recurrent

std::unique_ptr<GaussNewtonObjective> make_sequence_objective(const Network& network,
                                                              const Sequences& data,
                                                              const SequenceOptions& options) {
  if (options.window < 1)
    throw InvalidArgument(fmt::format("window is {} but must be 1 or more", options.window));
  recurrent::check_clip(options.clip);
  const recurrent::Circuit circuit(network, 1, {});
  std::vector<recurrent::Track> tracks;
  for (const Index number :
       recurrent::chosen_among(options.sequences, std::ssize(data), "sequence")) {
    try {
      tracks.push_back(recurrent::checked_track(circuit, data[number], options.pooling));
    } catch (const InvalidArgument& error) {
      throw InvalidArgument(fmt::format("in sequence {}, {}", number + 1, error.what()));
    }
  }
  return recurrent::make_track_objective(network, std::move(tracks), options);
}

std::unique_ptr<GaussNewtonObjective> make_row_objective(const Network& network,
                                                         const Dataset& data,
                                                         const ObjectiveOptions& options) {
  recurrent::refuse_dynamic(network);
  if (options.sparsity.strength != 0)
    throw InvalidArgument("a sparsity penalty needs a network of summed dot products; set it to 0");
  data.check();
  if (data.inputs.cols() != network.input_count() || data.targets.cols() != network.output_count())
    throw InvalidArgument(fmt::format(
        "the network has {} inputs and {} outputs, but the data has {} and {}",
        network.input_count(), network.output_count(), data.inputs.cols(), data.targets.cols()));
  std::vector<recurrent::Track> tracks;
  for (const Index row : recurrent::chosen_among(options.rows, data.rows(), "row")) {
    tracks.push_back({1, recurrent::rows_of(data.inputs).from(row)});
    recurrent::add_targets(tracks.back(), data.targets, data.weights, row);
  }
  return recurrent::make_track_objective(
      network, std::move(tracks),
      {.loss = options.loss, .loss_width = options.loss_width, .prior = options.prior});
}

TrainReport train_on_sequences(Network& network, const Sequences& data, const TrainOptions& options,
                               const SequenceSetup& setup) {
  const auto objective = make_sequence_objective(network, data, setup.objective);
  std::unique_ptr<Objective> validation;
  if (setup.validation) {
    SequenceOptions all = setup.objective;
    all.sequences.reset();
    validation = make_sequence_objective(network, *setup.validation, all);
  }
  Vector weights = network.weights();
  TrainReport report = minimize(*objective, weights, options, setup.callback, validation.get());
  network.set_weights(weights);
  return report;
}

}  // namespace widrow
