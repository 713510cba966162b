// Most cells are short decimals. A loop over their digits mispredicts its end about once a cell,
// which costs more than the arithmetic, so these are read eight bytes at a time without one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace widrow::data {

inline constexpr std::uint64_t each_byte = 0x0101010101010101;

inline std::uint64_t load_word(const char* bytes) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

inline constexpr std::array<std::int64_t, 9> powers_of_ten{
    1, 10, 100, 1000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};

/// Up to eight digits from the front of some text.
struct DigitRun {
  std::uint64_t value = 0;
  std::size_t size = 0;

  explicit DigitRun(const char* text) {
    std::uint64_t word = load_word(text) ^ (each_byte * '0');
    // Adding 118 carries into the top bit of any byte above 9.
    size = std::countr_zero((word | (word + each_byte * 118)) & (each_byte << 7)) / 8;
    word = word << (32 - 4 * size)
                << (32 - 4 * size);  // in two steps, as a shift by 64 is undefined
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    value = (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
  }
};

/// The number at the front of some text. Its size is 0 if there is none.
struct LeadingNumber {
  double value = 0;
  std::size_t size = 0;
};

/// parse_short looks at this many bytes, and no more.
inline constexpr std::size_t short_number_reach = 18;

/// Reads -123 or -123.456, as far as seven digits before the mark and eight after. Both terms of
/// the division are exact, so its result is correctly rounded (Clinger 1990).
inline LeadingNumber parse_short(const char* text, char mark) {
  const std::uint64_t sign = *text == '-' ? 1 : 0;
  const DigitRun whole(text + sign);
  if (whole.size == 0 || whole.size == 8) return {};
  std::size_t size = sign + whole.size;
  auto magnitude = static_cast<double>(static_cast<std::int64_t>(whole.value));
  if (text[size] == mark) {
    const DigitRun decimals(text + size + 1);
    const std::int64_t scale = powers_of_ten[decimals.size];
    magnitude =
        static_cast<double>(static_cast<std::int64_t>(whole.value * scale + decimals.value)) /
        static_cast<double>(scale);
    size += 1 + decimals.size;
  }
  return {std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) | sign << 63), size};
}

}  // namespace widrow::data
