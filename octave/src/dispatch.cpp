#include "dispatch.h"

#include <map>

#include "graph.h"
#include "verbs.h"
#include "widrow/core/error.h"
#include "widrow/network/initialize.h"
#include "widrow/network/simulate.h"

namespace widrow::oct {
namespace {

/// Y = simulate(NET, X), for a network with no delays
Values simulate(const Values& arguments) {
  struct Runnable {
    Graph graph;
    Simulator simulator;
  };
  // Never destroyed, since its values would outlive the interpreter.
  static auto& cache = *new Cache<Runnable>;
  const auto& [graph, simulator] = cache.get(arguments(0), [&] {
    Graph graph(arguments(0).scalar_map_value());
    graph.require_runnable();
    Simulator simulator(graph.network);
    return Runnable{std::move(graph), std::move(simulator)};
  });
  const ::Matrix columns = real_matrix(arguments(1), "X");
  const auto x = samples_of(columns);
  require_rows(x, graph.inputs.size(), "X");
  refuse_infinity(x, "X");

  // In pieces, which stay in cache from step to step and let Ctrl-C in.
  constexpr Index piece = 16384;
  ::Matrix result(graph.outputs.size(), x.rows());
  Eigen::Map<Matrix> y(result.fortran_vec(), x.rows(), graph.outputs.size());
  for (Index first = 0; first < x.rows(); first += piece) {
    octave_quit();
    const Index count = std::min(piece, x.rows() - first);
    y.middleRows(first, count) =
        graph.outputs.reverse(simulator.predict(graph.inputs.apply(x.middleRows(first, count))));
  }
  return ovl(result);
}

/// NET = nguyen_widrow(NET, LAYERS, INPUT_RANGES, SEED)
Values nguyen_widrow(const Values& arguments) {
  const Struct net = arguments(0).scalar_map_value();
  Graph graph(net);
  const Array<int> layers = arguments(1).int_vector_value(true);
  const Matrix ranges = samples_of(real_matrix(arguments(2), "the range")).transpose();
  Random random(arguments(3).uint64_scalar_value().value());
  for (Index i = 0; i < layers.numel(); ++i)
    initialize_layer(graph.network, layers(i) - 1, Init::nguyen_widrow, random, ranges);
  return ovl(graph.store_weights(net));
}

/// [A, SLOPES] = transfer(NAME, N)
Values transfer(const Values& arguments) {
  Matrix slopes;
  const Matrix values = apply_transfer(transfer_named(arguments(0).string_value()),
                                       samples_of(real_matrix(arguments(1), "N")), &slopes);
  return ovl(from_samples(values), from_samples(slopes));
}

/// [OUTPUT, ACTIVE] = transfer_ranges(NAME)
Values transfer_ranges(const Values& arguments) {
  const Transfer transfer = transfer_named(arguments(0).string_value());
  const auto as_row = [](Range range) { return from_samples(Vector{{range.low, range.high}}); };
  return ovl(as_row(output_range(transfer)), as_row(active_range(transfer)));
}

/// Y = apply(SETTINGS, X)
Values apply(const Values& arguments) {
  const ProcessStep step(arguments(0).scalar_map_value());
  return ovl(from_samples(step.apply(samples_of(real_matrix(arguments(1), "X")))));
}

/// X = reverse(SETTINGS, Y)
Values reverse(const Values& arguments) {
  const ProcessStep step(arguments(0).scalar_map_value());
  return ovl(from_samples(step.reverse(samples_of(real_matrix(arguments(1), "Y")))));
}

}  // namespace

Values dispatch(const Values& arguments) {
  struct Verb {
    Values (*run)(const Values&);
    int argument_count;
  };
  static const std::map<std::string, Verb> verbs{
      {"simulate", {simulate, 2}},
      {"nguyen_widrow", {nguyen_widrow, 4}},
      {"join_cells", {join_cells, 2}},
      {"split_cells", {split_cells, 4}},
      {"simulate_series", {simulate_series, 2}},
      {"train", {train_network, 3}},
      {"train_by_rules", {train_by_rules, 4}},
      {"adapt", {adapt_network, 3}},
      {"learn", {learn_once, 4}},
      {"design_linear", {design_linear, 2}},
      {"design_exact", {design_exact, 3}},
      {"design_greedy", {design_greedy, 3}},
      {"design_hopfield", {design_hopfield, 1}},
      {"grid_positions", {positions_on_grid, 2}},
      {"unit_distances", {distances_of_units, 2}},
      {"distances", {distances_between, 3}},
      {"principal_start", {start_map, 2}},
      {"transfer", {transfer, 2}},
      {"transfer_ranges", {transfer_ranges, 1}},
      {"apply", {apply, 2}},
      {"reverse", {reverse, 2}},
      {"pack_model", {pack_model, 2}},
      {"write_model", {write_model, 2}},
      {"read_model", {read_model, 1}},
      {"predict_model", {predict_model, 4}},
  };
  const auto verb = arguments.empty() ? verbs.end() : verbs.find(arguments(0).string_value());
  if (verb == verbs.end() || arguments.length() != verb->second.argument_count + 1)
    throw InvalidArgument("__widrow__ is for the package's own functions to call");
  return verb->second.run(arguments.slice(1, verb->second.argument_count));
}

}  // namespace widrow::oct
