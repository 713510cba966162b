// TSPLIB's format is in Reinelt's "TSPLIB 95".
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "energy/problems/problem_file.h"
#include "widrow/energy/anneal.h"

namespace widrow {
namespace {

using Keywords = std::map<std::string, std::string>;

void read_places(const ProblemFile& file, data::LineReader& lines, Index count,
                 const std::string& type, Cities& cities) {
  using enum Cities::Metric;
  static const std::map<std::string, Cities::Metric> metrics{
      {"EUC_2D", euclidean}, {"EUC_3D", euclidean}, {"CEIL_2D", euclidean},
      {"MAN_2D", manhattan}, {"MAN_3D", manhattan}, {"MAX_2D", maximum},
      {"MAX_3D", maximum},   {"ATT", att},          {"GEO", geo}};
  if (!metrics.contains(type))
    file.refuse(
        lines,
        fmt::format("the EDGE_WEIGHT_TYPE '{}' is not one that can be read, such as EUC_2D", type));
  cities.metric = metrics.at(type);
  cities.rounding = type == "CEIL_2D" ? Cities::Rounding::up : Cities::Rounding::nearest;
  cities.points.resize(count, type.ends_with("3D") ? 3 : 2);
  for (Index city = 0; city < count; ++city) {
    if (!lines.next() || std::ssize(lines.words()) != cities.points.cols() + 1)
      file.refuse(lines, fmt::format("city {} of {} needs its number and {} coordinates", city + 1,
                                     count, cities.points.cols()));
    const auto& words = lines.words();
    cities.numbers.push_back(file.whole(lines, words[0], 0, Index{1} << 50));
    for (Index k = 0; k < cities.points.cols(); ++k)
      cities.points(city, k) = file.number(lines, words[k + 1]);
  }
  if (std::ssize(std::set(cities.numbers.begin(), cities.numbers.end())) < count)
    file.refuse(lines, "two cities have the same number");
}

void read_distances(const ProblemFile& file, data::LineReader& lines, Index count,
                    const std::string& format, Cities& cities) {
  const bool is_full = format == "FULL_MATRIX";
  if (!is_full && !std::regex_match(format, std::regex("(UPPER|LOWER)_(DIAG_)?(ROW|COL)")))
    file.refuse(lines, fmt::format("the EDGE_WEIGHT_FORMAT '{}' is not a matrix's", format));
  if (count * (count - 1) > file.size())
    file.refuse(lines, fmt::format("the file is too short for {} cities", count));
  // The upper triangle by columns lists the same pairs as the lower by rows.
  const bool is_upper = format.starts_with("UPPER") == format.ends_with("ROW");
  const Index diagonal = format.find("DIAG") == std::string::npos ? 0 : 1;
  cities.metric = Cities::Metric::matrix;
  cities.points.setZero(count, count);
  std::vector<std::string_view> words;
  std::size_t taken = 0;
  for (Index i = 0; i < count; ++i) {
    const Index end = is_full || is_upper ? count : i + diagonal;
    for (Index j = !is_full && is_upper ? i + 1 - diagonal : 0; j < end; ++j) {
      if (taken == words.size()) {
        if (!lines.next()) file.refuse(lines, "the matrix of distances ends early");
        words = lines.words();
        taken = 0;
      }
      cities.points(i, j) = file.number(lines, words[taken++]);
      if (!is_full) cities.points(j, i) = cities.points(i, j);
    }
  }
}

/// Nothing if the file does not begin as TSPLIB's do.
std::optional<Cities> read_tsplib(const ProblemFile& file) {
  static const std::set<std::string> openers{"NAME", "TYPE", "COMMENT", "DIMENSION",
                                             "EDGE_WEIGHT_TYPE"};
  Keywords keywords;
  Cities cities;
  for (data::LineReader lines = file.lines(); lines.next();) {
    const std::string_view line = lines.line();
    const std::string key(line.substr(0, line.find_first_of(": \t")));
    const std::size_t start = line.find_first_not_of(": \t", key.size());
    if (keywords.empty() && (!openers.contains(key) || line.find(':') > key.size() + 8)) return {};
    if (!data::is_letter(line[0])) {
      if (keywords.contains("DISPLAY_DATA_SECTION")) continue;
      file.refuse(lines, "there are more lines of numbers than the DIMENSION says");
    }
    const std::string_view value = start == std::string_view::npos ? "" : line.substr(start);
    keywords[key] = value.substr(0, value.find_first_of(" \t"));
    if ((key == "TYPE" && keywords[key] != "TSP") || key == "FIXED_EDGES_SECTION")
      file.refuse(lines, "only plain symmetric problems, of TYPE TSP, can be solved");
    const bool is_explicit = keywords["EDGE_WEIGHT_TYPE"] == "EXPLICIT";
    if (key != (is_explicit ? "EDGE_WEIGHT_SECTION" : "NODE_COORD_SECTION")) continue;
    if (!keywords.contains("DIMENSION")) file.refuse(lines, "the DIMENSION must come first");
    const Index count = file.whole(lines, keywords["DIMENSION"], 1, Cities::most);
    if (is_explicit)
      read_distances(file, lines, count, keywords["EDGE_WEIGHT_FORMAT"], cities);
    else
      read_places(file, lines, count, keywords["EDGE_WEIGHT_TYPE"], cities);
  }
  if (keywords.empty()) return {};
  if (cities.points.size() == 0)
    throw InvalidArgument("the TSPLIB file has no section of coordinates or distances");
  return cities;
}

const Column* column_like(const Table& table, const char* pattern) {
  const std::regex name(fmt::format(R"(({})([ _(\[].*)?)", pattern), std::regex::icase);
  for (const Column& column : table.columns)
    if (column.type == ColumnType::number && column.name.size() < 100 &&
        std::regex_match(column.name, name))
      return &column;
  return nullptr;
}

bool counts_rows(const Column& column) {
  const auto& values = column.values;
  return std::ranges::all_of(
             values,
             [](double value) { return value == std::floor(value) && std::abs(value) < 1e15; }) &&
         std::set(values.begin(), values.end()).size() == values.size();
}

}  // namespace

Cities cities_of(const Table& table) {
  Cities cities{.notes = table.notes};
  std::vector<const Column*> axes;
  for (const Column& column : table.columns) {
    if (column.type == ColumnType::number) axes.push_back(&column);
    if (column.type != ColumnType::text || !cities.names.empty()) continue;
    for (Index row = 0; row < table.rows(); ++row) cities.names.push_back(column.text(row));
  }
  const Column* id = column_like(table, "id|city|node|number|no|index|point|stop");
  if (!id && axes.size() > 2 && axes[0]->values.size() > 2 && counts_rows(*axes[0]) &&
      std::ranges::is_sorted(axes[0]->values) && axes[0]->values[0] <= 1 &&
      axes[0]->values.back() - axes[0]->values[0] + 1 == table.rows())
    id = axes[0];
  std::erase(axes, id);
  if (id && counts_rows(*id)) cities.numbers.assign(id->values.begin(), id->values.end());

  const std::array globe{column_like(table, "lat|latitude"),
                         column_like(table, "lon|long|lng|longitude")};
  const std::array plane{column_like(table, "x|easting"), column_like(table, "y|northing"),
                         column_like(table, "z")};
  if (globe[0] && globe[1]) {
    axes.assign(globe.begin(), globe.end());
    cities.metric = Cities::Metric::sphere;
  } else if (plane[0] && plane[1]) {
    axes.assign(plane.begin(), plane.end() - (plane[2] ? 0 : 1));
  }
  cities.points.resize(table.rows(), std::ssize(axes));
  std::vector<std::string> names;
  for (const Column* axis : axes) {
    cities.points.col(std::ssize(names)) =
        Eigen::Map<const Vector>(axis->values.data(), table.rows());
    names.push_back(axis->name);
  }
  if (axes.size() > 2 && std::ssize(axes) == table.rows() && !cities.points.diagonal().any()) {
    cities.metric = Cities::Metric::matrix;
    cities.notes.emplace_back("The table is a matrix of distances.");
  } else if (axes.empty() || axes.size() > 3) {
    throw InvalidArgument(fmt::format(
        "the table has {} columns of numbers; name those that place the cities x and y, "
        "or latitude and longitude",
        axes.size()));
  } else {
    cities.notes.push_back(fmt::format(
        "Distances are {}, from '{}'.",
        cities.metric == Cities::Metric::sphere ? "in km along great circles" : "straight lines",
        fmt::join(names, "', '")));
  }
  return cities;
}

Cities read_cities(const std::filesystem::path& path, const ReadOptions& options) {
  const ProblemFile file(path, options);
  std::optional<Cities> cities = read_tsplib(file);
  return cities ? std::move(*cities) : cities_of(file.table());
}

}  // namespace widrow
