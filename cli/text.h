#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "widrow/core/index.h"

namespace widrow::cli {

/// The text with whatever could steer a terminal spelt out, as \x1b. Every line for people that
/// holds a name, a cell or a path goes through this. The characters in `kept` are left alone.
std::string printable(std::string_view text, std::string_view kept = "");

/// A printable line that a POSIX shell splits into exactly these words.
std::string shell_line(const std::vector<std::string>& words);

using Grid = std::vector<std::vector<std::string>>;

/// Printable lines of aligned cells. `sides` has an 'l' or an 'r' for each column.
std::string align(const Grid& grid, std::string_view sides);

/// "1 row", "2 rows".
std::string counted(Index count, std::string_view noun);

/// Notes as a printable list, a sentence a line.
std::string bullets(const std::vector<std::string>& notes);

}  // namespace widrow::cli
