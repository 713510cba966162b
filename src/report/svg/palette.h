#pragma once

#include <array>

namespace widrow::report {

/// An SVG holds the light value. The page's style sheet swaps it for the dark one by matching the
/// attribute, so no two colours may have the same light value.
struct Color {
  const char* light;
  const char* dark;
};

inline constexpr Color paper{"#ffffff", "#15181c"};
inline constexpr Color ink{"#1c2026", "#e4e7eb"};
inline constexpr Color grey{"#737b85", "#98a1ab"};
inline constexpr Color faint{"#e6e8eb", "#2b3037"};

/// From Okabe and Ito's set, which those with any common kind of colour blindness can tell apart.
inline constexpr std::array<Color, 6> hues{{{"#0072b2", "#56b4e9"},
                                            {"#d55e00", "#ff8c42"},
                                            {"#009e73", "#2fcf9f"},
                                            {"#cc79a7", "#e59ac4"},
                                            {"#e69f00", "#f0d442"},
                                            {"#56b4e9", "#b5e0fa"}}};

}  // namespace widrow::report
