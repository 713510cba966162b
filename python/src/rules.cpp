// A network crosses as its tree at each call, so Python's arrays are always the weights.
#include <chrono>
#include <nlohmann/json.hpp>

#include "convert.h"
#include "widrow/core/error.h"
#include "widrow/network/adapt.h"
#include "widrow/network/units.h"

namespace widrow::python {
namespace {

using RuleList = std::vector<std::optional<Settings>>;

RuleOptions rule_of(const Settings& settings) {
  auto options = options_from<RuleOptions>(settings);
  check_options(options);
  return options;
}

/// `common` is for every part, except that those with rules of their own follow them.
Adapter make_adapter(nb::handle tree, const std::optional<Settings>& common,
                     const RuleList& connections, const RuleList& biases) {
  const Network network = Network::from_json(to_tree(tree));
  Adapter adapter(network, common ? NetworkRules::all(network, rule_of(*common)) : NetworkRules());
  for (std::size_t i = 0; i < connections.size(); ++i)
    if (connections[i]) adapter.rules.connections.at(i) = rule_of(*connections[i]);
  for (std::size_t i = 0; i < biases.size(); ++i)
    if (biases[i]) adapter.rules.biases.at(i) = rule_of(*biases[i]);
  return adapter;
}

/// Takes up the network as it now is, and keeps what the rules and delays remember.
void set_network(Adapter& adapter, nb::handle tree) {
  Network network = Network::from_json(to_tree(tree));
  if (network.connections.size() != adapter.network.connections.size() ||
      network.layers.size() != adapter.network.layers.size())
    throw InvalidArgument("the network has gained or lost a part; make a new Adapter for it");
  Adapter changed(std::move(network), adapter.rules);
  changed.connection_states = std::move(adapter.connection_states);
  changed.bias_states = std::move(adapter.bias_states);
  changed.delays = std::move(adapter.delays);
  adapter = std::move(changed);
}

nb::any adapt_rows(Adapter& adapter, Matrix inputs, Matrix targets, Matrix weights,
                   const Settings& settings, const std::function<bool(int)>& callback) {
  auto options = options_from<AdaptOptions>(settings);
  using Clock = std::chrono::steady_clock;
  auto looked = Clock::now();
  const auto after_update = [&](int epoch, const Network& /*network*/) {
    if (Clock::now() - looked > std::chrono::milliseconds(50)) {
      const nb::gil_scoped_acquire held;
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      looked = Clock::now();
    }
    return callback && callback(epoch) ? Next::stop : Next::proceed;
  };
  const Dataset data{std::move(inputs), std::move(targets), std::move(weights)};
  const AdaptReport report =
      without_gil([&] { return adapt(adapter, data, options, after_update); });
  const nb::any fields = to_python({{"converged", report.converged()},
                                    {"stop_reason", name_of(report.stop_reason)},
                                    {"stop_message", report.message},
                                    {"epochs", report.epochs},
                                    {"losses", report.losses}});
  fields["outputs"] = nb::cast(report.outputs, nb::rv_policy::copy);
  return fields;
}

Matrix change_by_rule(const Settings& settings, RuleState& state, MatrixView weights,
                      const std::map<std::string, Matrix>& given) {
  const auto part = [&](const char* name) {
    return given.contains(name) ? given.at(name) : Matrix();
  };
  const Signals signals{part("inputs"),   part("outputs"),
                        part("targets"),  {},
                        part("gradient"), part("sample_weight").reshaped()};
  return weight_change(rule_of(settings), weights, signals, state, part("unit_distances"));
}

void bind_units(nb::module_& module) {
  module.def("mcculloch_pitts", [](Index excitatory, Index inhibitory, Index threshold) {
    return to_python(mcculloch_pitts(excitatory, inhibitory, threshold).to_json());
  });
  module.def("logic_gate", [](const std::string& gate, Index inputs) {
    return to_python(logic_gate(from_name<Gate>("gate", gate), inputs).to_json());
  });
  module.def("single_layer", [](Index inputs, Index units, const std::string& transfer,
                                bool has_bias, const std::vector<int>& delays) {
    return to_python(
        single_layer(inputs, units, from_name<Transfer>("transfer", transfer), has_bias, delays)
            .to_json());
  });
  module.def("competitive_layer", [](Index inputs, const std::vector<Index>& sizes,
                                     const std::string& topology, bool has_bias) {
    return to_python(
        competitive_layer(inputs, sizes, from_name<Topology>("topology", topology), has_bias)
            .to_json());
  });
  module.def("lateral_inhibition", lateral_inhibition, "activities"_a, "strength"_a.none());
}

}  // namespace

void bind_rules(nb::module_& module) {
  bind_units(module);
  nb::class_<RuleState>(module, "RuleState").def(nb::init<>());
  module.def("check_rule", [](const Settings& settings) { rule_of(settings); });
  module.def("weight_change", change_by_rule, "settings"_a, "state"_a, "weights"_a, "signals"_a);
  nb::class_<Adapter>(module, "Adapter")
      .def("set_network", set_network, "tree"_a)
      .def("network", [](const Adapter& self) { return to_python(self.network.to_json()); })
      .def("step", &Adapter::step, "inputs"_a, "targets"_a, "weights"_a)
      .def("adapt", adapt_rows, "inputs"_a, "targets"_a, "weights"_a, "settings"_a,
           "callback"_a.none())
      .def("clear_delays", [](Adapter& self) { self.delays = {}; });
  module.def("make_adapter", make_adapter, "tree"_a, "common"_a.none(), "connections"_a,
             "biases"_a);
}

}  // namespace widrow::python
