#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/scan.h"

namespace widrow::data {

/// The rows below a header, in any format.
struct Source {
  enum class Extent { first_rows, all };

  std::vector<std::string> names;  ///< One for each field; empty where the file gives none.
  char delimiter = ',';
  std::string_view row_word;  ///< "line" or "row", for messages.
  bool is_long = false;       ///< Whether a look at the first rows is much cheaper than at all.
  std::function<Scan(std::span<const Plan>, Extent)> scan;
};

/// Names the columns and gives them their types. Throws InvalidArgument for a stray or ambiguous
/// cell.
std::vector<Column> read_columns(const Source& source, const ReadOptions& options, Notes& notes);

}  // namespace widrow::data
