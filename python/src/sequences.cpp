// Networks on sequences. A network crosses as the tree of Network::to_json.
#include <concepts>
#include <nlohmann/json.hpp>

#include "convert.h"
#include "widrow/core/threads.h"
#include "widrow/network/dynamic.h"
#include "widrow/network/initialize.h"
#include "widrow/network/recurrent.h"

namespace widrow::python {
namespace {

/// The fields of a State, a Sequence, a SequenceOptions and a DynamicShape, in order.
using StateFields = std::tuple<std::vector<Matrix>, std::vector<Matrix>, std::vector<Matrix>>;
using SequenceFields = std::tuple<Matrix, Matrix, Matrix, StateFields, Index, Matrix>;
using ObjectiveFields = std::tuple<std::optional<std::string>, std::optional<double>, std::string,
                                   std::string, int, double, std::string>;
using ShapeFields = std::tuple<Index, std::vector<Index>, Index, std::string, std::string, bool>;

Network graph_of(nb::handle tree) { return Network::from_json(to_tree(tree)); }

State state_of_fields(StateFields fields) {
  auto& [inputs, layers, cells] = fields;
  return {std::move(inputs), std::move(layers), std::move(cells)};
}

StateFields fields_of_state(State state) {
  return {std::move(state.inputs), std::move(state.layers), std::move(state.cells)};
}

Sequences to_sequences(std::vector<SequenceFields> all) {
  Sequences sequences;
  sequences.reserve(all.size());
  for (auto& [inputs, targets, weights, start, warmup, measured] : all)
    sequences.push_back({std::move(inputs), std::move(targets), std::move(weights),
                         state_of_fields(std::move(start)), warmup, std::move(measured)});
  return sequences;
}

std::optional<Loss> loss_named(const std::optional<std::string>& name) {
  return name ? std::optional(from_name<Loss>("loss", *name)) : std::nullopt;
}

SequenceOptions to_sequence_options(const ObjectiveFields& fields) {
  const auto& [loss, width, prior, derivatives, window, clip, pooling] = fields;
  return {loss_named(loss),
          width,
          from_name<Prior>("prior", prior),
          from_name<Derivatives>("derivatives", derivatives),
          window,
          clip,
          from_name<Pooling>("pooling", pooling)};
}

/// Something that serves one call at a time, which Python's threads may share.
template <class T>
class Guarded {
 public:
  template <class... Arguments>
    requires std::constructible_from<T, Arguments...>
  explicit Guarded(Arguments&&... arguments) : value_(std::forward<Arguments>(arguments)...) {}

  template <class Work>
  auto with(const Work& work) {
    return without_gil([&] {
      const std::scoped_lock lock(mutex_);
      return work(value_);
    });
  }

 private:
  T value_;
  std::mutex mutex_;
};

struct OwnedObjective {
  OwnedObjective(const Network& network, Sequences sequences, const SequenceOptions& options)
      : data(std::move(sequences)), objective(make_sequence_objective(network, data, options)) {}

  Sequences data;
  std::unique_ptr<GaussNewtonObjective> objective;
};

std::pair<Vector, nb::any> train_sequences(nb::handle tree, std::vector<SequenceFields> sequences,
                                           std::vector<SequenceFields> validation,
                                           const ObjectiveFields& objective,
                                           const Settings& settings, int threads, Watch& watch,
                                           const Watch::Callback& callback) {
  Network network = graph_of(tree);
  auto options = options_from<TrainOptions>(settings);
  const Sequences data = to_sequences(std::move(sequences));
  const Sequences held_out = to_sequences(std::move(validation));
  const SequenceSetup setup{to_sequence_options(objective), held_out.empty() ? nullptr : &held_out,
                            watch.epoch_callback(callback, options.max_epochs)};
  TrainReport report;
  without_gil([&] {
    with_threads(threads, [&] { report = train_on_sequences(network, data, options, setup); });
  });
  return {network.weights(), to_python(tree_of(report))};
}

std::pair<std::vector<Matrix>, std::vector<StateFields>> run_sequences(
    const SequenceSimulator& simulator, std::vector<SequenceFields> sequences, int threads) {
  std::vector<Matrix> outputs;
  std::vector<State> ends;
  without_gil([&] {
    with_threads(threads,
                 [&] { outputs = simulator.run(to_sequences(std::move(sequences)), &ends); });
  });
  std::vector<StateFields> states;
  states.reserve(ends.size());
  for (State& end : ends) states.push_back(fields_of_state(std::move(end)));
  return {std::move(outputs), std::move(states)};
}

/// Binds a constructor, with its shape as a tuple.
template <class Shape, class... Arguments>
void bind_constructor(nb::module_& module, const char* name, Network (*make)(Shape, Arguments...)) {
  module.def(name, [make](const ShapeFields& fields, Arguments... arguments) {
    const auto& [inputs, hidden, outputs, transfer, output_transfer, shortcut] = fields;
    const DynamicShape shape{inputs,
                             hidden,
                             outputs,
                             from_name<Transfer>("transfer", transfer),
                             from_name<Transfer>("output_transfer", output_transfer),
                             shortcut};
    return to_python(make(shape, arguments...).to_json());
  });
}

Network narx_with_loop(const DynamicShape& shape, const Delays& input_delays,
                       const Delays& feedback_delays, const std::string& loop) {
  return narx_network(shape, input_delays, feedback_delays, from_name<Loop>("loop", loop));
}

void bind_dynamic_graphs(nb::module_& module) {
  bind_constructor(module, "time_delay_network", time_delay_network);
  bind_constructor(module, "distributed_delay_network", distributed_delay_network);
  bind_constructor(module, "narx_network", narx_with_loop);
  bind_constructor(module, "layer_recurrent_network", layer_recurrent_network);
  bind_constructor(module, "jordan_network", jordan_network);
  bind_constructor(module, "fully_recurrent_network", fully_recurrent_network);
  bind_constructor(module, "continuous_time_network", continuous_time_network);
  bind_constructor(module, "lstm_network", lstm_network);
  bind_constructor(module, "gru_network", gru_network);
  module.def("new_cells", [](Index size, const std::string& cell, double rate) {
    Network network;
    network.add_cells(size, from_name<Cell>("cell", cell), rate);
    return to_python(network.to_json());
  });
  module.def("net_size", [](Index size, const std::string& cell) {
    return Layer{.size = size, .cell = from_name<Cell>("cell", cell)}.net_size();
  });
  module.def("spread_memory", [](nb::handle tree, double steps) {
    Network network = graph_of(tree);
    spread_memory(network, steps);
    return to_python(network.to_json());
  });
  module.def("close_loop", [](nb::handle tree, Index input, Index layer) {
    return to_python(close_loop(graph_of(tree), input, layer).to_json());
  });
  module.def("open_loop", [](nb::handle tree, Index layer) {
    return to_python(open_loop(graph_of(tree), layer).to_json());
  });
}

void bind_sequence_simulator(nb::module_& module) {
  nb::class_<SequenceSimulator>(module, "SequenceSimulator")
      .def("__init__", [](SequenceSimulator* self,
                          nb::handle tree) { new (self) SequenceSimulator(graph_of(tree)); })
      .def("initial_state",
           [](const SequenceSimulator& self) { return fields_of_state(self.initial_state()); })
      .def("run", run_sequences)
      .def("jacobian", [](const SequenceSimulator& self, MatrixView x, StateFields start) {
        return without_gil([&] { return self.jacobian(x, state_of_fields(std::move(start))); });
      });
}

void bind_sequence_objective(nb::module_& module) {
  using Shared = Guarded<OwnedObjective>;
  nb::class_<Shared>(module, "SequenceObjective")
      .def("__init__",
           [](Shared* self, nb::handle tree, std::vector<SequenceFields> data,
              const ObjectiveFields& options) {
             new (self) Shared(graph_of(tree), to_sequences(std::move(data)),
                               to_sequence_options(options));
           })
      .def("value",
           [](Shared& self, const Vector& weights, int threads) {
             return self.with([&](const OwnedObjective& own) {
               double value = 0;
               with_threads(threads, [&] { value = own.objective->value(weights); });
               return own.objective->loss_scale() * value;
             });
           })
      .def("value_and_gradient",
           [](Shared& self, const Vector& weights, const std::string& precision, int threads) {
             return self.with([&](const OwnedObjective& own) {
               GaussNewtonObjective& objective = *own.objective;
               double value = 0;
               Vector gradient;
               with_threads(threads, [&] {
                 value = objective.batch_gradient(weights, all_rows(objective.rows()),
                                                  from_name<Precision>("precision", precision),
                                                  gradient);
               });
               gradient *= objective.loss_scale();
               return std::pair(objective.loss_scale() * value, std::move(gradient));
             });
           });
}

void bind_online_learner(nb::module_& module) {
  using Shared = Guarded<OnlineLearner>;
  nb::class_<Shared>(module, "OnlineLearner")
      .def(
          "__init__",
          [](Shared* self, nb::handle tree, double rate, double clip,
             const std::optional<std::string>& loss) {
            new (self) Shared(graph_of(tree), OnlineOptions{rate, clip, loss_named(loss)});
          },
          "tree"_a, "learning_rate"_a, "clip"_a, "loss"_a.none())
      .def("learn",
           [](Shared& self, MatrixView x, MatrixView y) {
             return self.with([&](OnlineLearner& learner) { return learner.learn(x, y); });
           })
      .def("restart",
           [](Shared& self, const StateFields& start) {
             self.with([&](OnlineLearner& learner) { learner.restart(state_of_fields(start)); });
           })
      .def("state",
           [](Shared& self) {
             return fields_of_state(self.with(std::mem_fn(&OnlineLearner::state)));
           })
      .def("network", [](Shared& self) {
        return to_python(self.with(std::mem_fn(&OnlineLearner::network)).to_json());
      });
}

}  // namespace

void bind_sequences(nb::module_& module) {
  bind_dynamic_graphs(module);
  bind_sequence_simulator(module);
  bind_sequence_objective(module);
  bind_online_learner(module);
  module.def("train_sequences", train_sequences, "tree"_a, "sequences"_a, "validation"_a,
             "objective"_a, "settings"_a, "threads"_a, "watch"_a, "callback"_a.none());
}

}  // namespace widrow::python
