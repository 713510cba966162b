#include "fit/series/conditioner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "widrow/core/error.h"
#include "widrow/network/steps.h"

namespace widrow {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

double longest_of(const std::vector<double>& averages) {
  return averages.empty() ? 1 : std::ranges::max(averages);
}

}  // namespace

std::vector<Conditioner::Wave> Conditioner::calendar(const SampleClock& clock, double span,
                                                     std::vector<std::string>& cycles) {
  struct Cycle {
    const char* name;
    Wave wave;
    int harmonics;
    double fewest_turns;
  };
  // Three harmonics of the week, taken day by day, can give each weekday any value.
  constexpr std::array known{Cycle{"hour", {seconds_in_day}, 3, 3},
                             Cycle{"weekday", {7 * seconds_in_day, seconds_in_day}, 3, 3},
                             Cycle{"season", {seconds_in_year}, 2, 1.9}};
  std::vector<Wave> waves;
  for (const Cycle& cycle : known) {
    const double samples = cycle.wave.period / std::max(clock.seconds(), 1.0);
    if (!clock.is_date() || samples < 2 || span < cycle.fewest_turns * cycle.wave.period) continue;
    cycles.emplace_back(cycle.name);
    for (int k = 1; k <= cycle.harmonics && 2 * k <= samples + 0.01; ++k)
      waves.push_back({cycle.wave.period / k, cycle.wave.grain});
  }
  return waves;
}

Matrix Conditioner::run(MatrixView features, Eigen::Ref<Vector> state) const {
  Matrix outputs(features.rows(), output_count());
  auto held = state.head(feature_count());
  double& count = state[state_size() - 1];
  const double longest = longest_of(averages);
  for (Index row = 0; row < features.rows(); ++row) {
    for (Index j = 0; j < feature_count(); ++j)
      if (!std::isnan(features(row, j))) held[j] = features(row, j);
    count = std::min(count + 1, longest);
    for (Index k = 0; k < std::ssize(averages); ++k) {
      auto average = state.segment(feature_count() + k * signals, signals);
      average += (held.head(signals) - average) / std::min(count, averages[k]);
    }
    outputs.row(row).head(signals) = held.head(signals);
    outputs.row(row).segment(signals, averaged_count()) =
        state.segment(feature_count(), averaged_count());
    for (Index column = signals + averaged_count(); const auto& [period, grain] : waves) {
      const double date = grain > 0 ? std::floor(held[signals] / grain) * grain : held[signals];
      const double angle = (date / period - std::floor(date / period)) * full_turn;
      outputs(row, column++) = std::sin(angle);
      outputs(row, column++) = std::cos(angle);
    }
  }
  return outputs;
}

Matrix Conditioner::run(MatrixView features) const {
  Vector state = Vector::Zero(state_size());
  return run(features, state);
}

Program::Value Conditioner::add_steps(Program& program, Program::Value features) const {
  using enum Program::Function;
  using Value = Program::Value;
  const Value last = program.state(Vector::Zero(feature_count()));
  const Value held = add_forcing_steps(program, features, last);
  program.remember(last, held);
  std::vector<Value> parts;
  if (signals > 0) parts.push_back(program.gather(held, all_rows(signals)));
  if (averaged_count() > 0) {
    const Value counted = program.state(Vector::Zero(1));
    const Value count =
        program.map_with(minimum, program.map_with(add, counted, 1), longest_of(averages));
    program.remember(counted, count);
    for (const double length : averages) {
      const Value average = program.state(Vector::Zero(signals));
      const Value move = program.map(divide, program.map(subtract, parts.front(), average),
                                     program.map_with(minimum, count, length));
      parts.push_back(program.map(add, average, move));
      program.remember(average, parts.back());
    }
  }
  for (const auto& [period, grain] : waves) {
    Value date = program.gather(held, {signals});
    if (grain > 0)
      date = program.map_with(multiply, program.map(floor, program.map_with(divide, date, grain)),
                              grain);
    const Value turns = program.map_with(divide, date, period);
    const Value angle = program.map_with(
        multiply, program.map(subtract, turns, program.map(floor, turns)), full_turn);
    parts.insert(parts.end(), {program.map(sin, angle), program.map(cos, angle)});
  }
  return program.join(parts);
}

std::vector<std::string> Conditioner::output_names(std::vector<std::string> feature_names) const {
  feature_names.resize(signals);
  for (const double length : averages)
    for (Index j = 0; j < signals; ++j)
      feature_names.push_back(fmt::format("{} over {:g}", feature_names[j], length));
  for (const Wave& wave : waves)
    for (const char* function : {"sin", "cos"})
      feature_names.push_back(fmt::format("{} {:.3g} d", function, wave.period / seconds_in_day));
  return feature_names;
}

Json Conditioner::to_json() const {
  Json list = Json::array();
  for (const Wave& wave : waves) list.push_back({{"period", wave.period}, {"grain", wave.grain}});
  return {{"signals", signals}, {"averages", averages}, {"waves", list}};
}

Conditioner Conditioner::from_json(const Json& tree) {
  Conditioner read{tree.at("signals").get<Index>(), tree.at("averages").get<std::vector<double>>()};
  for (const Json& wave : tree.at("waves"))
    read.waves.push_back({wave.at("period").get<double>(), wave.at("grain").get<double>()});
  constexpr Index most_signals = 1'000'000;
  if (read.signals < 0 || read.signals > most_signals ||
      std::ranges::any_of(read.averages, [](double length) { return length < 1; }) ||
      std::ranges::any_of(read.waves, [](const Wave& wave) { return wave.period < 1; }))
    throw InvalidArgument("its moving averages or calendar are out of range");
  return read;
}

}  // namespace widrow
