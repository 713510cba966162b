#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "data/grid.h"

namespace widrow::data {

/// Steps through the lines of a text that are not blank, a slice at a time.
class LineReader {
 public:
  explicit LineReader(const Text& text) : text_(text) {}
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;

  /// False at the end.
  bool next();
  /// As next(), past lines that begin with `comment`.
  bool next_but(char comment);

  /// Trimmed, and never empty. It lasts until the next.
  std::string_view line() const { return line_; }
  Index number() const { return number_; }
  /// The line, split at blanks.
  const std::vector<std::string_view>& words();

 private:
  const Text& text_;
  std::string buffer_;
  std::string_view slice_;  ///< What is left of it.
  Index offset_ = 0;        ///< Of `slice_` in the text.
  std::string_view line_;
  Index number_ = 0;
  std::vector<std::string_view> words_;
};

/// Sets a cell of a format whose numbers have a decimal point. Anything else is left to be judged.
void set_number_or_text(Grid& grid, Index field, std::string_view cell);

}  // namespace widrow::data
