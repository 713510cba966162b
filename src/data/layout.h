#pragma once

#include <string>
#include <vector>

#include "data/header.h"
#include "data/text.h"
#include "widrow/data/read.h"

namespace widrow::data {

using Notes = std::vector<std::string>;

/// What stands above the data.
struct Heading {
  std::vector<std::string> names;  ///< One for each field; empty where the file gives none.
  Index first_row = 0;             ///< The position in the sample of the first row of data.
};

/// Leaves out titles and units, with a note that calls a row `row_word`.
Heading find_heading(const Sample& sample, const HeaderFinder& finder, const ReadOptions& options,
                     std::string_view row_word, Notes& notes);

/// Where in a text the table is.
struct Layout {
  char delimiter = ',';
  std::vector<std::string> names;  ///< One for each field; empty where the file gives none.
  Index begin = 0;                 ///< The bytes of the data rows.
  Index end = 0;
  Index first_line = 1;  ///< The number of the line at `begin`.
};

/// Finds the delimiter and the header, and leaves out titles, units and totals, with a note.
Layout find_layout(const Text& text, const ReadOptions& options, Notes& notes);

}  // namespace widrow::data
