#include "widrow/core/options.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "widrow/core/error.h"

namespace widrow {
namespace {

/// The widest integers are not doubles, and arrive rounded up to a power of two.
std::string bound_to_word(double bound) {
  if (bound == 0x1p63 || bound == 0x1p64) return fmt::to_string(INT64_MAX);
  return bound == -0x1p63 ? fmt::to_string(INT64_MIN) : fmt::to_string(bound);
}

[[noreturn]] void refuse(const Option& option, std::string_view word, std::string_view needed,
                         Range range = {}) {
  std::string limits;
  if (range.high < infinity)
    limits = fmt::format(" from {} to {}", bound_to_word(range.low), bound_to_word(range.high));
  else if (range.low > -infinity)
    limits = fmt::format(" of {} or more", range.low);
  throw InvalidArgument(
      fmt::format("{} is '{}' but must be {}{}", option.name, word, needed, limits));
}

bool within(double value, Range range) { return value >= range.low && value <= range.high; }

}  // namespace

const Option& OptionList::at(std::string_view name) const {
  std::vector<std::string> known;
  known.reserve(options_.size());
  for (const Option& option : options_) known.push_back(option.name);
  return options_[find_name("option", name, known)];
}

void OptionList::check() const {
  for (const Option& option : options_) option.set(option.get());
}

namespace detail {

bool parse_flag(const Option& option, const std::string& word) {
  if (word != "true" && word != "false") refuse(option, word, "true or false");
  return word == "true";
}

std::int64_t parse_integer(const Option& option, const std::string& word, Range representable) {
  const Range range{std::max(option.range.low, representable.low),
                    std::min(option.range.high, representable.high)};
  std::int64_t value = 0;
  const char* last = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), last, value);
  const bool does_not_fit =
      error == std::errc::result_out_of_range || !within(static_cast<double>(value), representable);
  if (error != std::errc() || end != last || !within(static_cast<double>(value), range))
    refuse(option, word, "a whole number", does_not_fit ? range : option.range);
  return value;
}

double parse_number(const Option& option, const std::string& word) {
  double value = 0;
  const char* last = word.data() + word.size();
  const auto [end, error] = fast_float::from_chars(word.data(), last, value);
  if (error != std::errc() || end != last || !within(value, option.range))
    refuse(option, word, "a number", option.range);
  return value;
}

const std::string& only_word(const Option& option, const Option::Words& words) {
  if (words.size() != 1) refuse(option, fmt::to_string(fmt::join(words, ",")), "a single value");
  return words.front();
}

std::string number_to_word(double value) { return fmt::to_string(value); }

}  // namespace detail
}  // namespace widrow
