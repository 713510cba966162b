#pragma once

#include <array>
#include <cstring>

#include "data/cell.h"
#include "data/short_number.h"

namespace widrow::data {

/// Reads 2024-01-31, or that and 18:30:00, 18:30:00.25 or 18:30:00Z, as logs of millions of rows
/// have them. Their day seldom changes, so it is worked out only when it does.
class IsoDates {
 public:
  /// The date at the front of the text, in seconds since 1970. None is found near the text's end.
  LeadingNumber read(std::string_view rest) {
    constexpr std::size_t reach = 30;  // the bytes that are looked at
    if (rest.size() < reach) return {};
    const char* const text = rest.data();
    if (std::memcmp(text, day_text_.data(), day_text_.size()) != 0) {
      std::memcpy(day_text_.data(), text, day_text_.size());
      Cell cell;
      day_ = parse_iso_date({text, day_text_.size()}, cell) ? cell.readings[0] : missing;
    }
    if (std::isnan(day_)) return {};
    if (text[10] != ' ' && text[10] != 'T') return {day_, 10};

    // A byte is within its limit if adding 127 less the limit leaves its top bit clear.
    const std::uint64_t digits = load_word(text + 11) ^ load_word("00:00:00");
    const std::uint64_t room = each_byte * 127 - load_word("\2\11\0\5\11\0\5\11");
    const std::uint64_t pairs = digits * 10 + (digits >> 8);
    const auto hour = static_cast<int>(pairs & 0xFF);
    if (((digits | (digits + room)) & each_byte << 7) != 0 || hour > 23) return {};
    LeadingNumber date{day_ + (3600 * hour + 60 * static_cast<int>(pairs >> 24 & 0xFF) +
                               static_cast<int>(pairs >> 48 & 0xFF)),
                       19};
    if (text[date.size] == '.') {
      const DigitRun decimals(text + date.size + 1);
      if (decimals.size == 0) return {};
      date.value += static_cast<double>(decimals.value) / powers_of_ten[decimals.size];
      date.size += 1 + decimals.size;
    }
    if (text[date.size] == 'Z') ++date.size;
    return date;
  }

 private:
  std::array<char, 10> day_text_{};
  double day_ = missing;
};

}  // namespace widrow::data
