#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "widrow/fit/series.h"

namespace widrow {
namespace {

bool is_blank(const Column& column) { return column.missing_count() == std::ssize(column.values); }

/// The cells as text, in the spelling of the file if `as_typed`.
void append_texts(std::vector<std::string>& texts, const Column& column, bool as_typed) {
  const Column& cells = as_typed && column.as_typed ? *column.as_typed : column;
  for (Index row = 0; row < std::ssize(cells.values); ++row) texts.push_back(cells.text(row));
}

Column joined_column(const std::vector<Table>& tables, const std::string& name) {
  std::vector<const Column*> parts;
  for (const Table& table : tables) {
    parts.push_back(table.find(name));
    if (!parts.back() || table.columns.size() != tables.front().columns.size())
      throw InvalidArgument(
          fmt::format("{} and {} do not have the same columns; recordings that go together must",
                      tables.front().source, table.source));
  }
  const auto filled = std::ranges::find_if(parts, [](auto* part) { return !is_blank(*part); });
  Column joined{.name = name, .type = filled == parts.end() ? ColumnType::number : (*filled)->type};
  std::vector<std::string> texts;
  std::vector<std::string> typed;
  const bool is_respelt = std::ranges::any_of(parts, [](auto* part) { return !!part->as_typed; });
  for (std::size_t k = 0; k < parts.size(); ++k) {
    if (parts[k]->type != joined.type && !is_blank(*parts[k]))
      throw InvalidArgument(fmt::format(
          "column '{}' is {} in {} but {} in an earlier file; correct its cells, or give --text",
          name, name_of(parts[k]->type), tables[k].source, name_of(joined.type)));
    joined.values.insert(joined.values.end(), parts[k]->values.begin(), parts[k]->values.end());
    if (joined.type == ColumnType::text) append_texts(texts, *parts[k], false);
    if (is_respelt) append_texts(typed, *parts[k], true);
  }
  if (joined.type == ColumnType::text) joined = Column::from_text(name, texts);
  if (is_respelt) {
    Column spelt = Column::from_text(name, typed);
    joined.as_typed = spelt.as_typed ? spelt.as_typed : std::make_shared<Column>(std::move(spelt));
  }
  joined.is_vetted = parts.front()->is_vetted;
  return joined;
}

}  // namespace

Table join_recordings(const std::vector<Table>& tables, const std::string& sequence) {
  if (tables.empty()) throw InvalidArgument("there are no recordings to join");
  Table joined{.source = fmt::format("{} and {} more", tables.front().source, tables.size() - 1),
               .targets = tables.front().targets};
  std::vector<std::string> labels;
  for (Index number = 1; const Table& table : tables) {
    const Column* own = table.find(sequence);
    const std::string label = fmt::format("{}: {}", number++, table.source);
    for (Index row = 0; row < table.rows(); ++row)
      labels.push_back(!own                           ? label
                       : std::isnan(own->values[row]) ? ""
                                                      : label + ": " + own->text(row));
    for (const std::string& note : table.notes) joined.notes.push_back(table.source + ": " + note);
  }
  joined.columns.push_back(Column::from_text(sequence, labels));
  for (const Column& column : tables.front().columns)
    if (column.name != sequence) joined.columns.push_back(joined_column(tables, column.name));
  return joined;
}

}  // namespace widrow
