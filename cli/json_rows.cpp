#include "cli/json_rows.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <ostream>

#include "cli/output.h"
#include "cli/parse.h"

namespace widrow::cli {
namespace {

std::string json_cell(const Column& column, Index row) {
  if (std::isnan(column.values[row])) return "null";
  return column.type == ColumnType::number ? column.text(row) : json_text(column.text(row));
}

}  // namespace

/// A row at a time, since a tree of all rows would take many times the table's memory.
void write_json_rows(std::ostream& out, const Table& table, std::string_view key) {
  table.check();
  Words keys;
  for (const Column& column : table.columns)
    keys.push_back((keys.empty() ? "" : ", ") + json_text(column.name) + ": ");
  out << fmt::format("{{\n  \"rows\": {},\n  \"notes\": {},\n  \"{}\": [", table.rows(),
                     json_text(table.notes), key);
  for (Index row = 0; row < table.rows() && out; ++row) {
    std::string line = row == 0 ? "\n    {" : ",\n    {";
    for (std::size_t j = 0; j < keys.size(); ++j)
      line += keys[j] + json_cell(table.columns[j], row);
    out << line << '}';
  }
  out << "\n  ]\n}\n";
}

}  // namespace widrow::cli
