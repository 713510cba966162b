// Numbers and users' text as source code. Nothing that a user wrote enters a file but through here.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "widrow/core/index.h"

namespace widrow::exporting {

enum class Language { c, numpy, matlab, formula };

/// The shortest literal that reads back to the same number.
std::string number_literal(double number, Language language, bool float32 = false);

/// The literals of `count` numbers, `stride` apart.
std::vector<std::string> number_literals(const double* first, Index count, Language language,
                                         bool float32 = false, Index stride = 1);

/// An ASCII expression whose value is exactly this text.
std::string text_literal(std::string_view text, Language language);

/// In double quotes, and safe within a comment of any of the languages, and on a terminal.
std::string quoted(std::string_view text);

/// Its ASCII letters and digits, in capitals, with one underscore for each run of anything else.
std::string capitals(std::string_view text);

/// Items with commas between, in lines of at most about 100 characters. Each line starts with
/// `indent`, and all but the last end with `line_end`.
std::string wrapped_list(std::span<const std::string> items, std::string_view indent,
                         std::string_view line_end = "");

}  // namespace widrow::exporting
