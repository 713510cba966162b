#include "report/svg/frame.h"

#include <algorithm>
#include <cmath>

#include "report/svg/text.h"

namespace widrow::report {
namespace {

constexpr double edge = 6;
constexpr double tick_length = 4;
constexpr double tick_gap = 7;  // from the axis to its ticks' labels

constexpr double widest_slanted = 120;
constexpr double slant = 0.707;  // the sine and cosine of 45 degrees

double widest_line(const std::vector<std::vector<std::string>>& labels) {
  double widest = 0;
  for (const auto& lines : labels)
    for (const std::string& line : lines) widest = std::max(widest, text_width(line, tick_size));
  return widest;
}

double label_depth(const std::vector<std::string>& lines) {
  return line_height * label_size * lines.size();
}

}  // namespace

Frame::Frame(const Axis& x, Extent x_extent, const Axis& y, Extent y_extent, const FrameSize& size)
    : x_is_named_(!x.categories.empty()), y_is_named_(!y.categories.empty()) {
  // The margins depend on the ticks, and those on the room left, so they use a close guess of it.
  const double likely_width = size.inner_width.value_or(size.width - size.beside - 90);
  y_ = make_scale(y, y_extent, size.inner_height);
  top_left = {lay_out_left(size.inner_height), size.above + edge + 4};
  x_ = make_scale(x, x_extent,
                  y_is_named_ && !size.inner_width ? size.width - top_left.x - 20 : likely_width);

  const double slot = likely_width / std::max<Index>(1, std::ssize(x_.ticks));
  if (x_is_named_) {
    for (const Tick& tick : x_.ticks) {
      const Lines lines = wrapped(tick.label, slot - 4, tick_size, 3);
      slanted_ |= lines.size() > 2 || (lines.size() > 1 && !lines[0].ends_with(' '));
    }
    if (slanted_)
      top_left.x = std::max(top_left.x,
                            edge + slant * std::min(x_.widest_tick(), widest_slanted) - slot / 2);
  }
  for (const Tick& tick : x_.ticks)
    x_ticks_.push_back(!x_is_named_ ? Lines{tick.label}
                       : slanted_   ? wrapped(tick.label, widest_slanted, tick_size, 1)
                                    : wrapped(tick.label, slot - 4, tick_size, 2));

  const double overhang = x_is_named_ ? 0 : x_.widest_tick() / 2;
  const double right = std::max({size.beside, overhang + 2, 18.0});
  top_left.x = std::max(top_left.x, overhang + 2);
  width = size.inner_width ? top_left.x + *size.inner_width + right : size.width;
  bottom_right.x = width - right;
  bottom_right.y = top_left.y + size.inner_height;
  height = bottom_right.y + lay_out_below();
}

double Frame::lay_out_left(double inner_height) {
  const bool has_room = inner_height >= 2.2 * tick_size * y_.ticks.size();
  for (const Tick& tick : y_.ticks)
    y_ticks_.push_back(wrapped(tick.label, widest_name, tick_size, has_room ? 2 : 1));
  y_label_ = wrapped(y_.label, inner_height + 16, label_size, 2);
  // Most figures then have their boxes in line with those above and below.
  return std::max(56.0, edge + label_depth(y_label_) + 6 + widest_line(y_ticks_) + tick_gap);
}

double Frame::lay_out_below() {
  x_label_ = wrapped(x_.label, inner_width() + 24, label_size, 2);
  double ticks = slanted_ ? slant * (widest_line(x_ticks_) + tick_size) : 0;
  for (const Lines& lines : x_ticks_)
    ticks = std::max(ticks, line_height * tick_size * lines.size());
  return tick_gap + ticks + 5 + label_depth(x_label_) + edge;
}

Point Frame::operator()(double x, double y) const {
  return {std::lerp(top_left.x, bottom_right.x, x_.share(x)),
          std::lerp(bottom_right.y, top_left.y, y_is_named_ ? 1 - y_.share(y) : y_.share(y))};
}

void Frame::draw_grid(Canvas& canvas) const {
  for (const Tick& tick : x_.ticks)
    if (const double x = (*this)(tick.value, y_.low).x; !x_is_named_)
      canvas.line({x, top_left.y}, {x, bottom_right.y}, faint, 0.8);
  for (const Tick& tick : y_.ticks)
    if (const double y = (*this)(x_.low, tick.value).y; !y_is_named_)
      canvas.line({top_left.x, y}, {bottom_right.x, y}, faint, 0.8);
}

void Frame::draw_axes(Canvas& canvas) const {
  const auto [left, top] = top_left;
  const auto [right, bottom] = bottom_right;
  canvas.add(R"(<path d="{}Z" fill="none" stroke="{}" stroke-width="0.8"/>)",
             path_through({top_left, {right, top}, bottom_right, {left, bottom}}), grey.light);
  for (std::size_t i = 0; i < x_ticks_.size(); ++i) {
    const double x = (*this)(x_.ticks[i].value, y_.low).x;
    canvas.line({x, bottom}, {x, bottom + tick_length}, grey, 0.8);
    if (slanted_)
      canvas.text({x, bottom + tick_gap + 2}, x_ticks_[i], {.anchor = "end", .angle = -45});
    else
      canvas.text({x, bottom + tick_gap + line_height * tick_size * x_ticks_[i].size() / 2},
                  x_ticks_[i]);
  }
  for (std::size_t i = 0; i < y_ticks_.size(); ++i) {
    const double y = (*this)(x_.low, y_.ticks[i].value).y;
    canvas.line({left - tick_length, y}, {left, y}, grey, 0.8);
    canvas.text({left - tick_gap, y}, y_ticks_[i], {.anchor = "end"});
  }
  canvas.text({(left + right) / 2, height - edge - label_depth(x_label_) / 2}, x_label_,
              {.size = label_size});
  canvas.text(
      {left - tick_gap - widest_line(y_ticks_) - 6 - label_depth(y_label_) / 2, (top + bottom) / 2},
      y_label_, {.size = label_size, .angle = -90});
}

}  // namespace widrow::report
