#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "data/iso_date.h"
#include "data/labels.h"
#include "data/records.h"
#include "data/scan.h"
#include "data/short_number.h"

namespace widrow::data {

/// The values that the user has declared missing. -200 also matches -200.0 and -200,0.
class Sentinels {
 public:
  explicit Sentinels(const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      words_.push_back(trim(word));
      if (double value = 0; parse_plain(word, '.', value) || parse_plain(word, ',', value))
        numbers_.push_back(value);
    }
  }
  bool has(std::string_view text) const { return std::ranges::find(words_, text) != words_.end(); }
  bool has(double value) const {
    return !numbers_.empty() && std::ranges::find(numbers_, value) != numbers_.end();
  }
  /// A binary file may have held the value in single precision.
  bool has_rounded(double value) const {
    return std::ranges::any_of(numbers_, [&](double number) {
      return value == number || value == static_cast<float>(number);
    });
  }

 private:
  std::vector<std::string_view> words_;
  std::vector<double> numbers_;
};

/// Reads one column of one chunk.
class CellReader {
 public:
  CellReader(Plan plan, const Sentinels& sentinels, std::optional<DateOrder> order)
      : plan_(plan),
        mark_(plan.convention == 0 ? '.' : ','),
        sentinels_(sentinels),
        order_(order) {}

  /// `has_slack` says that the bytes after the text may be looked at.
  double read(std::string_view text, Index line, bool has_slack) {
    if (plan_.as != Plan::As::number || text.empty()) return read_with_care(text, line);
    const char* const start = text.data();
    const LeadingNumber number = has_slack ? parse_short(start, mark_) : LeadingNumber{};
    double value = number.value;
    if ((number.size != text.size() && !parse_plain(text, mark_, value)) ||
        !tells_nothing(text, value))
      return read_with_care(text, line);
    if (sentinels_.has(value)) return missing;
    ++tally.numbers;
    return value;
  }

  /// A number that the file stored as one, which no decimal mark can change.
  double read(double value, Index line) {
    if (std::isnan(value) || sentinels_.has_rounded(value)) return missing;
    if (plan_.as == Plan::As::number && tally.bare && std::isfinite(value)) {
      ++tally.numbers;
      return value;
    }
    const std::string text = fmt::to_string(value);
    if (sentinels_.has(text)) return missing;
    tally.add({.kind = Cell::Kind::number, .readings = {value, value, missing}}, text, line);
    if (plan_.as == Plan::As::text) return levels.code(text);
    return plan_.as == Plan::As::number ? value : missing;
  }

  /// Whether peek() can tell where this column's cells end.
  bool can_peek(char delimiter) const {
    if (plan_.as == Plan::As::number) return delimiter != mark_;
    if (plan_.as == Plan::As::date)
      return std::string_view(",;|\t").find(delimiter) != std::string_view::npos;
    return plan_.as == Plan::As::text;
  }

  /// The cell at `text`, which has slack, if `stop` or a line end follows and it is ordinary: it
  /// adds nothing to the tally but one to a count, which is left to count_peeked().
  LeadingNumber peek(const char* text, const char* end, char stop) {
    if (plan_.as == Plan::As::number) return peek_number(text, end, stop);
    const LeadingNumber cell =
        plan_.as == Plan::As::text ? peek_label({text, end}, stop) : peek_date({text, end});
    return text + cell.size < end && (text[cell.size] == stop || is_line_end(text[cell.size]))
               ? cell
               : LeadingNumber{};
  }
  void count_peeked(Index cells) {
    (plan_.as == Plan::As::number ? tally.numbers
     : plan_.as == Plan::As::date ? tally.dates.count
                                  : tally.words.count) += cells;
  }

  Tally tally;
  Dictionary levels;

 private:
  LeadingNumber peek_label(std::string_view text, char stop) const {
    const std::size_t marks = text[0] == '"' ? 1 : 0;
    const std::size_t end = find_stop(text, marks, marks == 1 ? '"' : stop);
    if (end == text.size() || (marks == 1 && text[end] != '"')) return {};
    const Index code = known_word({text.data() + marks, end - marks});
    return code < 0 ? LeadingNumber{} : LeadingNumber{static_cast<double>(code), end + marks};
  }

  LeadingNumber peek_date(std::string_view text) {
    if (!tally.dates) return {};
    const LeadingNumber date = iso_dates_.read(text);
    return sentinels_.has(text.substr(0, date.size)) ? LeadingNumber{} : date;
  }

  LeadingNumber peek_number(const char* text, const char* end, char stop) const {
    const auto is_stop = [&](char c) { return c == stop || is_line_end(c); };
    LeadingNumber number = parse_short(text, mark_);
    if (number.size == 0 || !is_stop(text[number.size])) number = parse_long(text, end - 1);
    const bool is_ordinary = number.size > 0 && is_stop(text[number.size]) &&
                             tells_nothing({text, number.size}, number.value) &&
                             !sentinels_.has(number.value);
    return is_ordinary ? number : LeadingNumber{};
  }

  /// The code of a word that has been met in just this spelling, or -1.
  Index known_word(std::string_view text) const {
    const Index code = levels.find(text);
    return code >= 0 && code < std::ssize(is_word_) && is_word_[code] != 0 ? code : -1;
  }

  LeadingNumber parse_long(const char* text, const char* end) const {
    double value = 0;
    const auto [last, error] = fast_float::from_chars_advanced(
        text, end, value, fast_float::parse_options(fast_float::chars_format::general, mark_));
    if (error != std::errc() || !std::isfinite(value)) return {};
    return {value, static_cast<std::size_t>(last - text)};
  }

  /// Whether a plain number adds nothing to the tally but one to its count.
  bool tells_nothing(std::string_view text, double value) const {
    if (!tally.bare && (value != 0 || tally.numbers == 0)) return false;
    if (tally.decimal.against[1 - plan_.convention]) return true;
    const std::size_t mark = std::ranges::find(text, mark_) - text.begin();
    if (mark == text.size()) return text.size() <= 15 && (text[0] != '0' || text.size() == 1);
    const std::size_t first = text[0] == '-' ? 1 : 0;
    return (mark_ == '.' ? tally.open_point : tally.open_comma) && mark + 4 == text.size() &&
           mark > first && mark <= first + 3 && text[first] != '0';
  }

  [[gnu::noinline]] double read_with_care(std::string_view text, Index line) {
    text = trim(text);
    if (text.empty() || sentinels_.has(text)) return missing;
    if (plan_.as == Plan::As::text) return read_label(text, line);
    const Cell cell = classify(text, order_);
    const double value = cell.readings[plan_.convention];
    if (cell.kind == Cell::Kind::number && sentinels_.has(value)) return missing;
    tally.add(cell, text, line);
    if (plan_.as == Plan::As::clock) return cell.hours;
    const auto wanted = plan_.as == Plan::As::date ? Cell::Kind::date : Cell::Kind::number;
    return cell.kind == wanted ? value : missing;
  }

  double read_label(std::string_view text, Index line) {
    if (const Index code = known_word(text); code >= 0) {
      ++tally.words.count;
      return code;
    }
    if (is_missing_word(text)) return missing;
    const std::string_view label = without_apostrophe(text);
    const Index code = levels.code(label);
    const Cell cell = classify(text, order_);
    is_word_.resize(levels.size());
    if (cell.kind == Cell::Kind::word && label == text) is_word_[code] = 1;
    tally.add(cell, text, line);
    return code;
  }

  Plan plan_;
  char mark_;
  const Sentinels& sentinels_;
  std::optional<DateOrder> order_;
  std::vector<char> is_word_;
  IsoDates iso_dates_;
};

}  // namespace widrow::data
