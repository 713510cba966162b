#include "fit/policy/as_predictor.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "widrow/core/error.h"
#include "widrow/fit/committee.h"
#include "widrow/network/steps.h"

namespace widrow {
namespace {

class RecurrentPolicy final : public Model, public Programmable {
 public:
  explicit RecurrentPolicy(Network network) : network_(std::move(network)) {}

  std::string kind() const override { return "policy"; }
  std::string summary() const override { return "recurrent policy " + network_.shape(); }
  Index input_count() const override { return network_.input_count(); }
  Index output_count() const override { return network_.output_count(); }
  Matrix predict(MatrixView /*x*/) const override {
    throw InvalidArgument("a recurrent policy acts a step at a time; use a Controller");
  }
  Json to_json() const override {
    throw InvalidArgument("save a recurrent policy as a Policy, not as a predictor");
  }
  Program::Value add_steps(Program& program, Program::Value x) const override {
    return add_network_steps(program, network_, x);
  }

 private:
  Network network_;
};

Variable numbered(std::string name, Index count) {
  Variable variable{.name = std::move(name)};
  for (Index number = 0; number < count; ++number)
    variable.levels.push_back(std::to_string(number));
  return variable;
}

}  // namespace

std::shared_ptr<const Model> acting_model(const Policy& policy) {
  const Controller checks(policy);
  Network network = policy.network;
  const Index size = network.output_count();
  const Index last = network.add_layer(
      size, policy.rules.action.count > 0 ? Transfer::winner : Transfer::saturate_symmetric);
  for (Index first = 0; const Index layer : network.outputs) {
    Matrix& weights = network.connect(Source::layer(layer), last).weights.values;
    weights.middleRows(first, weights.cols()).setIdentity();
    first += weights.cols();
  }
  network.outputs = {last};
  if (network.is_dynamic()) return std::make_shared<const RecurrentPolicy>(std::move(network));
  return std::make_shared<const Committee>(std::vector{std::move(network)});
}

void add_plain_input(Encoding& encoding, Variable input) {
  const Index variable = std::ssize(encoding.inputs);
  if (input.levels.empty()) encoding.features.push_back({variable});
  for (Index level = 0; level < std::ssize(input.levels); ++level)
    encoding.features.push_back({variable, Feature::Kind::level, level});
  if (!input.levels.empty()) input.type = ColumnType::text;
  encoding.inputs.push_back(std::move(input));
}

void add_choice(Encoding& encoding, Variable action) {
  encoding.task = Task::classification;
  for (Index level = 0; level < std::ssize(action.levels); ++level)
    encoding.outputs.push_back({0, Feature::Kind::level, level});
  encoding.targets.push_back(std::move(action));
}

Predictor policy_predictor(const Policy& policy) {
  const Space& seen = policy.rules.observation;
  const Space& action = policy.rules.action;
  Encoding encoding;
  if (seen.count > 0) add_plain_input(encoding, numbered("state", seen.count));
  for (Index j = 0; j < seen.low.size(); ++j) {
    const bool is_bounded = seen.high[j] - seen.low[j] < 1e6;
    add_plain_input(encoding, {.name = fmt::format("x{}", j + 1),
                               .range = is_bounded ? Range{seen.low[j], seen.high[j]} : Range{}});
  }
  if (action.count > 0) {
    Variable choice = numbered("action", action.count);
    const Rows codes = all_rows(action.count);
    choice.codes.assign(codes.begin(), codes.end());
    add_choice(encoding, std::move(choice));
  }
  for (Index j = 0; j < action.low.size(); ++j) {
    encoding.targets.push_back(
        {action.low.size() == 1 ? "action" : fmt::format("action{}", j + 1)});
    encoding.outputs.push_back({.variable = j,
                                .center = (action.low[j] + action.high[j]) / 2,
                                .scale = std::max(1e-300, (action.high[j] - action.low[j]) / 2)});
  }
  return {std::move(encoding), acting_model(policy)};
}

}  // namespace widrow
