#include "export/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace widrow::exporting {
namespace {

/// Calls use(code point, its bytes). A byte that is not UTF-8 is the replacement character.
template <class Use>
void for_each_character(std::string_view text, const Use& use) {
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const Index length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                          std::ssize(text), &code);
    use(length > 0 ? code : 0xfffd, length > 0 ? text.substr(0, length) : "\xef\xbf\xbd");
    text.remove_prefix(std::max<Index>(length, 1));
  }
}

bool is_plain_ascii(int code) { return code >= ' ' && code <= '~'; }

/// Letters, marks, numbers, punctuation and symbols: no line end, control or change of direction.
bool is_visible(int code) {
  const utf8proc_category_t category = utf8proc_category(code);
  return code == ' ' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_SO);
}

std::string unicode_escape(int code) {
  return code > 0xffff ? fmt::format("\\U{:08x}", code) : fmt::format("\\u{:04x}", code);
}

std::string c_literal(std::string_view text) {
  std::string literal;
  for (const unsigned char byte : text)  // '?' could begin a trigraph.
    literal += is_plain_ascii(byte) && byte != '"' && byte != '\\' && byte != '?'
                   ? std::string(1, static_cast<char>(byte))
                   : fmt::format("\\{:03o}", byte);
  return '"' + literal + '"';
}

std::string python_literal(std::string_view text) {
  std::string literal;
  for_each_character(text, [&](int code, std::string_view bytes) {
    literal += is_plain_ascii(code) && code != '"' && code != '\\' ? std::string(bytes)
                                                                   : unicode_escape(code);
  });
  return '"' + literal + '"';
}

/// MATLAB's literals have no escapes, and it and Octave store other characters differently.
std::string matlab_literal(std::string_view text) {
  if (std::ranges::all_of(text, [](char byte) { return is_plain_ascii(byte) && byte != '\''; }))
    return fmt::format("'{}'", text);
  std::vector<unsigned> codes;
  for_each_character(text, [&](int /*code*/, std::string_view bytes) {
    for (const unsigned char byte : bytes) codes.push_back(byte);
  });
  return fmt::format("native2unicode(uint8([{}]), 'UTF-8')", fmt::join(codes, " "));
}

}  // namespace

std::string number_literal(double number, Language language, bool float32) {
  if (float32) number = static_cast<float>(number);
  const auto column = static_cast<std::size_t>(language);
  if (std::isnan(number)) return std::array{"NAN", "np.nan", "NaN", "nan"}[column];
  if (std::isinf(number))
    return (number < 0 ? "-" : "") +
           std::string(std::array{"INFINITY", "np.inf", "Inf", "inf"}[column]);
  std::string literal =
      float32 ? fmt::to_string(static_cast<float>(number)) : fmt::to_string(number);
  const bool tells_integers_apart = language == Language::c || language == Language::numpy;
  if (tells_integers_apart && literal.find_first_of(".e") == std::string::npos) literal += ".0";
  return float32 ? literal + 'f' : literal;
}

std::vector<std::string> number_literals(const double* first, Index count, Language language,
                                         bool float32, Index stride) {
  std::vector<std::string> literals(count);
  for (Index i = 0; i < count; ++i)
    literals[i] = number_literal(first[i * stride], language, float32);
  return literals;
}

std::string text_literal(std::string_view text, Language language) {
  if (language == Language::c) return c_literal(text);
  return language == Language::matlab ? matlab_literal(text) : python_literal(text);
}

std::string quoted(std::string_view text) {
  std::string safe = "\"";
  for_each_character(text, [&](int code, std::string_view bytes) {
    // In C, these pairs open or close a comment, or begin a trigraph.
    const bool completes_a_pair = (safe.back() == '*' && code == '/') ||
                                  (safe.back() == '/' && code == '*') ||
                                  (safe.back() == '?' && code == '?');
    if (code == '"' || code == '\\') safe += '\\';
    safe += is_visible(code) && !completes_a_pair ? std::string(bytes) : unicode_escape(code);
  });
  return safe + '"';
}

std::string capitals(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::string word;
  for (const char byte : text) {
    if (byte >= 'a' && byte <= 'z')
      word += static_cast<char>(byte - 'a' + 'A');
    else if ((byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9'))
      word += byte;
    else if (!word.empty() && word.back() != '_')
      word += '_';
  }
  word.resize(std::min(word.size(), longest));
  if (word.ends_with('_')) word.pop_back();
  return word;
}

std::string wrapped_list(std::span<const std::string> items, std::string_view indent,
                         std::string_view line_end) {
  constexpr std::size_t width = 94;
  std::string text(indent);
  std::size_t line_start = 0;
  for (const std::string& item : items) {
    if (&item != items.data() && text.size() - line_start + item.size() > width) {
      text += fmt::format(",{}\n{}", line_end, indent);
      line_start = text.size() - indent.size();
    } else if (&item != items.data()) {
      text += ", ";
    }
    text += item;
  }
  return text;
}

}  // namespace widrow::exporting
