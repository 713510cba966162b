#include <algorithm>
#include <map>

#include "energy/problems/columns.h"
#include "energy/problems/problem_file.h"
#include "widrow/energy/anneal.h"

namespace widrow {
namespace {

bool is_whole_word(std::string_view word) { return std::ranges::all_of(word, data::is_digit); }

/// Where every line has two numbers, the first is an edge unless it counts the others and their
/// nodes.
bool are_counts_of_pairs(const ProblemFile& file, const std::array<std::string, 2>& counts) {
  data::LineReader lines = file.lines();
  lines.next();
  Index edges = 0;
  for (const double nodes = file.number(lines, counts[0]); lines.next(); ++edges)
    for (const std::string_view word : lines.words())
      if (!is_whole_word(word) || file.number(lines, word) < 1 || file.number(lines, word) > nodes)
        return false;
  return edges == file.number(lines, counts[1]);
}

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
  const bool is_weighted = has_more && lines.words().size() == 3;
  if (!is_dimacs && !is_weighted && !are_counts_of_pairs(file, counts)) return {};

  Graph graph{.nodes = file.whole(lines, counts[0], 1, Graph::most_nodes)};
  const Index edges = file.whole(lines, counts[1], 0, Index{1} << 40);
  for (; has_more; has_more = next()) {
    words = lines.words();
    if (is_dimacs && words[0] == "e") words.erase(words.begin());
    if (words.size() != 3 && ((is_weighted && !is_dimacs) || words.size() != 2))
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

/// From, to and perhaps the weight: by their names, or else in that order.
ColumnList edge_columns(const Table& table) {
  ColumnList all;
  for (const Column& column : table.columns) all.push_back(&column);
  ColumnList columns{column_like(all, "from|source|src|start|origin"),
                     column_like(all, "to|target|dst|end|destination")};
  if (!columns[0] || !columns[1] || columns[0] == columns[1]) {
    if (all.size() == 4 && counts_rows(*all[0])) all.erase(all.begin());
    columns = all;
  } else if (const Column* weight =
                 column_like(all, "weight|w|cost|value|capacity|length|distance|count")) {
    columns.push_back(weight);
  } else {
    std::ranges::copy_if(all, std::back_inserter(columns), [&](const Column* column) {
      return column != columns[0] && column != columns[1] && column->type == ColumnType::number &&
             !(column == all[0] && counts_rows(*column));
    });
  }
  if (columns.size() < 2 || columns.size() > 3 ||
      (columns.size() == 3 && columns[2]->type != ColumnType::number))
    throw InvalidArgument(
        "a list of edges has two columns of nodes and perhaps one of numbers; name them from, to "
        "and weight");
  for (const Column* column : columns)
    if (column->missing_count() > 0)
      throw InvalidArgument(fmt::format("'{}' is blank for some edges", column->name));
  return columns;
}

/// Whether what was taken for a header is the first edge.
bool is_headed_by_a_node(const Table& table) {
  if (table.columns.size() != 2) return false;
  for (const Column& column : table.columns)
    for (const std::string& level : column.levels)
      if (level == table.columns[0].name || level == table.columns[1].name) return true;
  return false;
}

}  // namespace

Graph graph_of(const Table& table) {
  if (const auto weights = square_matrix(table); weights && *weights == weights->transpose()) {
    Graph graph{.nodes = weights->rows(), .names = row_names(table), .notes = table.notes};
    graph.notes.emplace_back("The table is an adjacency matrix.");
    for (Index i = 0; i < graph.nodes; ++i)
      for (Index j = 0; j < i; ++j)
        if ((*weights)(i, j) != 0) graph.edges.push_back({i, j, (*weights)(i, j)});
    return graph;
  }
  const ColumnList columns = edge_columns(table);

  // Numbered nodes are in rising order, and named ones in the order in which they appear.
  Graph graph{.notes = table.notes};
  graph.notes.push_back(fmt::format(
      "Each row joins '{}' to '{}', with {}.", columns[0]->name, columns[1]->name,
      columns.size() == 3 ? "the weight '" + columns[2]->name + '\'' : "a weight of 1"));
  std::map<std::string, Index> places;
  const auto place_of = [&](const std::string& name) {
    const auto [entry, is_new] = places.emplace(label_key(name), graph.nodes);
    if (is_new) graph.names.push_back(name), ++graph.nodes;
    return entry->second;
  };
  if (columns[0]->type == ColumnType::number && columns[1]->type == ColumnType::number) {
    Column all{.values = columns[0]->values};
    all.values.insert(all.values.end(), columns[1]->values.begin(), columns[1]->values.end());
    std::ranges::sort(all.values);
    all.values.erase(std::ranges::unique(all.values).begin(), all.values.end());
    for (Index row = 0; row < std::ssize(all.values); ++row) place_of(all.text(row));
  }
  for (Index row = 0; row < table.rows(); ++row)
    graph.edges.push_back({place_of(columns[0]->text(row)), place_of(columns[1]->text(row)),
                           columns.size() == 3 ? columns[2]->values[row] : 1});
  return graph;
}

Graph read_graph(const std::filesystem::path& path, const ReadOptions& options) {
  const ProblemFile file(path, options);
  std::optional<Graph> graph = read_counted_edges(file);
  if (graph) return std::move(*graph);
  const Table table = file.table();
  return graph_of(is_headed_by_a_node(table) ? file.table(false) : table);
}

}  // namespace widrow
