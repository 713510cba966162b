#include "report/svg/text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace widrow::report {
namespace {

struct Glyph {
  std::string_view bytes;
  utf8proc_int32_t code;
};

std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> glyphs;
  while (!text.empty()) {
    utf8proc_int32_t code = -1;
    const auto length = std::max<utf8proc_ssize_t>(
        1, utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                            std::ssize(text), &code));
    const bool is_control = code < ' ' && code != '\n' && code != '\t';
    glyphs.push_back(is_control || code == 0xFFFE || code == 0xFFFF
                         ? Glyph{"\uFFFD", 0xFFFD}
                         : Glyph{text.substr(0, length), code});
    text.remove_prefix(length);
  }
  return glyphs;
}

/// In ems.
double advance(const Glyph& glyph) {
  const auto is_in = [&](std::string_view set) { return set.find(glyph.bytes) != set.npos; };
  if (glyph.code > '~') return std::array{0.0, 0.66, 1.1}[utf8proc_charwidth(glyph.code)];
  if (is_in(" !'(),-./:;I[]fijlrt|")) return 0.3;
  if (is_in("%@MWm")) return 0.92;
  return glyph.code < 'A' || glyph.code > 'Z' ? 0.57 : 0.72;
}

/// How many of these glyphs fit.
template <class Iterator>
std::ptrdiff_t count_within(const Iterator& first, const Iterator& last, double ems) {
  return std::find_if(first, last,
                      [&](const Glyph& glyph) { return (ems -= advance(glyph)) < 0; }) -
         first;
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string markup;
  for (const Glyph& glyph : glyphs_of(text)) switch (glyph.code) {
      case '&': markup += "&amp;"; break;
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      case '"': markup += "&quot;"; break;
      default: markup += glyph.bytes;
    }
  return markup;
}

double text_width(std::string_view text, double size) {
  double ems = 0;
  for (const Glyph& glyph : glyphs_of(text)) ems += advance(glyph);
  return ems * size;
}

std::vector<std::string> wrapped(std::string_view text, double width, double size, int most) {
  const std::vector<Glyph> glyphs = glyphs_of(text);
  const auto joined = [](auto first, auto last) {
    std::string line;
    for (; first != last; ++first) line += first->bytes;
    return line;
  };
  const double ems = width / size;
  std::vector<std::string> lines;
  for (auto first = glyphs.begin(); first != glyphs.end();) {
    auto end = first + std::max<std::ptrdiff_t>(1, count_within(first, glyphs.end(), ems));
    if (end != glyphs.end() && std::ssize(lines) + 1 == most) {
      lines.push_back(
          joined(first, first + count_within(first, glyphs.end(), ems / 2 - 0.5)) + "…" +
          joined(glyphs.end() - count_within(glyphs.rbegin(), glyphs.rend(), ems / 2 - 0.5),
                 glyphs.end()));
      break;
    }
    for (auto gap = end; end != glyphs.end() && gap - first > (end - first) / 3; --gap)
      if (gap[-1].code == ' ' || gap[-1].code == '_' || gap[-1].code == '-') {
        end = gap;
        break;
      }
    lines.push_back(joined(first, end));
    first = end;
  }
  return lines;
}

std::string fixed(double value, int decimals) {
  const std::string digits = fmt::format("{:.{}f}", std::abs(value), decimals);
  return value < 0 && digits.find_first_not_of("0.") != std::string::npos ? "−" + digits : digits;
}

std::string rounded(double value, int figures) {
  if (std::isnan(value)) return "–";
  if (std::isinf(value)) return value < 0 ? "−∞" : "∞";
  if (value == 0) return "0";
  const int exponent = static_cast<int>(std::floor(std::log10(std::abs(value))));
  if (exponent >= -4 && exponent < 7) return fixed(value, std::max(0, figures - 1 - exponent));
  return fixed(value / std::pow(10.0, exponent), figures - 1) + "×" + power_of_ten(exponent);
}

std::string percent(double share, int decimals) {
  return std::isnan(share) ? "–" : fixed(100 * share, decimals) + '%';
}

std::string power_of_ten(int exponent) {
  constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = "10";
  for (const char c : std::to_string(exponent)) text += c == '-' ? "⁻" : raised[c - '0'];
  return text;
}

}  // namespace widrow::report
