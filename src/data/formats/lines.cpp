#include "data/formats/lines.h"

#include <fmt/format.h>

#include <algorithm>

#include "data/cell.h"
#include "data/formats/formats.h"
#include "data/labels.h"
#include "widrow/core/error.h"

namespace widrow::data {

bool LineReader::next() {
  const auto line_end = [&] {
    return std::ranges::find_if(slice_, [](char c) { return c == '\n' || c == '\r'; }) -
           slice_.begin();
  };
  for (line_ = {}; line_.empty(); ++number_) {
    if (offset_ == text_.size()) return false;
    Index end = line_end();
    // One byte more shows whether LF follows CR.
    for (Index size = 1 << 16;
         end + 1 >= std::ssize(slice_) && offset_ + std::ssize(slice_) < text_.size(); size *= 4) {
      if (end > most_row_bytes)
        throw InvalidArgument(fmt::format("line {} is longer than {} MB, which is the limit",
                                          number_ + 1, most_row_bytes >> 20));
      slice_ = text_.slice(offset_, std::min(size, most_row_bytes + 3), buffer_);
      end = line_end();
    }
    line_ = slice_.substr(0, end);
    if (offset_ == 0 && line_.starts_with("\xEF\xBB\xBF")) line_.remove_prefix(3);
    line_ = line_ == "\x1A" ? "" : trim(line_);  // DOS's end of file
    const Index used =
        std::min(end + (slice_.substr(end).starts_with("\r\n") ? 2 : 1), std::ssize(slice_));
    slice_.remove_prefix(used);
    offset_ += used;
  }
  return true;
}

bool LineReader::next_but(char comment) {
  while (next())
    if (line_[0] != comment) return true;
  return false;
}

const std::vector<std::string_view>& LineReader::words() {
  words_.clear();
  for (auto at = line_.begin(); at != line_.end() && words_.size() <= most_columns;) {
    const auto end = std::find_if(at, line_.end(), is_blank);
    words_.emplace_back(at, end);
    at = std::find_if_not(end, line_.end(), is_blank);
  }
  return words_;
}

void set_number_or_text(Grid& grid, Index field, std::string_view cell) {
  if (double value = 0; parse_plain(cell, '.', value))
    grid.set_number(field, value);
  else
    grid.set_text(field, cell);
}

void refuse_markup(const Text& text) {
  LineReader in(text);
  if (!in.next()) return;
  const std::string first = label_key(excerpt(in.line()));
  for (const char* start : {"<?xml", "<!doctype", "<html", "<table"})
    if (first.starts_with(start))
      throw InvalidArgument(
          "this is HTML or XML, which some programs save under the name .xls; open it in a "
          "spreadsheet program and save the table as CSV or .xlsx");
  if (first.starts_with("# created by octave") && in.next() && in.line().starts_with("# name:"))
    throw InvalidArgument("this is in Octave's own text format; save it again with save -v7");
}

}  // namespace widrow::data
