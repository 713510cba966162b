#include "report/svg/canvas.h"

#include "report/svg/text.h"

namespace widrow::report {

void Canvas::text(Point place, const std::vector<std::string>& lines, const TextStyle& style) {
  // Many editors ignore dominant-baseline, so the baseline is placed here.
  double y = place.y + style.size * (0.35 - line_height * (std::ssize(lines) - 1) / 2);
  for (const std::string& line : lines) {
    add(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="{}" fill="{}")", place.x, y,
        style.size, style.anchor, style.color.light);
    if (style.angle != 0)
      add(R"svg( transform="rotate({} {:.1f} {:.1f})")svg", style.angle, place.x, place.y);
    add(">{}</text>", escaped(line));
    y += style.size * line_height;
  }
}

void Canvas::line(Point from, Point to, Color color, double width) {
  add(R"(<path d="{}" stroke="{}" stroke-width="{}"/>)", path_through({from, to}), color.light,
      width);
}

std::string path_through(const std::vector<Point>& points) {
  std::string path;
  for (const Point& point : points)
    path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', point.x, point.y);
  return path;
}

}  // namespace widrow::report
