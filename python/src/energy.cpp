#include "archived.h"
#include "widrow/energy/anneal.h"
#include "widrow/energy/boltzmann.h"
#include "widrow/energy/hopfield.h"
#include "widrow/energy/rbm.h"

namespace widrow::python {
namespace {

void bind_hopfield(nb::module_& module) {
  using Self = const Hopfield&;
  bind_archived<Hopfield>(module, "Hopfield", "hopfield")
      .def_static(
          "store",
          [](MatrixView patterns, const std::string& storage, int threads) {
            return released(threads, [&] {
              return Hopfield(patterns, from_name<Storage>("storage", storage));
            });
          },
          "patterns"_a, "storage"_a, "threads"_a)
      .def("weights", [](Self self) { return self.weights(); })
      .def("energies", &Hopfield::energies, "states"_a)
      .def(
          "recall",
          [](Self self, const Vector& probe, const Settings& settings) {
            Recall recall = self.recall(probe, options_from<RecallOptions>(settings));
            return std::tuple(recall.state, recall.energies, recall.converged, recall.figure());
          },
          "probe"_a, "settings"_a)
      .def(
          "recall_rows",
          [](Self self, MatrixView probes, const Settings& settings, int threads) {
            return released(threads, [&] {
              return self.recall_rows(probes, options_from<RecallOptions>(settings));
            });
          },
          "probes"_a, "settings"_a, "threads"_a);
}

template <Matrix (Boltzmann::*method)(MatrixView, const GibbsOptions&) const>
Matrix with_gibbs(const Boltzmann& self, MatrixView patterns, const Settings& settings,
                  int threads) {
  return released(threads,
                  [&] { return (self.*method)(patterns, options_from<GibbsOptions>(settings)); });
}

void bind_boltzmann(nb::module_& module) {
  using Self = const Boltzmann&;
  bind_archived<Boltzmann>(module, "Boltzmann", "boltzmann")
      .def_static(
          "train",
          [](MatrixView patterns, const Settings& settings, int threads, Watch& watch,
             const Watch::Callback& callback) {
            const auto options = options_from<BoltzmannOptions>(settings);
            TrainedBoltzmann trained = released(threads, [&] {
              return train_boltzmann(patterns, options,
                                     watch.epoch_callback(callback, options.max_epochs));
            });
            return std::pair(std::move(trained.machine), to_python(tree_of(trained.report)));
          },
          "patterns"_a, "settings"_a, "threads"_a, "watch"_a, "callback"_a.none())
      .def("parts", [](Self self) { return std::tuple(self.weights, self.biases, self.visible); })
      .def(
          "log_likelihood",
          [](Self self, MatrixView patterns, int threads) {
            return released(threads, [&] { return self.log_likelihood(patterns); });
          },
          "patterns"_a, "threads"_a)
      .def(
          "sample",
          [](Self self, Index count, const Settings& settings, int threads) {
            return released(
                threads, [&] { return self.sample(count, options_from<GibbsOptions>(settings)); });
          },
          "count"_a, "settings"_a, "threads"_a)
      .def("probabilities", with_gibbs<&Boltzmann::probabilities>, "patterns"_a, "settings"_a,
           "threads"_a)
      .def("complete", with_gibbs<&Boltzmann::complete>, "patterns"_a, "settings"_a, "threads"_a);
}

void bind_rbm(nb::module_& module) {
  module.def(
      "rbm_sample",
      [](nb::handle tree, Index count, int steps, std::uint64_t seed, int threads) {
        const Rbm machine = Rbm::from_json(to_tree(tree));
        return released(threads, [&] { return machine.sample(count, steps, seed); });
      },
      "machine"_a, "count"_a, "steps"_a, "seed"_a, "threads"_a);
  module.def(
      "rbm_reconstruct",
      [](nb::handle tree, MatrixView hidden) {
        return Rbm::from_json(to_tree(tree)).reconstruct(hidden);
      },
      "machine"_a, "hidden"_a);
  module.def(
      "rbm_log_partition",
      [](nb::handle tree, MatrixView rows, bool estimate, const Settings& settings, int threads) {
        const Rbm machine = Rbm::from_json(to_tree(tree));
        const auto options = options_from<AisOptions>(settings);
        const auto [value, error] = released(threads, [&] {
          return estimate ? machine.estimate_log_partition(rows, options)
                          : machine.log_partition(rows, options);
        });
        return std::pair(value, error);
      },
      "machine"_a, "rows"_a, "estimate"_a, "settings"_a, "threads"_a);
}

template <class Problem, Solution (*solve)(const Problem&, const AnnealOptions&)>
auto solved(const Problem& problem, const Settings& settings, Watch& watch) {
  auto options = options_from<AnnealOptions>(settings);
  const Monitor monitor = watch.monitor({});
  options.stop = monitor.stop;
  options.on_progress = [&](double share) { monitor.on_progress({share, "annealing"}); };
  return without_gil([&] { return solve(problem, options); });
}

Table table_of_cells(const std::vector<Cells>& columns) {
  Table table = to_table(columns);
  table.check();
  return table;
}

void bind_annealing(nb::module_& module) {
  nb::class_<Solution>(module, "Solution")
      .def_ro("value", &Solution::value)
      .def_ro("choices", &Solution::choices)
      .def("trace_figure", &Solution::trace_figure);
  nb::class_<Cities>(module, "Cities")
      .def_static(
          "read", [](const std::filesystem::path& path) { return read_cities(path); }, "path"_a)
      .def_static(
          "of_table",
          [](const std::vector<Cells>& columns) { return cities_of(table_of_cells(columns)); },
          "columns"_a)
      .def_static(
          "of_points",
          [](MatrixView points, const std::string& metric) {
            return Cities{points, from_name<Cities::Metric>("metric", metric)};
          },
          "points"_a, "metric"_a)
      .def_ro("names", &Cities::names)
      .def("tour", solved<Cities, shortest_tour>, "settings"_a, "watch"_a)
      .def("figure", tour_figure, "tour"_a);
  nb::class_<Graph>(module, "Graph")
      .def_static(
          "read", [](const std::filesystem::path& path) { return read_graph(path); }, "path"_a)
      .def_static(
          "of_table",
          [](const std::vector<Cells>& columns) { return graph_of(table_of_cells(columns)); },
          "columns"_a)
      .def_static(
          "of_edges",
          [](Index nodes, const Rows& from, const Rows& to, const std::vector<double>& weights) {
            Graph graph{nodes};
            for (std::size_t k = 0; k < weights.size(); ++k)
              graph.edges.push_back({from.at(k), to.at(k), weights[k]});
            return graph;
          },
          "nodes"_a, "starts"_a, "ends"_a, "weights"_a)
      .def_ro("names", &Graph::names)
      .def("cut", solved<Graph, maximum_cut>, "settings"_a, "watch"_a)
      .def("partition", solved<Graph, balanced_partition>, "settings"_a, "watch"_a);
}

}  // namespace

void bind_energy(nb::module_& module) {
  bind_hopfield(module);
  bind_boltzmann(module);
  bind_rbm(module);
  bind_annealing(module);
}

}  // namespace widrow::python
