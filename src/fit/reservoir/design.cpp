#include "fit/reservoir/design.h"

#include <algorithm>

namespace widrow {
namespace {

/// Declares fields with the help and ranges of the fields of Settings that have the same names.
template <class Settings>
auto declarer_like(OptionList& list) {
  return [&list](const char* name, auto& field) {
    Settings settings;
    const OptionList own = list_options(settings);
    list.add(name, field, own.at(name).help, own.at(name).range);
  };
}

double value_or_zero(const KnobValues& values, const char* name) {
  return values.contains(name) ? values.at(name) : 0;
}

}  // namespace

void ReservoirOptions::declare(OptionList& list) {
  list.add("units", units, "The size of the reservoir", {1, Links::most_units});
  list.add("connectivity", connectivity,
           "The share of the units that each unit reads, which is at least one; by default ten",
           {0, 1});
  list.add("feedback", feedback, "Whether each row's outputs enter the reservoir at the next row");
  list.add("penalty", penalty,
           "What the readout's squared weights count beside its sum of squared errors, for scaled "
           "data",
           {0, 1e100});
  list.add("noise", noise,
           "The largest noise added to the units' net inputs, and to what is fed back, in training",
           {0, 10});
}

void EsnOptions::declare(OptionList& list) {
  reservoir.declare(list);
  const auto add = declarer_like<EchoSettings>(list);
  add("spectral_radius", spectral_radius);
  add("leak", leak);
  add("input_scale", input_scale);
  add("feedback_scale", feedback_scale);
  add("bias_scale", bias_scale);
  add("squares", squares);
}

void LsmOptions::declare(OptionList& list) {
  reservoir.declare(list);
  const auto add = declarer_like<LiquidSettings>(list);
  add("encoder", encoder);
  add("ticks", ticks);
  add("refractory", refractory);
  add("inhibitory", inhibitory);
  add("membrane_time", membrane_time);
  add("synapse_time", synapse_time);
  add("filter_time", filter_time);
  add("weight_scale", weight_scale);
  add("input_scale", input_scale);
}

ReservoirDesign design_of(const EsnOptions& options) {
  const auto knobs = [options](const ReservoirTask& task) {
    std::vector<Knob> list;
    if (task.has_inputs)
      list.push_back({"input_scale", options.input_scale, {0.1, 0.02, 0.4, 1.2}, 1.8, {1e-3, 10}});
    // A tiny reservoir leaks to stretch its memory, whatever the plant.
    list.push_back({"leak", options.leak, {1, 0.5, 0.2, 0.05}, 1.5, {0.002, 1}, true});
    if (task.pooled) std::swap(list.back().ladder[0], list.back().ladder[2]);
    // A loop starts all but linear, and so extrapolates, until the data ask for more.
    if (task.feedback)
      list.push_back(
          {"feedback_scale", options.feedback_scale, {0.01, 0.1, 0.3, 1}, 1.8, {1e-3, 10}});
    list.push_back({"spectral_radius", options.spectral_radius, {0.9, 0.5, 1.1}, 1.12, {0.05, 2}});
    list.push_back({"bias_scale", options.bias_scale, {0.5, 0.15, 1.2}, 1.6, {0.01, 3}});
    return list;
  };
  const auto build = [squares = options.squares](const Links& links, const KnobValues& values,
                                                 Index inputs, Index fed_back, std::uint64_t seed) {
    const EchoSettings settings{.spectral_radius = values.at("spectral_radius"),
                                .leak = values.at("leak"),
                                .input_scale = value_or_zero(values, "input_scale"),
                                .feedback_scale = value_or_zero(values, "feedback_scale"),
                                .bias_scale = values.at("bias_scale"),
                                .squares = squares};
    return std::make_shared<const EchoReservoir>(links, settings, inputs, fed_back, seed);
  };
  return {options.reservoir, knobs, Links::with_unit_radius, build};
}

ReservoirDesign design_of(const LsmOptions& options) {
  const auto knobs = [options](const ReservoirTask& /*task*/) {
    std::optional<double> encoder;
    if (options.encoder) encoder = static_cast<int>(*options.encoder);
    std::vector<double> encoders(names(SpikeCode{}).size());
    std::iota(encoders.begin(), encoders.end(), 0.0);
    return std::vector<Knob>{
        {"encoder", encoder, encoders},
        {"filter_time", options.filter_time, {3, 1, 10, 30}, 1.7, {0.2, 1000}},
        {"input_scale", options.input_scale, {1, 0.4, 3}, 1.6, {0.05, 20}},
        {"weight_scale", options.weight_scale, {1, 0.3, 3}, 1.6, {0.05, 20}},
        {"synapse_time", options.synapse_time, {1, 0.3, 4}, 1.8, {0.05, 300}},
        {"membrane_time", options.membrane_time, {1, 0.4, 3}, 1.6, {0.1, 300}}};
  };
  const auto build = [options](const Links& links, const KnobValues& values, Index inputs,
                               Index fed_back, std::uint64_t seed) {
    const LiquidSettings settings{
        .encoder = static_cast<SpikeCode>(static_cast<int>(values.at("encoder"))),
        .ticks = options.ticks,
        .refractory = options.refractory,
        .inhibitory = options.inhibitory,
        .membrane_time = values.at("membrane_time"),
        .synapse_time = values.at("synapse_time"),
        .filter_time = values.at("filter_time"),
        .weight_scale = values.at("weight_scale"),
        .input_scale = values.at("input_scale")};
    return std::make_shared<const LiquidReservoir>(links, settings, inputs + fed_back, seed);
  };
  return {options.reservoir, knobs, Links::random, build};
}

}  // namespace widrow
