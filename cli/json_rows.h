#pragma once

#include <iosfwd>
#include <string_view>

#include "widrow/data/table.h"

namespace widrow::cli {

/// One object: the number of rows, the notes, and under `key` an object for each row.
void write_json_rows(std::ostream& out, const Table& table, std::string_view key);

}  // namespace widrow::cli
