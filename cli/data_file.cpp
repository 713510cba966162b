#include "cli/data_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"

namespace widrow::cli {

DataFile::DataFile(std::string path, Spelling spelling)
    : path_(std::move(path)), spelling_(spelling) {
  if (is_archive(path_))
    throw InvalidArgument(
        fmt::format("'{}' is a file that widrow wrote, not a table; give a CSV file", path_));
  if (std::error_code ignored; path_ == "-" || !std::filesystem::is_regular_file(path_, ignored))
    piped_ = path_ == "-" ? read_standard_input() : read_file(path_);
}

Table DataFile::read_as_meant(ReadOptions options) const {
  Table table = read_rejoining(options);
  if (spelling_ == Spelling::kept) add_spelling(table, options);
  return table;
}

Table DataFile::read_layout(ReadOptions options, const Words& unjudged) const {
  options.text = options.number = {};
  options.known_text.insert(options.known_text.end(), unjudged.begin(), unjudged.end());
  return read(options);
}

Table DataFile::read_rejoining(ReadOptions& options) const {
  if (options.text.size() < 2 && options.number.size() < 2) return read(options);
  try {
    return read(options);
  } catch (const InvalidArgument&) {
    constexpr Index most_parts = 8;
    Words candidates;
    for (const Words* parts : {&options.text, &options.number})
      for (auto first = parts->begin(); first != parts->end(); ++first)
        for (Index count = 1; count <= std::min(parts->end() - first, most_parts); ++count)
          for (const char* comma : {",", ", "})
            candidates.push_back(fmt::to_string(fmt::join(first, first + count, comma)));
    const Table names = read_layout(options, candidates);
    rejoin_names(options.text, names);
    rejoin_names(options.number, names);
    return read(options);
  }
}

/// Reads again, as text, the columns that would come out as other values than went in: dates,
/// those that the reader has a note on (25%, 2 kg), and those where --missing made gaps.
void DataFile::add_spelling(Table& table, ReadOptions options) const {
  const bool has_markers = !std::exchange(options.missing, {}).empty();
  Rows altered;
  for (Index j = 0; const Column& column : table.columns) {
    const auto mentions_it = [name = fmt::format("column '{}'", column.name)](auto& note) {
      return note.find(name) != std::string::npos;
    };
    if (column.type == ColumnType::date || std::ranges::any_of(table.notes, mentions_it) ||
        (has_markers && column.missing_count() > 0)) {
      altered.push_back(j);
      options.known_text.push_back(column.name);
      std::erase(options.number, column.name);
    }
    ++j;
  }
  if (altered.empty()) return;
  Table typed = read(options);
  if (typed.rows() != table.rows() || typed.columns.size() != table.columns.size()) return;
  for (const Index j : altered) {
    Column& cells = typed.columns[j];
    table.columns[j].as_typed =
        cells.as_typed ? cells.as_typed : std::make_shared<Column>(std::move(cells));
  }
}

Table DataFile::read(const ReadOptions& options) const {
  if (!piped_) return read_table(path_, options);
  const std::string source = path_ == "-" ? "standard input" : path_;
  try {
    Table table = parse_table(*piped_, options);
    table.source = source;
    return table;
  } catch (const InvalidArgument& error) {
    throw InvalidArgument(fmt::format("{}: {}", source, error.what()));
  }
}

void rejoin_names(Words& names, const Table& table) {
  for (const Column& column : table.columns) {
    if (column.name.find(',') == std::string::npos) continue;
    const Words parts = split_list(column.name);
    const auto run = std::ranges::search(names, parts);
    if (run.empty() || std::ranges::all_of(parts, [&](auto& part) { return table.find(part); }))
      continue;
    run.front() = column.name;
    names.erase(run.begin() + 1, run.end());
  }
}

}  // namespace widrow::cli
