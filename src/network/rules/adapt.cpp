#include "widrow/network/adapt.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "widrow/core/error.h"
#include "widrow/core/random.h"

namespace widrow {
namespace {

/// LMS and Oja's rule are stable while the rate times the greatest eigenvalue of an update's sum of
/// p p' is below 1, and the sum of |p|^2 bounds that. Pulls must not add up to more than 1.
double stable_rate(Rule rule, const Network& network, const Dataset& data, Index batch) {
  double taps = 1;
  for (const Connection& link : network.connections)
    taps = std::max<double>(taps, link.delays.size());
  Vector powers = taps * data.inputs.rowwise().squaredNorm().array() + 1;
  const Vector weights = data.weights.size() > 0 ? Vector(data.weights.rowwise().maxCoeff())
                                                 : Vector::Ones(data.rows());
  powers.array() *= weights.array();
  if (!(powers.sum() > 0)) return usual_rate(rule);
  const bool is_whole = batch >= data.rows();
  switch (rule) {
    case Rule::lms:
    case Rule::delta: return is_whole ? 1 / powers.sum() : 0.2 / (batch * powers.maxCoeff());
    case Rule::oja:
    case Rule::sanger: return is_whole ? 0.5 / powers.sum() : 0.1 / (batch * powers.maxCoeff());
    case Rule::perceptron:
    case Rule::normalized_perceptron:
    case Rule::hebb:
    case Rule::correlation:
    case Rule::conscience: return usual_rate(rule);
    case Rule::normalized_lms:
    case Rule::som: return usual_rate(rule) / (batch * weights.maxCoeff());
    default: return std::min(usual_rate(rule), 1 / (batch * weights.maxCoeff()));
  }
}

/// Gives rates to the rules that have none, for as long as it lives.
class LentRates {
 public:
  LentRates(Adapter& adapter, const Dataset& data, Index batch) {
    for (auto* list : {&adapter.rules.connections, &adapter.rules.biases})
      for (auto& rule : *list)
        if (rule && !rule->rate) {
          rule->rate = stable_rate(rule->rule, adapter.network, data, batch);
          lent_.push_back(&*rule);
        }
  }
  LentRates(const LentRates&) = delete;
  LentRates& operator=(const LentRates&) = delete;
  ~LentRates() {
    for (RuleOptions* rule : lent_) rule->rate.reset();
  }

 private:
  std::vector<RuleOptions*> lent_;
};

void check_rows(const Adapter& adapter, const Dataset& data, const AdaptOptions& options) {
  check_options(options);
  if (data.rows() == 0) throw InvalidArgument("there are no rows to adapt to");
  if (data.targets.size() > 0)
    data.check();
  else
    Dataset{data.inputs, Matrix::Zero(data.rows(), 1), data.weights}.check();
  if (options.shuffle && adapter.network.is_dynamic())
    throw InvalidArgument("a network with delays takes its rows in order; leave shuffle off");
}

/// Runs one epoch's updates. False if the callback stopped it.
bool run_updates(Adapter& adapter, const Dataset& data, const Rows& order, Index batch,
                 const std::function<Next()>& after_update, Matrix& outputs) {
  const Index together = adapter.network.is_dynamic() ? 1 : batch;
  const auto part = [](const Matrix& values, const auto& rows) {
    return values.size() > 0 ? Matrix(values(rows, Eigen::all)) : Matrix();
  };
  for (Index first = 0; first < data.rows(); first += together) {
    const Rows rows(order.begin() + first, order.begin() + std::min(first + together, data.rows()));
    outputs(rows, Eigen::all) = adapter.accumulate(
        Matrix(data.inputs(rows, Eigen::all)), part(data.targets, rows), part(data.weights, rows));
    if ((first + together) % batch != 0 && first + together < data.rows()) continue;
    if (!std::isfinite(adapter.apply())) break;
    if (after_update() == Next::stop) return false;
  }
  return true;
}

struct Mistakes {
  double mean_square = missing;
  Index rows = 0;
};

Mistakes mistakes_of(const Dataset& data, const Matrix& outputs) {
  Mistakes mistakes;
  double sum = 0;
  double total = 0;
  for (Index row = 0; row < data.targets.rows(); ++row) {
    bool is_wrong = false;
    for (Index j = 0; j < data.targets.cols(); ++j)
      if (const double weight = data.weight(row, j); weight > 0) {
        sum += weight * std::pow(data.targets(row, j) - outputs(row, j), 2);
        total += weight;
        is_wrong |= data.targets(row, j) != outputs(row, j);
      }
    mistakes.rows += is_wrong;
  }
  if (total > 0) mistakes.mean_square = sum / total;
  return mistakes;
}

bool uses_any(const NetworkRules& rules, std::initializer_list<Rule> some) {
  return std::ranges::any_of(rules.connections, [&](const auto& rule) {
    return rule && std::ranges::count(some, rule->rule) > 0;
  });
}

/// The perceptron's rule would never end with outputs that cannot equal the targets.
void check_perceptron(const Network& network, const Matrix& targets) {
  if (targets.cols() != network.output_count()) return;  // which the first step refuses
  for (Index first = 0; const Index number : network.outputs) {
    const Layer& layer = network.layers[number];
    if (layer.transfer == Transfer::linear)
      throw InvalidArgument(
          "the perceptron's rule needs units whose transfer is step or sign; for linear ones, use "
          "lms");
    const bool is_threshold = layer.transfer == Transfer::step || layer.transfer == Transfer::sign;
    const double low = layer.transfer == Transfer::sign ? -1 : 0;
    for (Index row = 0; is_threshold && row < targets.rows(); ++row)
      for (const double target : targets.row(row).segment(first, layer.size))
        if (target != low && target != 1 && !std::isnan(target))
          throw InvalidArgument(
              fmt::format("a target in row {} is {}, which a {} unit cannot give; use targets of 0 "
                          "and 1 with step, or -1 and 1 with sign",
                          row + 1, target, name_of(layer.transfer)));
    first += layer.size;
  }
}

}  // namespace

void AdaptOptions::declare(OptionList& list) {
  list.add("max_epochs", max_epochs, "The most passes over the rows", {1});
  list.add("batch_size", batch_size, "The rows in each update; 0 for all", {0});
  list.add("shuffle", shuffle, "Take the rows in a new random order in each epoch");
  list.add("tolerance", tolerance, "Stop after an epoch that changes no weight by more", {0});
  list.add("seed", seed, "The seed of the shuffling", {0});
}

AdaptReport adapt(Adapter& adapter, const Dataset& data, const AdaptOptions& options,
                  const AdaptCallback& callback) {
  check_rows(adapter, data, options);
  const Index batch =
      options.batch_size == 0 ? data.rows() : std::min(options.batch_size, data.rows());
  const LentRates rates(adapter, data, batch);
  const DelayLines first_delays = adapter.delays;
  // A perceptron that cannot separate the rows may well end each epoch with the same weights.
  const bool may_settle = !uses_any(adapter.rules, {Rule::perceptron, Rule::normalized_perceptron});
  if (!may_settle) check_perceptron(adapter.network, data.targets);
  AdaptReport report;
  const auto end = [&](StopReason reason, std::string message) {
    report.stop_reason = reason;
    report.message = std::move(message);
    return std::move(report);
  };
  Mistakes mistakes;
  for (int epoch = 0; epoch < options.max_epochs; ++epoch) {
    Rows order = all_rows(data.rows());
    if (options.shuffle) Random(Random(options.seed).branch(epoch)).shuffle(order);
    adapter.delays = first_delays;
    report.outputs.setConstant(data.rows(), adapter.network.output_count(), missing);
    const Vector before = adapter.network.weights();
    const auto after_update = [&] {
      return callback ? callback(epoch, adapter.network) : Next::proceed;
    };
    if (!run_updates(adapter, data, order, batch, after_update, report.outputs))
      return end(StopReason::callback, "asked to stop");
    const Vector moves = (adapter.network.weights() - before).cwiseAbs();
    if (!(moves.array() < 1e100).all()) {
      adapter.network.set_weights(before);
      for (auto* states : {&adapter.connection_states, &adapter.bias_states})
        for (RuleState& state : *states) state.last_change = {};
      return end(StopReason::diverged,
                 fmt::format("the weights diverged in epoch {}; lower the rate", epoch + 1));
    }
    if (before.isZero(0) && moves.isZero(0) &&
        uses_any(adapter.rules, {Rule::hebb, Rule::oja, Rule::sanger, Rule::instar}))
      throw InvalidArgument(
          "under a Hebbian rule, weights that are all zero give no output and never move; "
          "initialize the network, or use the rule correlation to learn from targets");
    mistakes = mistakes_of(data, report.outputs);
    report.losses.push_back(mistakes.mean_square);
    ++report.epochs;
    if (mistakes.mean_square == 0 && mistakes.rows == 0)
      return end(StopReason::goal, fmt::format("every row was right in epoch {}", epoch + 1));
    if (may_settle && (moves.array() <= options.tolerance).all())
      return end(StopReason::converged, fmt::format("the weights settled in epoch {}", epoch + 1));
  }
  if (may_settle)
    return end(StopReason::max_epochs, fmt::format("reached max_epochs, {}", options.max_epochs));
  return end(
      StopReason::max_epochs,
      fmt::format("did not converge: {} of {} rows were still wrong in epoch {}. Unless more "
                  "epochs help, no plane separates the classes, and they need a hidden layer",
                  mistakes.rows, data.rows(), options.max_epochs));
}

AdaptReport adapt(Network& network, const RuleOptions& rule, const Dataset& data,
                  const AdaptOptions& options, const AdaptCallback& callback) {
  Adapter adapter(network, NetworkRules::all(network, rule));
  AdaptReport report = adapt(adapter, data, options, callback);
  network = std::move(adapter.network);
  return report;
}

}  // namespace widrow
