#include "widrow/core/settings.h"

#include <fmt/format.h>

#include <utility>

#include "widrow/core/error.h"

namespace widrow {

Setting Setting::parse(std::string option, std::string_view word) {
  const std::size_t equals = word.rfind('=');
  if (equals == std::string_view::npos)
    throw InvalidArgument(fmt::format(
        "--{} is '{}' but must name a column and a value, as in '{}=...'", option, word, word));
  return {std::move(option), std::string(word.substr(0, equals)),
          std::string(word.substr(equals + 1))};
}

double Setting::number() const {
  return detail::parse_number({.name = fmt::format("'{}' in --{}", name, option)}, value);
}

Range Setting::range() const {
  const std::size_t colon = value.find(':');
  const auto end = [&](const std::string& text, double open) {
    return text.empty() ? open : Setting{option, name, text}.number();
  };
  if (colon != std::string::npos)
    if (const Range range{end(value.substr(0, colon), -infinity),
                          end(value.substr(colon + 1), infinity)};
        range.low <= range.high)
      return range;
  throw InvalidArgument(fmt::format(
      "'{}' in --{} is '{}' but must be LOW:HIGH, such as 0:300, or 0: for no upper end", name,
      option, value));
}

}  // namespace widrow
