// Tours, cuts and partitions, by simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983).
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "widrow/core/figure.h"
#include "widrow/core/matrix.h"
#include "widrow/core/options.h"
#include "widrow/data/read.h"

namespace widrow {

/// See declare() for each field's meaning.
struct AnnealOptions {
  std::optional<Index> sweeps;
  std::optional<Index> restarts;
  bool boltzmann = false;
  std::int64_t seed = 0;
  int threads = 0;

  /// Once this is true the runs end, and the result is the best so far. It is always valid.
  const std::atomic<bool>* stop = nullptr;
  /// Is told the share of the work that is done, on one thread at a time.
  std::function<void(double)> on_progress;

  void declare(OptionList& list);
};

struct Solution {
  double value = missing;  ///< A tour's length, or the weight of the edges that are cut.
  /// The cities in order from city 0, or each node's side: 0, as node 0 has, or 1.
  Rows choices;
  std::vector<double> trace;  ///< One run's value at evenly spaced times as it cooled.
  bool interrupted = false;

  Figure trace_figure() const;
};

struct Cities {
  /// On a sphere, `points` has degrees of latitude and longitude, and distances are in km. The last
  /// three are TSPLIB's ATT and GEO, and a square, symmetric matrix of the distances themselves.
  enum class Metric { euclidean, manhattan, maximum, sphere, att, geo, matrix };
  enum class Rounding { none, nearest, up };
  static constexpr Index most = 200'000;

  Matrix points;  ///< A row for each city.
  Metric metric = Metric::euclidean;
  Rounding rounding = Rounding::none;
  Rows numbers;                    ///< Empty, or each city's number in its file.
  std::vector<std::string> names;  ///< Empty, or one for each.
  std::vector<std::string> notes;  ///< How its file was understood.
};
constexpr auto names(Cities::Metric /*tag*/) {
  return std::array{"euclidean", "manhattan", "maximum", "sphere", "att", "geo", "matrix"};
}

/// A TSPLIB file of type TSP, or a table with a row for each city.
Cities read_cities(const std::filesystem::path& path, const ReadOptions& options = {});
Cities cities_of(const Table& table);

/// Throws InvalidArgument unless `order` has each city once.
double tour_length(const Cities& cities, const Rows& order);
/// By reversing and moving stretches of the tour, so as to join near cities. Memory grows with the
/// number of cities, not with its square.
Solution shortest_tour(const Cities& cities, const AnnealOptions& options = {});
/// Throws InvalidArgument for cities that have no places.
Figure tour_figure(const Cities& cities, const Solution& tour);

/// Undirected. Edges between the same two nodes add up, and a loop counts for nothing.
struct Graph {
  struct Edge {
    Index from = 0;
    Index to = 0;
    double weight = 1;
  };
  static constexpr Index most_nodes = 10'000'000;

  Index nodes = 0;
  std::vector<Edge> edges;
  std::vector<std::string> names;  ///< Empty, or one for each node.
  std::vector<std::string> notes;  ///< How its file was understood.
};

/// A G-set or DIMACS file, or a table with a row for each edge: from, to, and perhaps a weight.
Graph read_graph(const std::filesystem::path& path, const ReadOptions& options = {});
Graph graph_of(const Table& table);

double cut_weight(const Graph& graph, const Rows& sides);
Solution maximum_cut(const Graph& graph, const AnnealOptions& options = {});
/// The least cut between two sides whose sizes differ by at most one.
Solution balanced_partition(const Graph& graph, const AnnealOptions& options = {});

}  // namespace widrow
