// Puts the toolbox's training problem in the library's terms. The toolbox measures errors in the
// targets' own units; the library is given the processed targets, with weights that restore those
// units up to a common factor, so that its trainers always see errors of about 1.
#include "widrow/network/train.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "graph.h"
#include "verbs.h"
#include "widrow/core/error.h"

namespace widrow::oct {
namespace {

struct Problem {
  Dataset data;
  Loss loss = Loss::squared_error;
  bool is_mean = true;
  double regularization = 0;
  double unit = 1;  ///< The library's squared error times this is the toolbox's.
  Vector counts;    ///< The number of targets of each sample that count towards a mean.
};

double parameter(const Struct& net, const std::string& group, const std::string& name,
                 Range range) {
  const std::string what = fmt::format("net.{}.{}", group, name);
  const ::Matrix value = real_matrix(field(field(net, group).scalar_map_value(), name), what);
  if (value.numel() == 1 && value(0) >= range.low && value(0) <= range.high) return value(0);
  throw InvalidArgument(fmt::format(
      "{} is {} but must be one number from {} to {}", what,
      value.numel() == 1 ? fmt::to_string(value(0)) : value.dims().str(), range.low, range.high));
}

Problem make_problem(const Struct& net, const Graph& graph, MatrixView x, MatrixView t,
                     MatrixView error_weights) {
  require_rows(x, graph.inputs.size(), "X");
  require_rows(t, graph.outputs.size(), "T");
  refuse_infinity(x, "X");
  refuse_infinity(t, "T");
  if (x.rows() != t.rows() || error_weights.rows() != t.rows() || error_weights.cols() != t.cols())
    throw InvalidArgument("X, T and EW must have the same samples");
  const std::string function = text_field(net, "performFcn");
  if (function != "mse" && function != "sse" && function != "crossentropy")
    throw InvalidArgument(fmt::format(
        "training with net.performFcn = '{}' is not built yet; use mse, sse or crossentropy",
        function));
  Problem problem{.data = {graph.inputs.apply(x), graph.outputs.apply(t)},
                  .loss = function == "crossentropy" ? Loss::cross_entropy : Loss::squared_error,
                  .is_mean = function != "sse",
                  .regularization = parameter(net, "performParam", "regularization", {0, 1 - 1e-9}),
                  .counts = (!t.array().isNaN()).cast<double>().rowwise().sum()};

  Dataset& data = problem.data;
  const auto elements = graph.outputs.elements("training an output");
  Vector units = Vector::Ones(std::ssize(elements));
  if (problem.loss == Loss::squared_error)
    for (Index i = 0; i < units.size(); ++i) units[i] = std::pow(elements[i].gain, -2);
  problem.unit = units.mean();
  data.weights.resizeLike(data.targets);
  for (Index n = 0; n < data.rows(); ++n) {
    // A missing input makes the outputs NaN, and those are left out of the performance.
    const bool is_lost = data.inputs.row(n).hasNaN();
    if (is_lost) {
      data.inputs.row(n).setZero();
      problem.counts[n] = 0;
    }
    for (Index i = 0; i < units.size(); ++i) {
      const Index source = elements[i].source;
      const bool is_known = !is_lost && !std::isnan(t(n, source));
      data.weights(n, i) = is_known ? error_weights(n, source) * (units[i] / problem.unit) : 0;
    }
  }
  if ((data.weights.array() == 1).all()) data.weights.resize(0, 0);
  return problem;
}

/// The toolbox's performance on some samples: (1 - r) * error + r * mean(w^2).
class Performance final : public Objective {
 public:
  Performance(const Network& network, const Problem& problem, const Rows& rows)
      : regularization_(problem.regularization) {
    const auto counts = [&](Index n) {
      return problem.data.weights.size() == 0 || problem.data.weights.row(n).any();
    };
    if (std::ranges::none_of(rows, counts)) return;
    error = make_objective(network, problem.data, {.loss = problem.loss, .rows = rows});
    count = problem.is_mean ? problem.counts(rows).sum() : 1;
    scale = (1 - regularization_) * (problem.loss == Loss::squared_error ? 2 : 1) * problem.unit /
            count;
  }

  Index size() const override { return error->size(); }
  double value(const Vector& weights) override {
    return error ? scale * error->value(weights) + penalty(weights) : missing;
  }
  double penalty(const Vector& weights) const {
    return regularization_ * weights.squaredNorm() / weights.size();
  }
  /// The library's weight_decay that gives the penalty.
  double weight_decay() const { return 2 * regularization_ / (scale * size()); }
  /// Turns a loss or gradient that the library reports into the toolbox's.
  double report_factor() const { return scale / error->loss_scale(); }

  std::unique_ptr<GaussNewtonObjective> error;  ///< Null if no sample has a target that counts.
  double count = 1;
  double scale = 1;  ///< Of the library's E.

 private:
  double regularization_;
};

/// mu is added to J'J / N in the targets' units; this is the library's damping for a mu of 1.
double damping_unit(const Problem& problem, const Performance& training) {
  return training.count / problem.unit;
}

TrainOptions make_options(const Struct& net, const Problem& problem, const Performance& training) {
  const auto get = [&](const char* name, Range range = {0}) {
    return parameter(net, "trainParam", name, range);
  };
  const auto whole = [](double value) { return static_cast<int>(std::min(value, 2e9)); };
  // Fixed limits on mu and the gradient would end the training at once on targets that are very
  // large or very small, so there the limits follow the targets' size.
  const double extreme = problem.unit / std::clamp(problem.unit, 1e-4, 1e4);
  TrainOptions options{
      .max_epochs = whole(get("epochs")),
      .max_seconds = get("time"),
      .min_gradient = get("min_grad") * std::min(extreme, 1.0) / training.report_factor(),
      .tolerance = 0,
      .patience = whole(get("max_fail") < 1 ? infinity : std::ceil(get("max_fail"))),
      .weight_decay = training.weight_decay(),
      .damping_rule = DampingRule::marquardt};

  const std::string function = text_field(net, "trainFcn");
  if (function == "trainlm" || function == "trainbr") {
    const double unit = damping_unit(problem, training) * extreme;
    options.trainer = function == "trainlm" ? Trainer::lm : Trainer::bayes;
    options.damping = std::max(get("mu", {0, 1e100}) * unit, 1e-300);
    options.damping_decrease = get("mu_dec", {1e-300, 1});
    options.damping_increase = get("mu_inc", {1.001});
    options.max_damping = get("mu_max") * unit;
  } else if (function == "trainscg") {
    options.trainer = Trainer::scg;
    options.scg_sigma = get("sigma", {1e-300});
    options.scg_lambda = get("lambda");
  } else if (function == "trainrp") {
    options.trainer = Trainer::rprop;
    for (const auto& [name, value] :
         {std::pair{"delta0", 0.07}, {"delt_inc", 1.2}, {"delt_dec", 0.5}, {"deltamax", 50.0}})
      if (get(name) != value)
        throw InvalidArgument(
            fmt::format("net.trainParam.{} other than {} is not built yet", name, value));
  } else {
    throw InvalidArgument(fmt::format(
        "net.trainFcn is '{}'; set it to trainlm, trainbr, trainscg or trainrp", function));
  }
  return options;
}

const char* stop_text(const TrainReport& report) {
  switch (report.stop_reason) {
    case StopReason::max_epochs: return "Maximum epoch reached.";
    case StopReason::max_seconds: return "Maximum time elapsed.";
    case StopReason::small_gradient: return "Minimum gradient reached.";
    case StopReason::validation: return "Validation stop.";
    case StopReason::diverged: return "Performance is not finite.";
    default:
      return report.trainer == Trainer::lm || report.trainer == Trainer::bayes
                 ? "Maximum MU reached."
                 : "Minimum step size reached.";
  }
}

/// The rows of tr that have a value for each epoch.
using History = std::map<std::string, std::vector<double>>;

void add_trainer_states(History& history, const TrainReport& report, double damping_unit) {
  for (int best = 0; const Epoch& epoch : report.history) {
    if (!(epoch.validation_loss >= report.history[best].validation_loss)) best = epoch.number;
    history["epoch"].push_back(epoch.number);
    history["time"].push_back(epoch.seconds);
    history["val_fail"].push_back(epoch.number - best);
    if (report.trainer == Trainer::lm || report.trainer == Trainer::bayes)
      history["mu"].push_back(epoch.damping / damping_unit);
    if (report.trainer == Trainer::bayes) history["gamk"].push_back(epoch.effective_parameters);
  }
}

}  // namespace

Values train_network(const Values& arguments) {
  const Struct net = arguments(0).scalar_map_value();
  Graph graph(net);
  graph.require_runnable();
  const Problem problem = make_problem(net, graph, samples_of(real_matrix(arguments(1), "X")),
                                       samples_of(real_matrix(arguments(2), "T")),
                                       samples_of(real_matrix(arguments(3), "EW")));
  const auto performance_on = [&](const char* set) {
    return Performance(graph.network, problem,
                       indices(arguments(4).scalar_map_value(), set, problem.data.rows()));
  };
  Performance training = performance_on("trainInd");
  Performance validation = performance_on("valInd");
  Performance test = performance_on("testInd");
  if (!training.error)
    throw InvalidArgument(
        "no training sample has known inputs and a known target; check the data and "
        "net.divideParam");
  if (training.size() == 0) throw InvalidArgument("the network has no weight that learns");

  const TrainOptions options = make_options(net, problem, training);
  const double goal = parameter(net, "trainParam", "goal", {});
  const bool prints = parameter(net, "trainParam", "showCommandLine", {}) != 0;
  const double show = prints ? parameter(net, "trainParam", "show", {0}) : missing;
  History history;
  Vector latest;
  const auto on_epoch = [&](const Epoch& epoch, const Vector& weights) {
    octave_quit();  // throws after Ctrl-C
    latest = weights;
    const double perf = epoch.loss * training.report_factor() + training.penalty(weights);
    history["perf"].push_back(perf);
    history["vperf"].push_back(epoch.validation_loss);
    history["tperf"].push_back(test.value(weights));
    if (options.trainer == Trainer::bayes) history["ssX"].push_back(weights.squaredNorm());
    if (std::fmod(epoch.number, show) == 0)
      octave_stdout << fmt::format("{}, Epoch {}/{}, {} {:g}/{:g}\n", text_field(net, "trainFcn"),
                                   epoch.number, options.max_epochs, text_field(net, "performFcn"),
                                   perf, goal)
                    << std::flush;
    return perf <= goal ? Next::stop : Next::proceed;
  };
  Vector weights = graph.network.weights();
  const TrainReport report = minimize(*training.error, weights, options, on_epoch,
                                      validation.error ? &validation : nullptr);
  graph.network.set_weights(weights);

  add_trainer_states(history, report, damping_unit(problem, training));
  std::vector<double>& gradients = history["gradient"];
  for (const Epoch& epoch : report.history)
    gradients.push_back(epoch.gradient * training.report_factor());
  if (std::isnan(gradients.back())) {  // the library measures one only to take a step
    Vector gradient;
    training.error->value_and_gradient(latest, gradient);
    const double decay = report.evidence ? report.evidence->weight_decay[0] : options.weight_decay;
    gradients.back() = training.scale * (gradient + decay * latest).norm();
  }
  if (report.evidence) history["gamk"].front() = training.size();

  Struct record;
  record.assign("stop",
                history["perf"].back() <= goal ? "Performance goal met." : stop_text(report));
  record.assign("num_epochs", report.epochs);
  record.assign("best_epoch", report.best_epoch);
  for (const auto& [name, values] : history)
    record.assign(name, from_samples(Eigen::Map<const Matrix>(values.data(), values.size(), 1)));
  return ovl(graph.store_weights(net), record);
}

}  // namespace widrow::oct
