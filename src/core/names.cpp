#include "widrow/core/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "widrow/core/error.h"
#include "widrow/core/index.h"

namespace widrow {
namespace {

/// Levenshtein distance, ignoring case.
Index edit_distance(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
  Rows row = all_rows(std::ssize(b) + 1);
  for (const char from : a) {
    Index diagonal = row[0]++;
    for (Index j = 1; j < std::ssize(row); ++j) {
      const Index replace = diagonal + (lower(from) == lower(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::size_t find_name(std::string_view what, std::string_view name,
                      std::span<const std::string> choices) {
  if (const auto found = std::ranges::find(choices, name); found != choices.end())
    return found - choices.begin();

  constexpr std::size_t most_listed = 20;
  constexpr std::size_t longest_compared = 80;
  const auto distance = [&](std::string_view choice) {
    return edit_distance(name.substr(0, longest_compared), choice.substr(0, longest_compared));
  };
  std::string message = fmt::format("unknown {} '{}'", what, name);
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (nearest != choices.end() && distance(*nearest) <= std::ssize(name) / 3 + 1)
    message += fmt::format("; did you mean '{}'?", *nearest);
  else
    message += '.';
  throw InvalidArgument(fmt::format(
      "{} The choices are: {}{}", message,
      fmt::join(choices.first(std::min(choices.size(), most_listed)), ", "),
      choices.size() > most_listed ? fmt::format(" and {} more", choices.size() - most_listed)
                                   : ""));
}

}  // namespace widrow
