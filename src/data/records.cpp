#include "data/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>

#include "data/short_number.h"
#include "widrow/core/error.h"
#include "widrow/data/read.h"

namespace widrow::data {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// The first position from `at` that holds `delimiter` or a character no later than CR, eight bytes
/// at a time. (x - 0x01..) & ~x & 0x80.. marks the lowest zero byte of x exactly.
inline std::size_t find_stop(std::string_view text, std::size_t at, char delimiter) {
  for (; at + 8 <= text.size(); at += 8) {
    const std::uint64_t word = load_word(text.data() + at);
    const std::uint64_t other = word ^ (each_byte * static_cast<unsigned char>(delimiter));
    const std::uint64_t marks =
        (((other - each_byte) & ~other) | ((word - each_byte * ('\r' + 1)) & ~word)) &
        (each_byte << 7);
    if (marks != 0) return at + std::countr_zero(marks) / 8;
  }
  while (at < text.size() && text[at] != delimiter && static_cast<unsigned char>(text[at]) > '\r')
    ++at;
  return at;
}

}  // namespace

Index count_lines(std::string_view text) {
  Index lines = 0;
  constexpr auto none = std::string_view::npos;
  for (auto at = text.find('\n'); at != none; at = text.find('\n', at + 1)) ++lines;
  for (auto at = text.find('\r'); at != none; at = text.find('\r', at + 1))
    lines += at + 1 == text.size() || text[at + 1] != '\n' ? 1 : 0;
  return lines;
}

bool RecordReader::is_blank() const {
  // A spreadsheet that expected commas pads the rows of a file of semicolons with them.
  return std::ranges::all_of(fields_, [&](std::string_view field) {
    return field.empty() ||
           (delimiter_ == ';' && field.find_first_not_of(',') == std::string_view::npos);
  });
}

inline void RecordReader::skip_padding() {
  while (at_ < text_.size() && (text_[at_] == ' ' || (text_[at_] == '\t' && delimiter_ != '\t')))
    ++at_;
}

bool RecordReader::take_quoted() {
  const std::size_t open = at_;
  std::size_t close = text_.find('"', open + 1);
  bool has_escapes = false;
  while (close != std::string_view::npos && text_.substr(close + 1).starts_with('"')) {
    has_escapes = true;
    close = text_.find('"', close + 2);
  }
  is_unclosed_ = close == std::string_view::npos;
  if (is_unclosed_) return false;

  at_ = close + 1;
  if (delimiter_ != aligned_spaces) skip_padding();
  if (at_ < text_.size() && text_[at_] != delimiter_ && !is_line_end(text_[at_]) &&
      text_[at_] != '\t') {
    at_ = open;
    return false;
  }
  std::string_view field = text_.substr(open + 1, close - open - 1);
  if (find_stop(text_, open + 1, '"') < close) next_line_ += count_lines(field);
  if (has_escapes) {
    std::string& plain = unescaped_.emplace_front();
    for (std::size_t i = 0; i < field.size(); i += field[i] == '"' ? 2 : 1) plain += field[i];
    field = plain;
  }
  fields_.push_back(field);
  return true;
}

inline void RecordReader::take_bare() {
  std::size_t end = find_stop(text_, at_, delimiter_);
  while (end < text_.size() && text_[end] != delimiter_ && !is_line_end(text_[end]) &&
         (text_[end] != '\t' || delimiter_ != aligned_spaces))
    end = find_stop(text_, end + 1, delimiter_);
  std::size_t last = end;
  while (last > at_ && (text_[last - 1] == ' ' || text_[last - 1] == '\t')) --last;
  fields_.emplace_back(text_.data() + at_, last - at_);
  at_ = end;
}

/// Takes the fields that need no care: unquoted, unpadded, and followed by the delimiter or a line
/// end. Returns whether that was the whole record. The locals keep this loop in registers.
inline bool RecordReader::take_simple_fields() {
  const std::string_view text = text_;
  const char delimiter = delimiter_;
  std::size_t at = at_;
  bool is_whole = false;
  while (!is_whole && at < text.size() && static_cast<unsigned char>(text[at]) > '"' &&
         fields_.size() < most_columns) {
    const std::size_t end = find_stop(text, at, delimiter);
    if (end + 1 >= text.size() || text[end - (end > at ? 1 : 0)] == ' ') break;
    is_whole = is_line_end(text[end]);
    if (!is_whole && text[end] != delimiter) break;
    fields_.emplace_back(text.data() + at, end - at);
    at = is_whole ? end : end + 1;
  }
  at_ = at;
  return is_whole;
}

bool RecordReader::next() {
  fields_.clear();
  unescaped_.clear();
  offset_ = static_cast<Index>(at_);
  line_ = next_line_;
  if (at_ == text_.size()) return false;
  for (; !take_simple_fields(); ++at_) {
    skip_padding();
    if (delimiter_ == aligned_spaces && (at_ == text_.size() || is_line_end(text_[at_]))) break;
    if (at_ == text_.size() || text_[at_] != '"' || !take_quoted()) take_bare();
    if (is_unclosed_) return false;
    if (std::ssize(fields_) > most_columns)
      throw InvalidArgument(fmt::format(
          "line {} has more than {} cells, which is the limit; put each sample on its own line",
          line_, most_columns));
    if (at_ == text_.size() || is_line_end(text_[at_])) break;
  }
  if (at_ < text_.size()) at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
  ++next_line_;
  return true;
}

}  // namespace widrow::data
