#include <algorithm>
#include <map>

#include "energy/problems/problem_file.h"
#include "widrow/energy/anneal.h"

namespace widrow {
namespace {

bool is_whole_word(std::string_view word) { return std::ranges::all_of(word, data::is_digit); }

/// G-set: "nodes edges", then "from to weight". DIMACS: "p edge nodes edges", then "e from to".
/// Nodes count from 1. Nothing if the file is neither.
std::optional<Graph> read_counted_edges(const ProblemFile& file) {
  data::LineReader lines = file.lines();
  const auto next = [&] {
    while (lines.next())
      if (lines.words()[0] != "c" && lines.line()[0] != '#' && lines.line()[0] != '%') return true;
    return false;
  };
  if (!next()) return {};
  std::vector<std::string_view> words = lines.words();
  const bool is_dimacs = words.size() == 4 && words[0] == "p";
  if (is_dimacs) words.erase(words.begin(), words.begin() + 2);
  if (words.size() != 2 || !std::ranges::all_of(words, is_whole_word)) return {};
  const std::array<std::string, 2> counts{std::string(words[0]), std::string(words[1])};
  bool has_more = next();
  // Two numbers on every line are a list of edges, with no counts.
  if (!is_dimacs && (has_more ? lines.words().size() != 3 : counts[1] != "0")) return {};

  Graph graph{.nodes = file.whole(lines, counts[0], 1, Graph::most_nodes)};
  const Index edges = file.whole(lines, counts[1], 0, Index{1} << 40);
  for (; has_more; has_more = next()) {
    words = lines.words();
    if (is_dimacs && words[0] == "e") words.erase(words.begin());
    if (words.size() != 3 && (!is_dimacs || words.size() != 2))
      file.refuse(lines, "an edge is two nodes and a weight");
    graph.edges.push_back({file.whole(lines, words[0], 1, graph.nodes) - 1,
                           file.whole(lines, words[1], 1, graph.nodes) - 1,
                           words.size() == 3 ? file.number(lines, words[2]) : 1});
  }
  if (std::ssize(graph.edges) != edges)
    file.refuse(lines,
                fmt::format("the file promises {} edges but has {}", edges, graph.edges.size()));
  return graph;
}

}  // namespace

Graph graph_of(const Table& table) {
  const auto& columns = table.columns;
  if (columns.size() < 2 || columns.size() > 3 ||
      (columns.size() == 3 && columns[2].type != ColumnType::number))
    throw InvalidArgument(fmt::format(
        "the table has {} columns, but a list of edges has two of nodes and perhaps one of "
        "weights, which are numbers",
        columns.size()));
  for (const Column& column : columns)
    if (column.missing_count() > 0)
      throw InvalidArgument(fmt::format("'{}' is blank for some edges", column.name));

  // Numbered nodes are in rising order, and named ones in the order in which they appear.
  Graph graph{.notes = table.notes};
  std::map<std::string, Index> places;
  const auto place_of = [&](const std::string& name) {
    const auto [entry, is_new] = places.emplace(label_key(name), graph.nodes);
    if (is_new) graph.names.push_back(name), ++graph.nodes;
    return entry->second;
  };
  if (columns[0].type == ColumnType::number && columns[1].type == ColumnType::number) {
    Column all{.values = columns[0].values};
    all.values.insert(all.values.end(), columns[1].values.begin(), columns[1].values.end());
    std::ranges::sort(all.values);
    all.values.erase(std::unique(all.values.begin(), all.values.end()), all.values.end());
    for (Index row = 0; row < std::ssize(all.values); ++row) place_of(all.text(row));
  }
  for (Index row = 0; row < table.rows(); ++row)
    graph.edges.push_back({place_of(columns[0].text(row)), place_of(columns[1].text(row)),
                           columns.size() == 3 ? columns[2].values[row] : 1});
  return graph;
}

Graph read_graph(const std::filesystem::path& path, const ReadOptions& options) {
  const ProblemFile file(path, options);
  std::optional<Graph> graph = read_counted_edges(file);
  return graph ? std::move(*graph) : graph_of(file.table());
}

}  // namespace widrow
