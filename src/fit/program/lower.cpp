#include "widrow/fit/lower.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "widrow/core/error.h"

namespace widrow {
namespace {

/// A vector of one number from each item.
template <class Items, class Number>
Vector number_of_each(const Items& items, const Number& number) {
  Vector numbers(std::ssize(items));
  for (Index i = 0; const auto& item : items) numbers[i++] = std::invoke(number, item);
  return numbers;
}

class Lowering {
 public:
  using Value = Program::Value;
  using enum Program::Function;

  Lowering(const Encoding& encoding, bool any_row)
      : encoding_(encoding),
        any_row_(any_row),
        program_(std::ssize(encoding.inputs)),
        used_(encoding.inputs.size()),
        had_gaps_(encoding.inputs.size()) {
    for (const Feature& feature : encoding.features) {
      used_[feature.variable] = true;
      if (feature.kind == Feature::Kind::missing) had_gaps_[feature.variable] = true;
    }
  }

  Program run(const Programmable& model, const std::vector<ErrorBars>& bars,
              std::optional<double> level) {
    const Value features = encode();
    Value outputs = model.add_steps(program_, features);
    // 0 times an infinity or a NaN is NaN, which no transfer function then has the chance to hide.
    if (any_row_)
      outputs = program_.map(add, outputs,
                             program_.reduce(add, program_.map_with(multiply, features, 0)));
    program_.add_output("y", decode(outputs));
    program_.add_output("in_range", in_range());
    if (level) {
      const Value half = half_widths(bars, *level, features, outputs);
      program_.add_output("lower", decode(program_.map(subtract, outputs, half)));
      program_.add_output("upper", decode(program_.map(add, outputs, half)));
    }
    return std::move(program_);
  }

 private:
  /// Computes each group of positions with `make`, and puts the results back in order.
  template <class Key, class Make>
  Value by_groups(const std::map<Key, Rows>& groups, Index size, const Make& make) {
    std::vector<Value> parts;
    Rows places(size);
    for (Index place = 0; const auto& [key, positions] : groups) {
      parts.push_back(make(key, positions));
      for (const Index position : positions) places[position] = place++;
    }
    return program_.gather(program_.join(parts), places);
  }

  Value encode() {
    using Recipe = std::tuple<Feature::Kind, bool, bool>;
    std::map<Recipe, Rows> groups;
    for (Index j = 0; const Feature& feature : encoding_.features)
      groups[{feature.kind,
              feature.kind == Feature::Kind::value && encoding_.inputs[feature.variable].log,
              any_row_ || had_gaps_[feature.variable]}]
          .push_back(j++);
    return by_groups(groups, std::ssize(encoding_.features),
                     [&](const Recipe& recipe, const Rows& positions) {
                       const auto [kind, takes_log, guarded] = recipe;
                       return encode_alike(positions, kind, takes_log, guarded);
                     });
  }

  Value encode_alike(const Rows& positions, Feature::Kind kind, bool takes_log, bool guarded) {
    std::vector<Feature> features;
    Rows variables;
    for (const Index position : positions) {
      features.push_back(encoding_.features[position]);
      variables.push_back(features.back().variable);
    }
    const Value raw = program_.gather(Program::input, variables);
    Value value = takes_log ? program_.map(log, raw) : raw;
    if (kind == Feature::Kind::missing) value = program_.map(is_missing, raw);
    if (kind == Feature::Kind::level)
      value = program_.map_with(equal, raw, number_of_each(features, &Feature::level));
    value = program_.map_with(subtract, value, number_of_each(features, &Feature::center));
    value = program_.map_with(multiply, value,
                              number_of_each(features, &Feature::scale).cwiseInverse());
    if (!guarded || kind == Feature::Kind::missing) return value;
    if (kind == Feature::Kind::value) return program_.map(unless_missing, raw, value);
    const Vector counts = number_of_each(
        variables, [&](Index variable) { return encoding_.inputs[variable].levels.size(); });
    const Value from_first = program_.map(at_most, program_.constant(0), raw);
    const Value known = program_.map(multiply, from_first, program_.map_with(less, raw, counts));
    return program_.map(multiply, known, value);
  }

  Value decode(Value outputs) {
    if (encoding_.task != Task::regression) return outputs;
    Value value =
        program_.map_with(multiply, outputs, number_of_each(encoding_.outputs, &Feature::scale));
    value = program_.map_with(add, value, number_of_each(encoding_.outputs, &Feature::center));
    std::map<bool, Rows> groups;
    for (Index j = 0; const Variable& target : encoding_.targets) groups[target.log].push_back(j++);
    return by_groups(groups, std::ssize(encoding_.targets), [&](bool was_log, const Rows& targets) {
      const Value part = program_.gather(value, targets);
      return was_log ? program_.map(exp, part) : part;
    });
  }

  Range supported(Index input) const {
    const Variable& variable = encoding_.inputs[input];
    if (!used_[input] && variable.type != ColumnType::number) return {};
    if (variable.type != ColumnType::text) return variable.range;
    return {0, static_cast<double>(variable.levels.size()) - 1};
  }

  Value in_range() {
    const Rows inputs = all_rows(std::ssize(encoding_.inputs));
    const Vector lows = number_of_each(inputs, [&](Index j) { return supported(j).low; });
    const Vector highs = number_of_each(inputs, [&](Index j) { return supported(j).high; });
    const Vector may_lack =
        number_of_each(inputs, [&](Index j) { return had_gaps_[j] || !used_[j]; });
    const Value above = program_.map(at_most, program_.constant(lows), Program::input);
    Value fine = program_.map(multiply, above, program_.map_with(at_most, Program::input, highs));
    if (may_lack.any())
      fine = program_.map(
          add, fine,
          program_.map_with(multiply, program_.map(is_missing, Program::input), may_lack));
    return program_.reduce(minimum, fine);
  }

  /// The logarithm of ErrorBars::spreads. `sources` is the features, and then the outputs.
  Value log_spread(const ErrorBars& bars, Index target, Value sources) {
    using Step = ErrorBars::Step;
    const std::vector<Step> steps =
        bars.steps.empty() ? std::vector{Step{-1, 0, 0, 0}} : bars.steps;
    Rows picks;
    for (const Step& step : steps)
      picks.push_back(step.feature < 0 ? std::ssize(encoding_.features) + target : step.feature);
    Value value = program_.gather(sources, picks);
    value = program_.map_with(subtract, value, number_of_each(steps, &Step::center));
    value = program_.map_with(multiply, value, number_of_each(steps, &Step::slope));
    return program_.affine(number_of_each(steps, &Step::height).transpose(),
                           program_.map(tanh, value), Vector::Zero(1));
  }

  Value half_widths(const std::vector<ErrorBars>& bars, double level, Value features,
                    Value outputs) {
    const Vector reaches =
        number_of_each(bars, [&](const ErrorBars& target) { return target.reach(level); });
    if (std::ranges::all_of(bars, [](const ErrorBars& target) { return target.steps.empty(); }))
      return program_.constant(reaches);
    const Value sources = program_.join({features, outputs});
    std::vector<Value> logs(bars.size());
    for (Index target = 0; target < std::ssize(bars); ++target)
      logs[target] = log_spread(bars[target], target, sources);
    return program_.map_with(multiply, program_.map(exp, program_.join(logs)), reaches);
  }

  const Encoding& encoding_;
  bool any_row_;
  Program program_;
  std::vector<bool> used_;
  std::vector<bool> had_gaps_;
};

}  // namespace

Program lower(const Predictor& predictor, const LowerOptions& options) {
  const auto* model = dynamic_cast<const Programmable*>(&predictor.model());
  if (!model)
    throw InvalidArgument(
        fmt::format("a model of kind {} cannot be exported", predictor.model().kind()));
  if (options.interval)  // for its checks
    predictor.interval(Matrix(0, predictor.encoding().inputs.size()), *options.interval);
  return Lowering(predictor.encoding(), options.any_row)
      .run(*model, predictor.error_bars(), options.interval);
}

}  // namespace widrow
