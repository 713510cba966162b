#pragma once

#include <fmt/format.h>

#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "report/svg/palette.h"

namespace widrow::report {

inline constexpr double label_size = 12;
inline constexpr double tick_size = 11;
inline constexpr double line_height = 1.15;  ///< In font sizes.
inline constexpr double figure_width = 360;
inline constexpr double wide_figure_width = 740;
inline constexpr double box_height = 250;  ///< Of the part of a figure that holds the data.

/// In pixels, with y downwards.
struct Point {
  double x = 0;
  double y = 0;
};

struct TextStyle {
  const char* anchor = "middle";
  double size = tick_size;
  double angle = 0;
  Color color = ink;
};

struct Drawing {
  std::string elements;
  double width = 0;
  double height = 0;
};

class Canvas {
 public:
  /// Markup. No user's text may go in this way.
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> markup, Arguments&&... arguments) {
    fmt::vformat_to(std::back_inserter(elements_), markup, fmt::make_format_args(arguments...));
  }
  /// Lines of text, whose middle is level with `place`.
  void text(Point place, const std::vector<std::string>& lines, const TextStyle& style = {});
  void line(Point from, Point to, Color color, double width = 1);

  Drawing finish(double width, double height) { return {std::move(elements_), width, height}; }

 private:
  std::string elements_;
};

/// Path data that joins the points.
std::string path_through(const std::vector<Point>& points);

}  // namespace widrow::report
