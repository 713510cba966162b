#pragma once

#include <algorithm>
#include <vector>

#include "data/labels.h"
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
    const LeadingNumber number = has_slack ? parse_short(text.data(), mark_) : LeadingNumber{};
    double value = number.value;
    if ((number.size != text.size() && !parse_plain(text, mark_, value)) ||
        !tells_nothing(text, value))
      return read_with_care(text, line);
    if (sentinels_.has(value)) return missing;
    ++tally.numbers;
    return value;
  }

  /// The number at `text`, which has slack, if it is an ordinary one and `stop` or a line end
  /// follows.
  LeadingNumber peek(const char* text, const char* end, char stop) const {
    const auto is_stop = [&](char c) { return c == stop || c == '\n' || c == '\r'; };
    LeadingNumber number = parse_short(text, mark_);
    if (number.size == 0 || !is_stop(text[number.size])) number = parse_long(text, end - 1);
    const bool is_ordinary = number.size > 0 && is_stop(text[number.size]) &&
                             tells_nothing({text, number.size}, number.value) &&
                             !sentinels_.has(number.value);
    return is_ordinary ? number : LeadingNumber{};
  }

  Tally tally;
  Dictionary levels;

 private:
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
    if (is_missing_word(text)) return missing;
    const Index code = levels.code(without_apostrophe(text));
    if (code == std::ssize(is_word_)) is_word_.push_back(false);
    const Cell cell = is_word_[code] ? Cell{} : classify(text, order_);
    is_word_[code] = cell.kind == Cell::Kind::word;
    tally.add(cell, text, line);
    return code;
  }

  Plan plan_;
  char mark_;
  const Sentinels& sentinels_;
  std::optional<DateOrder> order_;
  std::vector<bool> is_word_;
};

}  // namespace widrow::data
