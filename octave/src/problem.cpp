#include "problem.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "widrow/core/error.h"

namespace widrow::oct {
namespace {

/// Puts zeros in place of missing inputs and delay states, and returns the rows that they reach.
Rows fill_gaps(const Network& network, Series& series) {
  Rows lost;
  if (!series.inputs.hasNaN() && !series.past_inputs.hasNaN() && !series.past_layers.hasNaN())
    return lost;
  Matrix reached = series.inputs;
  if (network.is_dynamic()) {
    Network still = network;  // which cannot make a NaN of its own by diverging
    still.set_weights(Vector::Zero(network.weight_count()));
    reached = run_series(still, series);
  }
  for (Index n = 0; n < series.rows(); ++n)
    if (reached.row(n).hasNaN()) lost.push_back(n);
  for (Matrix* values : {&series.inputs, &series.past_inputs, &series.past_layers})
    *values = values->array().isNaN().select(0, *values);
  return lost;
}

/// Each sample's steps up to its last target that counts.
Sequences weighted_sequences(const Problem& problem, const Matrix& weights) {
  const Series& series = problem.series;
  Sequences sequences;
  for (Index sample = 0; sample < series.samples; ++sample) {
    Index steps = series.steps;
    while (steps > 0 && !weights.row((steps - 1) * series.samples + sample).any()) --steps;
    if (steps == 0) continue;
    Sequence& sequence = sequences.emplace_back(series.sequence(problem.network, sample));
    sequence.inputs.conservativeResize(steps, Eigen::NoChange);
    sequence.targets = series.of_sample(problem.targets, sample).topRows(steps);
    sequence.weights = series.of_sample(weights, sample).topRows(steps);
  }
  return sequences;
}

/// net.trainParam.NAME, or NaN for a trainer that has none.
double optional_parameter(const Struct& net, const std::string& name, Range range) {
  return field(net, "trainParam").scalar_map_value().isfield(name)
             ? parameter(net, "trainParam", name, range)
             : missing;
}

}  // namespace

Problem::Problem(const Struct& net, const Graph& graph, const Struct& given)
    : network(graph.network),
      series(graph, given),
      has_targets(field(given, "has_targets").bool_value()) {
  const Matrix t = samples_of(real_matrix(field(given, "t"), "T"));
  const Matrix error_weights = samples_of(real_matrix(field(given, "weights"), "EW"));
  require_rows(t, has_targets ? graph.outputs.size() : 1, "T");
  refuse_infinity(t, "T");
  if (series.rows() != t.rows() || error_weights.rows() != t.rows() ||
      error_weights.cols() != t.cols())
    throw InvalidArgument("X, T and EW must have the same samples");

  const std::string function = text_field(net, "performFcn");
  if (function.empty()) throw InvalidArgument("net.performFcn is empty; set it to mse or another");
  if (function == "crossentropy") loss = Loss::cross_entropy;
  if (function == "mae" || function == "sae") loss = Loss::absolute;
  is_mean = function != "sse" && function != "sae";
  regularization = function == "msereg"
                       ? 1 - parameter(net, "performParam", "ratio", {1e-9, 1})
                       : parameter(net, "performParam", "regularization", {0, 1 - 1e-9});
  if (text_field(net, "derivFcn") == "staticderiv") derivatives = Derivatives::elman;

  unroll_input_delays(network, series);
  lost_rows = fill_gaps(network, series);
  known = (!t.array().isNaN()).cast<double>();
  if (!has_targets) {
    targets.resize(t.rows(), 0);
    weights = targets;
    return;
  }
  targets = graph.outputs.apply(t);
  known(lost_rows, Eigen::all).setZero();
  const double power = loss == Loss::squared_error ? 2 : loss == Loss::absolute ? 1 : 0;
  units.resize(targets.cols());
  for (Index i = 0; const auto& element : graph.outputs.elements("training an output")) {
    sources.push_back(element.source);
    units[i++] = std::pow(std::abs(element.gain), -power);
  }
  weights = error_weights.cwiseProduct(known)(Eigen::all, sources);
}

Share::Share(const Problem& problem, const Struct& sets, const char* name) {
  const bool by_value = field(sets, "by_value").bool_value();
  Matrix picks = Matrix::Zero(problem.known.rows(), problem.known.cols());
  for (const Index pick : indices(sets, name, by_value ? picks.size() : picks.rows())) {
    if (by_value)
      picks.data()[pick] += 1;
    else
      picks.row(pick).array() += 1;
  }
  for (Index n = 0; n < picks.rows(); ++n)
    if (picks.row(n).any()) rows.push_back(n);
  weights = problem.weights.cwiseProduct(picks(Eigen::all, problem.sources));
  count = problem.known.cwiseProduct(picks).sum();
}

Performance::Performance(const Problem& problem, const Share& share)
    : regularization_(problem.regularization) {
  if (!share.weights.any()) return;
  const Matrix weights = share.weights * (problem.units / problem.unit()).asDiagonal();
  // So narrow that the absolute loss is |e| to rounding.
  const double width = problem.loss == Loss::absolute ? 1e-16 : 1;
  if (problem.network.is_dynamic()) {
    sequences_ = weighted_sequences(problem, weights);
    error = make_sequence_objective(
        problem.network, sequences_,
        {.loss = problem.loss, .loss_width = width, .derivatives = problem.derivatives});
  } else {
    rows_ = {problem.series.inputs(share.rows, Eigen::all), problem.targets(share.rows, Eigen::all),
             weights(share.rows, Eigen::all)};
    if ((rows_.weights.array() == 1).all()) rows_.weights.resize(0, 0);
    error = make_objective(problem.network, rows_, {.loss = problem.loss, .loss_width = width});
  }
  count = problem.is_mean ? share.count : 1;
  scale = (1 - regularization_) * (problem.loss == Loss::cross_entropy ? 1 : 2) * problem.unit() /
          count;
}

History::History(const Struct& net)
    : net_(net),
      goal_(optional_parameter(net, "goal", {})),
      show_(parameter(net, "trainParam", "showCommandLine", {}) != 0
                ? parameter(net, "trainParam", "show", {0})
                : missing),
      max_fail_(optional_parameter(net, "max_fail", {0})) {}

const char* History::reason() const {
  if (states.at("perf").back() <= goal_) return "Performance goal met.";
  return max_fail_ >= 1 && failures_ >= max_fail_ ? "Validation stop." : nullptr;
}

bool History::add_epoch(double seconds, double perf, double vperf, double tperf) {
  octave_quit();  // throws after Ctrl-C
  ++epochs_;
  std::vector<double>& validation = states["vperf"];
  validation.push_back(vperf);
  if (std::isnan(validation.front()) || vperf < validation[best_epoch_]) {
    best_epoch_ = epochs_;
    failures_ = 0;
  } else if (vperf != validation[best_epoch_]) {  // an adaptive rate may undo many steps at first
    ++failures_;
  }
  states["epoch"].push_back(epochs_);
  states["time"].push_back(seconds);
  states["perf"].push_back(perf);
  states["tperf"].push_back(tperf);
  states["val_fail"].push_back(failures_);
  if (std::fmod(epochs_, show_) == 0) {
    octave_stdout << fmt::format("{}, Epoch {}/{}", text_field(net_, "trainFcn"), epochs_,
                                 parameter(net_, "trainParam", "epochs", {}));
    if (!std::isnan(perf))
      octave_stdout << fmt::format(", {} {:g}/{:g}", text_field(net_, "performFcn"), perf, goal_);
    octave_stdout << '\n' << std::flush;
  }
  return reason() != nullptr;
}

Struct History::record(const char* stop, int best_epoch) const {
  Struct record;
  record.assign("stop", reason() ? reason() : stop);
  record.assign("num_epochs", epochs_);
  record.assign("best_epoch", best_epoch);
  for (const auto& [name, values] : states) record.assign(name, row_of(values));
  return record;
}

}  // namespace widrow::oct
