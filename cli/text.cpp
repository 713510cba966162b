#include "cli/text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

namespace widrow::cli {
namespace {

/// Removes the first character from `text`. Its code is -1 if it is a byte that is not UTF-8.
std::string_view take_character(std::string_view& text, utf8proc_int32_t& code) {
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
  const std::string_view character = text.substr(0, std::max<Index>(length, 1));
  text.remove_prefix(character.size());
  return character;
}

/// Besides the controls: the separators of lines, and the marks that reverse what follows them.
bool steers_terminal(utf8proc_int32_t code) {
  return code < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC ||
         (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

Index display_width(std::string_view text) {
  Index width = 0;
  for (utf8proc_int32_t code = 0; !text.empty(); width += utf8proc_charwidth(code))
    take_character(text, code);
  return width;
}

std::string shell_word(const std::string& word) {
  constexpr auto plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  const bool has_escapes = printable(word) != word;
  std::string inside;
  for (const char c : word) {
    if (has_escapes && (c == '\'' || c == '\\')) inside += '\\';
    inside += !has_escapes && c == '\'' ? "'\\''" : std::string{c};
  }
  return fmt::format("{}'{}'", has_escapes ? "$" : "", printable(inside));
}

}  // namespace

std::string printable(std::string_view text, std::string_view kept) {
  std::string shown;
  for (utf8proc_int32_t code = 0; !text.empty();) {
    const std::string_view character = take_character(text, code);
    if (!steers_terminal(code) || kept.find(character) != std::string_view::npos)
      shown += character;
    else
      for (const char byte : character)
        shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return shown;
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

std::string align(const Grid& grid, std::string_view sides) {
  constexpr Index widest = 48;  // one very long cell should not push every row apart
  std::vector<Index> widths(sides.size());
  for (const auto& row : grid)
    for (std::size_t j = 0; j < row.size(); ++j)
      if (const Index width = display_width(printable(row[j])); width <= widest)
        widths[j] = std::max(widths[j], width);

  std::string lines;
  for (const auto& row : grid) {
    std::string line;
    for (std::size_t j = 0; j < row.size(); ++j) {
      const std::string cell = printable(row[j]);
      const std::string padding(std::max<Index>(0, widths[j] - display_width(cell)), ' ');
      if (widths[j] > 0 || !cell.empty())
        line += (sides[j] == 'r' ? padding + cell : cell + padding) + "  ";
    }
    lines += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return lines;
}

std::string counted(Index count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string bullets(const std::vector<std::string>& notes) {
  std::string lines;
  for (std::string note : notes) {
    if (note.empty()) continue;
    if (note[0] >= 'a' && note[0] <= 'z') note[0] += 'A' - 'a';
    lines += fmt::format("- {}{}\n", printable(note), note.ends_with('.') ? "" : ".");
  }
  return lines;
}

}  // namespace widrow::cli
