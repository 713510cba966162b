#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "report/svg/draw.h"
#include "report/svg/frame.h"
#include "report/svg/text.h"
#include "widrow/core/random.h"

namespace widrow::report {
namespace {

using Mark = Series::Mark;
using Points = std::vector<Point>;

const char* color_of(const Series& series) {
  return series.style < 0 || series.mark == Mark::guide ? grey.light
                                                        : hues[series.style % hues.size()].light;
}

/// Dashes and symbols differ as colours do, for those who print in grey.
void draw_line(Canvas& canvas, const Series& series, const std::string& path) {
  constexpr std::array dashes{"none", "7 2.5", "2.5 2", "9 2 2 2", "4 3.5", "12 3"};
  const bool is_long = series.x.size() > 2000;
  const bool is_guide = series.mark == Mark::guide;
  const bool is_plain = series.style < 0 || is_long;
  canvas.add(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}"/>)",
             path, color_of(series), is_guide || is_plain ? 0.9 : 1.8,
             is_guide   ? "4 3"
             : is_plain ? "none"
                        : dashes[series.style % dashes.size()]);
}

void draw_symbol(Canvas& canvas, const Series& series, Point place) {
  constexpr std::array shapes{"m-3.3 0a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0",
                              "m-3-3h6v6h-6",
                              "m0-4.4 4 7h-8",
                              "m0-4.2 4.2 4.2-4.2 4.2-4.2-4.2",
                              "m0 4.4 4-7h-8",
                              "m4.4 0-7 4v-8"};
  canvas.add(R"(<path d="{}{}z" fill="{}"/>)", path_through({place}),
             shapes[std::max(series.style, 0) % shapes.size()], color_of(series));
}

void draw_area(Canvas& canvas, const Series& series, const Points& corners) {
  if (corners.empty()) return;
  canvas.add(R"(<path d="{}Z" fill="{}" fill-opacity="{}"/>)", path_through(corners),
             color_of(series), series.mark == Mark::band ? 0.2 : 0.85);
}

Points box(Point a, Point b) { return {a, {b.x, a.y}, b, {a.x, b.y}}; }

/// A random sample shows where the crowd is dense. Any other point that is not near one of those
/// is then drawn too, so that no outlier is lost; but small unless it stands alone, or the crowd's
/// thin edge would look as dense as its middle.
void draw_crowd(Canvas& canvas, const Series& series, const Points& points) {
  constexpr Index sample = 1200;
  constexpr double near = 8;
  Rows order = all_rows(std::ssize(points));
  Random(0).shuffle(order);
  const double radius = points.size() < 100 ? 2.8 : points.size() < 600 ? 2.3 : 1.8;
  canvas.add(R"(<g fill="{}" fill-opacity="{}">)", color_of(series),
             points.size() < 100 ? 0.75 : 0.5);
  const auto add = [&](Point point, double size) {
    canvas.add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}"/>)", point.x, point.y, size);
  };
  const auto cell_of = [](Point point) {
    return std::pair(std::lround(point.x / near), std::lround(point.y / near));
  };
  std::set<std::pair<long, long>> taken;
  Points outer;
  for (Index seen = 0; const Index i : order) {
    const bool is_new = taken.insert(cell_of(points[i])).second;
    if (seen++ < sample)
      add(points[i], radius);
    else if (is_new)
      outer.push_back(points[i]);
  }
  for (const Point& point : outer) {
    const auto [column, row] = cell_of(point);
    int neighbours = -1;
    for (int k = 0; k < 9; ++k) neighbours += taken.contains({column + k % 3 - 1, row + k / 3 - 1});
    add(point, neighbours < 2 ? radius : 0.8);
  }
  canvas.add("</g>");
}

/// Of each run within one column of pixels, only the ends and the extremes can be seen.
Points thinned(const Points& line) {
  Points kept;
  for (auto first = line.begin(); first != line.end();) {
    const auto end = std::find_if(first, line.end(), [&](const Point& point) {
      return std::floor(point.x) != std::floor(first->x);
    });
    const auto [top, bottom] = std::ranges::minmax_element(first, end, {}, &Point::y);
    for (const auto place : std::set{first, top, bottom, end - 1}) kept.push_back(*place);
    first = end;
  }
  return kept;
}

/// The part of the endless line through a and b that is inside the frame.
Points across(const Frame& frame, Point a, Point b) {
  double enter = -infinity;
  double leave = infinity;
  for (const auto axis : {&Point::x, &Point::y}) {
    const double first = (frame.top_left.*axis - a.*axis) / (b.*axis - a.*axis);
    const double second = (frame.bottom_right.*axis - a.*axis) / (b.*axis - a.*axis);
    enter = std::fmax(enter, std::fmin(first, second));
    leave = std::fmin(leave, std::fmax(first, second));
  }
  if (!(enter < leave) || !std::isfinite(leave - enter)) return {};
  const auto at = [&](double t) { return Point{std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t)}; };
  return {at(enter), at(leave)};
}

class SeriesPainter {
 public:
  SeriesPainter(Canvas& canvas, const Plot& plot, const Frame& frame, const Series& series)
      : canvas_(canvas), plot_(plot), frame_(frame), series_(series) {}

  void paint() {
    if (series_.mark == Mark::rug) return paint_rug();
    const std::vector<Points> runs = runs_of(series_.y);
    Points points;
    for (const Points& run : runs) points.insert(points.end(), run.begin(), run.end());
    if (points.empty()) return;
    switch (series_.mark) {
      case Mark::points: return draw_crowd(canvas_, series_, points);
      case Mark::guide:
        return draw_line(canvas_, series_, path_through(across(frame_, points[0], points.back())));
      case Mark::band: return paint_band(points);
      case Mark::bars:
      case Mark::columns: return paint_bars(points);
      default: break;
    }
    if (series_.mark != Mark::symbols) {
      std::string path;
      for (const Points& run : runs) path += path_through(thinned(run));
      draw_line(canvas_, series_, path);
    }
    if (series_.mark != Mark::line)
      for (const Point& point : points) draw_symbol(canvas_, series_, point);
  }

 private:
  /// The stretches between gaps.
  std::vector<Points> runs_of(const std::vector<double>& y) const {
    std::vector<Points> runs(1);
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (can_show(plot_.x, series_.x[i]) && can_show(plot_.y, y[i]))
        runs.back().push_back(frame_(series_.x[i], y[i]));
      else if (!runs.back().empty())
        runs.emplace_back();
    }
    return runs;
  }

  void paint_band(const Points& first_edge) {
    Points second_edge;
    for (const Points& run : runs_of(series_.y_end))
      second_edge.insert(second_edge.end(), run.begin(), run.end());
    Points outline = thinned(first_edge);
    second_edge = thinned(second_edge);
    outline.insert(outline.end(), second_edge.rbegin(), second_edge.rend());
    draw_area(canvas_, series_, outline);
  }

  void paint_bars(const Points& ends) {
    const Point zero = frame_(0, 0);
    const double half_column = ends.size() > 1 ? std::abs(ends[1].x - ends[0].x) / 2 - 0.4 : 8;
    for (const auto [x, y] : ends)
      draw_area(canvas_, series_,
                series_.mark == Mark::bars
                    ? box({std::fmax(zero.x, frame_.top_left.x), y - 7}, {x, y + 7})
                    : box({x - half_column, std::fmin(zero.y, frame_.bottom_right.y)},
                          {x + half_column, y}));
  }

  void paint_rug() {
    std::set<long> places;
    for (const double x : series_.x)
      if (can_show(plot_.x, x)) places.insert(std::lround(frame_(x, 1).x));
    std::string path;
    for (const long x : places) path += fmt::format("M{} {:.1f}v-5", x, frame_.bottom_right.y);
    canvas_.add(R"(<path d="{}" stroke="{}" stroke-width="0.6"/>)", path, color_of(series_));
  }

  Canvas& canvas_;
  const Plot& plot_;
  const Frame& frame_;
  const Series& series_;
};

/// Above the box, where it can hide no data. Returns its height.
double draw_legend(Canvas& canvas, const Plot& plot, double width) {
  constexpr double left = 56;
  constexpr double key = 20;
  constexpr double row = 16;
  Point place{width, -row / 2 + 4};
  for (const Series& series : plot.series) {
    if (series.name.empty()) continue;
    const auto name = wrapped(series.name, width - left - key - 14, tick_size, 1);
    const double length = key + 4 + text_width(name[0], tick_size);
    if (place.x + length > width - 4) place = {left, place.y + row};
    const auto [x, y] = place;
    const Mark mark = series.mark;
    if (mark == Mark::band || mark == Mark::bars || mark == Mark::columns)
      draw_area(canvas, series, box({x, y - 4.5}, {x + key, y + 4.5}));
    if (mark == Mark::line || mark == Mark::marked_line || mark == Mark::guide)
      draw_line(canvas, series, path_through({place, {x + key, y}}));
    if (mark == Mark::marked_line || mark == Mark::symbols)
      draw_symbol(canvas, series, {x + key / 2, y});
    if (mark == Mark::points) draw_crowd(canvas, series, {{x + key / 2, y}});
    canvas.text({x + key + 4, y}, name, {.anchor = "start"});
    place.x += length + 12;
  }
  return std::max(0.0, place.y + row / 2 - 4);
}

std::pair<Extent, Extent> extents_of(const Plot& plot) {
  Extent x;
  Extent y;
  for (const Series& series : plot.series) {
    if (series.mark == Mark::guide) continue;
    x.include(plot.x, series.x);
    y.include(plot.y, series.y);
    y.include(plot.y, series.y_end);
    if (series.mark == Mark::columns && series.x.size() > 1) {
      const double half = (series.x[1] - series.x[0]) / 2;
      x.include(plot.x, std::array{series.x.front() - half, series.x.back() + half});
    }
  }
  if (plot.shape == Plot::Shape::square) x = y = {std::min(x.low, y.low), std::max(x.high, y.high)};
  return {with_margins(plot.x, x), with_margins(plot.y, y)};
}

}  // namespace

Drawing draw(const Plot& plot) {
  Canvas canvas;
  FrameSize size{.width = plot.shape == Plot::Shape::wide ? wide_figure_width : figure_width};
  size.above = draw_legend(canvas, plot, size.width);
  if (const double rows = plot.y.categories.size(); rows > 0) {
    const bool is_wordy = std::ranges::any_of(plot.y.categories, [](const std::string& name) {
      return text_width(name, tick_size) > widest_name;
    });
    size.inner_height = std::clamp(box_height, rows * (is_wordy ? 27 : 17), rows * 36);
  }
  if (plot.shape == Plot::Shape::square) size.inner_width = box_height;
  const auto [x, y] = extents_of(plot);
  const Frame frame(plot.x, x, plot.y, y, size);
  frame.draw_grid(canvas);
  frame.draw_axes(canvas);
  for (const Series& series : plot.series) SeriesPainter(canvas, plot, frame, series).paint();
  return canvas.finish(frame.width, frame.height);
}

}  // namespace widrow::report
