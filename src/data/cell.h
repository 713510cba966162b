// What one cell of text can mean, before anything is known of its column.
#pragma once

#include <fast_float/fast_float.h>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "widrow/data/read.h"

namespace widrow::data {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == '\0'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

/// A cell's value under each convention: by DecimalMark for a number, by DateOrder for a date.
/// NaN where the convention does not allow the cell.
using Readings = std::array<double, 3>;

struct Cell {
  enum class Kind {
    missing,
    placeholder,  ///< "-", "none": missing among numbers, but a label among labels.
    number,
    date,
    clock,
    word,
  };
  Kind kind = Kind::word;
  Readings readings{missing, missing, missing};
  double hours = missing;  ///< As a time of day. 10.03.04 is both that and a date.
  std::string_view unit;   ///< "%", "$", "kg".
  char bound = 0;          ///< '<' or '>' for a detection limit.
  bool is_padded = false;  ///< A whole number with leading zeros.
  bool is_long = false;    ///< A whole number with more digits than a double is sure to keep.

  bool is_absent() const { return kind == Kind::missing || kind == Kind::placeholder; }
  bool is_value() const { return !is_absent() && kind != Kind::word; }
};

/// `order` admits dates that are too rare to guess, such as 24/01/31 with the year first.
Cell classify(std::string_view text, std::optional<DateOrder> order = {});

/// The spellings that are missing in a column of any type.
bool is_missing_word(std::string_view text);

/// A finite number with nothing around it.
inline bool parse_plain(std::string_view text, char mark, double& value) {
  const char* first = text.data();
  const char* last = first + text.size();
  const auto [end, error] = fast_float::from_chars_advanced(
      first, last, value, fast_float::parse_options(fast_float::chars_format::general, mark));
  return error == std::errc() && end == last && std::isfinite(value);
}

/// Each of these fills in `cell` and returns true if the text is of its kind.
bool parse_number(std::string_view text, Cell& cell);
bool parse_iso_date(std::string_view text, Cell& cell);
bool parse_date(std::string_view text, std::optional<DateOrder> order, Cell& cell);
bool parse_clock(std::string_view text, Cell& cell);

inline bool has_time_of_day(double seconds) {
  return !std::isnan(seconds) && std::fmod(seconds, 86400) != 0;
}
/// ISO 8601, with as many decimals as it takes to read back the same.
std::string format_date(double seconds, bool with_time);

}  // namespace widrow::data
