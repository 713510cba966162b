#include "fit/rnn/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fit/series/arx.h"
#include "fit/series/discounted.h"
#include "widrow/core/error.h"
#include "widrow/network/initialize.h"

namespace widrow {
namespace {

bool forms_curvature(Trainer trainer) {
  return trainer == Trainer::lm || trainer == Trainer::bayes;
}

bool feeds_output_back(const Network& network) {
  return std::ranges::count(network.connections, Source::layer(network.outputs.front()),
                            &Connection::from) > 0;
}

/// Each target of a classifier gets a softmax layer of its own, in place of the one output layer.
void split_heads(Network& network, const std::vector<Index>& classes) {
  if (classes.size() < 2) return;
  if (feeds_output_back(network))
    throw InvalidArgument("this architecture takes one target of classes; fit each by itself");
  const Index first = network.outputs.front();
  std::vector<Connection> entering = network.connections;
  std::erase_if(entering, [&](const Connection& connection) { return connection.to != first; });
  std::erase_if(network.connections,
                [&](const Connection& connection) { return connection.to == first; });
  network.layers.pop_back();
  network.outputs.clear();
  for (const Index count : classes) {
    network.outputs.push_back(network.add_layer(count, Transfer::softmax));
    for (const Connection& like : entering)
      network.connect(like.from, network.outputs.back(), like.delays);
  }
}

/// Copies whose inputs have noise added, some in each row and some over each whole sequence. A few
/// hundred labelled sequences are otherwise learnt by heart.
Sequences with_noise(const Sequences& data, double deviation, std::uint64_t seed) {
  double numbers = 0;
  for (const Sequence& sequence : data) numbers += sequence.inputs.size();
  const double copies = std::clamp(std::min(4000.0 / data.size(), 4e6 / numbers), 1.0, 32.0);
  Random random(Random(seed).branch(1));
  Sequences noisy;
  for (int copy = 0; copy < copies; ++copy)
    for (Sequence sequence : data) {
      for (auto column : sequence.inputs.colwise()) {
        const double offset = random.normal() / 2;
        for (double& value : column) value += deviation * (offset + random.normal());
      }
      noisy.push_back(std::move(sequence));
    }
  return noisy;
}

}  // namespace

RnnWorks::RnnWorks(const SeriesProblem& problem, const RnnOptions& options)
    : problem_(problem),
      options_(options),
      rows_(total_rows(problem.everything())),
      longest_(std::ranges::max_element(problem.recordings, {}, &Dataset::rows)->rows()),
      lead_(problem.feedback ? std::clamp<Index>(problem.warmup, 1, 50)
                             : std::min<Index>(50, longest_ / 5)),
      work_(std::pow(4, static_cast<int>(problem.effort) - 1)) {
  if (options.delays && options.architecture != Architecture::layer_recurrent &&
      options.architecture != Architecture::time_delay)
    throw InvalidArgument(
        "--delays is for --architecture layer_recurrent or time_delay; leave it out");
  if (options.delays &&
      (options.delays->empty() || (options.architecture == Architecture::layer_recurrent &&
                                   std::ranges::min(*options.delays) < 1)))
    throw InvalidArgument("--delays needs a delay, and for a layer's own past one of 1 or more");
  if (options.hidden && options.hidden->empty())
    throw InvalidArgument("a recurrent network needs a hidden layer; give --hidden a size");
  if (options.cell == Cell::none && options.architecture == Architecture::time_delay &&
      problem.input_count() == 0)
    throw InvalidArgument("a time-delay network needs inputs; for a signal's own past, use narx");
  delays_ = options.delays.value_or(Delays{1, 2});
  if (options.architecture == Architecture::time_delay && !options.delays) {
    std::vector<int> dead;
    if (!problem.per_sequence)
      dead = LinearStructure::identify(problem, problem.training, 4000).dead_times;
    if (dead.empty()) dead = {0};
    delays_ = delay_range(std::ranges::min(dead), std::ranges::max(dead) + 12);
  }
  lead_ = std::max<Index>(lead_, std::ranges::max(delays_));
}

Network RnnWorks::build(const std::vector<Index>& hidden) const {
  const bool classes = !problem_.classes.empty();
  const DynamicShape shape{.inputs = problem_.input_count(),
                           .hidden = hidden,
                           .outputs = problem_.output_count(),
                           .output_transfer = classes ? Transfer::softmax : Transfer::linear,
                           .shortcut = !classes && !problem_.per_sequence};
  Network network = [&] {
    if (options_.cell == Cell::lstm) return lstm_network(shape);
    if (options_.cell == Cell::gru) return gru_network(shape);
    switch (options_.architecture) {
      case Architecture::elman: return elman_network(shape);
      case Architecture::jordan: return jordan_network(shape, 0.5);
      case Architecture::layer_recurrent: return layer_recurrent_network(shape, delays_);
      case Architecture::fully_recurrent: return fully_recurrent_network(shape);
      case Architecture::continuous_time: return continuous_time_network(shape);
      case Architecture::time_delay: break;
    }
    return time_delay_network(shape, delays_);
  }();
  split_heads(network, problem_.classes);
  if (!problem_.feedback || options_.architecture == Architecture::time_delay) return network;
  // The last target, measured or else predicted, is one more input.
  const Source output = Source::layer(network.outputs.front());
  if (!feeds_output_back(network)) network.connect(output, 0, {1});
  if (options_.architecture != Architecture::fully_recurrent)
    network.connect(output, output.number, {1});
  return network;
}

Network RnnWorks::start(const RnnRecipe& recipe, std::uint64_t seed) const {
  Network network = build(recipe.hidden);
  initialize(network, Init::glorot, seed);
  if (problem_.per_sequence && recipe.pooling == Pooling::last) spread_memory(network, longest_);
  // A small output layer starts the loop through it stable.
  for (Connection& connection : network.connections)
    if (problem_.feedback && connection.to == network.outputs.front())
      connection.weights.values *= 0.1;
  return network;
}

NetworkDynamics::Traits RnnWorks::traits(const RnnRecipe& recipe) const {
  constexpr std::array nouns{"Elman",           "Jordan",          "layer-recurrent",
                             "fully recurrent", "continuous-time", "time-delay"};
  const bool gated = options_.cell != Cell::none;
  const char* noun = !gated                        ? nouns[static_cast<int>(options_.architecture)]
                     : options_.cell == Cell::lstm ? "LSTM"
                                                   : "GRU";
  return {gated ? name_of(options_.cell) : "rnn", fmt::format("{} network", noun), lead_,
          problem_.per_sequence && recipe.pooling == Pooling::mean};
}

std::vector<RnnRecipe> RnnWorks::candidates() const {
  const bool gated = options_.cell != Cell::none;
  const auto recipe_of = [&](Index units, Pooling pooling) {
    RnnRecipe recipe{options_.hidden.value_or(std::vector{units})};
    recipe.pooling = options_.pooling.value_or(pooling);
    // Forward sensitivities pay while the weights are few, and are exact whatever the derivatives.
    const bool is_small = build(recipe.hidden).weight_count() <= 300 && problem_.classes.empty() &&
                          !problem_.per_sequence && options_.derivatives == Derivatives::bptt &&
                          !options_.learning_rate && !options_.batch_size;
    recipe.trainer = options_.trainer.value_or(is_small ? Trainer::bayes : Trainer::adam);
    return recipe;
  };
  const Index wide = options_.trainer && forms_curvature(*options_.trainer) ? 8 : 32;
  std::vector<RnnRecipe> recipes;
  if (problem_.per_sequence) {
    recipes.push_back(recipe_of(wide, Pooling::mean));
    if (!problem_.classes.empty()) {
      if (problem_.effort != Effort::quick) recipes.push_back(recipes.back());
      recipes.front().noise = 0.5;
    }
    if (!options_.pooling) recipes.push_back(recipe_of(wide, Pooling::last));
    return recipes;
  }
  if (problem_.classes.empty()) recipes.push_back(recipe_of(gated ? 5 : 8, Pooling::last));
  // One start in a few ends unstable, which says nothing of its design.
  const bool has_rival = !options_.hidden && problem_.effort != Effort::quick;
  if (has_rival && !recipes.empty()) recipes.push_back(recipes.back());
  if (recipes.empty() || has_rival)
    recipes.push_back(recipe_of(rows_ < 3000 ? std::min<Index>(16, wide) : wide, Pooling::last));
  return recipes;
}

Sequences RnnWorks::cut(const std::vector<Stretch>& stretches, Pooling pooling, Index length,
                        Index overlap, Index most_rows) const {
  Sequences sequences;
  for (const Stretch& stretch :
       problem_.per_sequence
           ? stretches
           : cut_segments(stretches, problem_.feedback ? lead_ : 0, length, overlap, most_rows)) {
    Sequence sequence = sequence_of(problem_, stretch, lead_);
    if (problem_.per_sequence && pooling == Pooling::mean && !problem_.classes.empty()) {
      // Every step is to name the class, which teaches far more than their mean alone.
      if (sequence.weights.size() == 0) sequence.weights = Matrix::Ones(sequence.steps(), 1);
      sequence.weights /= sequence.steps();
    } else if (problem_.per_sequence) {
      sequence.targets = sequence.targets.topRows(1).eval();
      sequence.weights =
          sequence.weights.topRows(std::min<Index>(1, sequence.weights.rows())).eval();
    }
    if (!sequence.targets.bottomRows(sequence.targets.rows() - sequence.warmup)
             .array()
             .isNaN()
             .all())
      sequences.push_back(std::move(sequence));
  }
  return sequences;
}

TrainOptions RnnWorks::plan(const RnnRecipe& recipe, const Network& network, const Sequences& data,
                            double share) const {
  TrainOptions options{.trainer = recipe.trainer,
                       .tolerance = uses_batches(recipe.trainer) ? 0 : 1e-5,
                       .weight_decay = options_.weight_decay.value_or(0),
                       .learning_rate = options_.learning_rate.value_or(0.01),
                       .batch_size = options_.batch_size.value_or(data.size() < 2000 ? 16 : 32)};
  double epochs = (forms_curvature(recipe.trainer) ? 50 : 500) * std::pow(work_, 0.4);
  if (uses_batches(recipe.trainer)) {
    double steps = 0;
    for (const Sequence& sequence : data) steps += sequence.steps();
    const double batches = divide_up(std::ssize(data), options.batch_size);
    const double affordable = 2e10 * work_ / (steps * (network.weight_count() + 500));
    epochs = std::min(affordable,
                      std::max(recipe.noise > 0 ? 3.0 : 30.0, 800 * std::sqrt(work_) / batches));
  }
  options.max_epochs = options_.max_epochs.value_or(static_cast<int>(std::ceil(share * epochs)));
  return options;
}

TrainedRnn RnnWorks::train(const RnnRecipe& recipe, const std::vector<Stretch>& stretches,
                           const Job& job, const TrainedRnn* earlier) const {
  TrainedRnn trained = earlier ? *earlier : TrainedRnn{start(recipe, job.seed())};
  const Index length = options_.segment.value_or(
      std::max<Index>(16, problem_.horizon.value_or(std::min<Index>(128, rows_ / 6))));
  const bool by_batches = uses_batches(recipe.trainer);
  // Short runs first, where the loop through the output cannot yet carry errors far.
  const bool in_stages = problem_.feedback && !by_batches && length > 32 && !earlier;
  for (const Index own : in_stages ? Rows{16, length} : Rows{length}) {
    const double share = own < length ? 0.3 : 1;
    Sequences data = cut(stretches, recipe.pooling, own,
                         std::clamp<Index>((by_batches ? 64 : 8) * own / rows_, 1, 8),
                         static_cast<Index>(by_batches ? 1e7 : share * 6000 * std::sqrt(work_)));
    if (data.empty()) throw InvalidArgument("no segment has a target to learn; lower --warmup");
    if (problem_.feedback && problem_.horizon && *problem_.horizon < own)
      for (Sequence& sequence : data) {  // measured again after each run to the horizon
        sequence.measured = sequence.targets;
        for (Index row = sequence.warmup; row < sequence.steps(); ++row)
          if ((row - sequence.warmup + 1) % *problem_.horizon != 0)
            sequence.measured.row(row).setConstant(missing);
      }
    if (recipe.noise > 0) data = with_noise(data, recipe.noise, job.seed());
    const auto objective = make_sequence_objective(trained.network, data,
                                                   {.prior = Prior::connection,
                                                    .derivatives = options_.derivatives,
                                                    .window = options_.window,
                                                    .clip = options_.clip,
                                                    .pooling = recipe.pooling});
    TrainOptions options = plan(recipe, trained.network, data, earlier ? 0.5 : share);
    if (earlier) options.learning_rate /= 3;
    if (trained.report.evidence) options.group_decay = trained.report.evidence->weight_decay;
    Vector weights = trained.network.weights();
    if (!trained.report.history.empty() && !std::isfinite(objective->value(weights))) break;
    double repeats = 1;
    if (recipe.trainer == Trainer::bayes && problem_.classes.empty() && !problem_.per_sequence) {
      Index counted = 0;
      for (const Sequence& sequence : data) counted += sequence.steps() - sequence.warmup;
      repeats = std::max(1.0, 1.0 * counted / total_rows(stretches));
      // New weights' errors say nothing yet of how alike the last ones will be.
      if (!trained.report.history.empty())
        repeats *= std::sqrt(repeats_among(residuals_of(trained.network, data)));
    }
    Discounted discounted(*objective, repeats);
    TrainReport report = job.part(fmt::format("segments of {}", own), in_stages ? share / 1.3 : 1)
                             .minimize(repeats > 1 ? discounted : *objective, weights, options);
    if (report.history.empty()) break;
    trained.report = std::move(report);
    trained.network.set_weights(weights);
  }
  return trained;
}

}  // namespace widrow
