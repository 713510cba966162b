// TSPLIB's format is in Reinelt's "TSPLIB 95".
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <regex>
#include <set>

#include "energy/problems/columns.h"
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
  if (taken < words.size())
    file.refuse(lines, "there are more distances than the DIMENSION and the format say");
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

/// The columns that place the cities, by their names if those say. The others stay in `numbers`.
ColumnList take_axes(ColumnList& numbers, Cities& cities) {
  ColumnList axes{column_like(numbers, "lat|latitude"),
                  column_like(numbers, "lon|long|lng|longitude")};
  if (axes[0] && axes[1]) {
    cities.metric = Cities::Metric::sphere;
  } else {
    axes = {column_like(numbers, "x|easting"), column_like(numbers, "y|northing"),
            column_like(numbers, "z")};
    if (!axes[0] || !axes[1]) {
      axes = numbers;
      const Column* id = column_like(numbers, "id|city|node|number|no|index|point|stop");
      std::erase(axes, !id && axes.size() > 2 && counts_rows(*axes[0]) ? numbers[0] : id);
    }
  }
  std::erase(axes, nullptr);
  for (const Column* axis : axes) std::erase(numbers, axis);
  return axes;
}

}  // namespace

Cities cities_of(const Table& table) {
  Cities cities{.names = row_names(table), .notes = table.notes};
  if (const auto distances = square_matrix(table);
      distances && *distances == distances->transpose()) {
    cities.points = *distances;
    cities.metric = Cities::Metric::matrix;
    cities.notes.emplace_back("The table is a matrix of distances.");
    return cities;
  }
  ColumnList numbers;
  for (const Column& column : table.columns)
    if (column.type == ColumnType::number) numbers.push_back(&column);
  const ColumnList axes = take_axes(numbers, cities);
  if (axes.size() < 2 || axes.size() > 3)
    throw InvalidArgument(
        fmt::format("the table has {} columns of numbers; give each city a row with columns x and "
                    "y, or latitude and longitude, "
                    "or give a square table of distances that are the same in both directions",
                    axes.size()));
  const Column* id = column_like(numbers, "id|city|node|number|no|index|point|stop");
  if (!id && !numbers.empty() && counts_rows(*numbers[0])) id = numbers[0];
  if (id && names_rows(*id)) cities.numbers.assign(id->values.begin(), id->values.end());

  cities.points.resize(table.rows(), std::ssize(axes));
  std::vector<std::string> names;
  for (const Column* axis : axes) {
    cities.points.col(std::ssize(names)) =
        Eigen::Map<const Vector>(axis->values.data(), table.rows());
    names.push_back(axis->name);
  }
  cities.notes.push_back(fmt::format(
      "Distances are {}, from '{}'.",
      cities.metric == Cities::Metric::sphere ? "in km along great circles" : "straight lines",
      fmt::join(names, "', '")));
  return cities;
}

Cities read_cities(const std::filesystem::path& path, const ReadOptions& options) {
  const ProblemFile file(path, options);
  std::optional<Cities> cities = read_tsplib(file);
  return cities ? std::move(*cities) : cities_of(file.table());
}

}  // namespace widrow
