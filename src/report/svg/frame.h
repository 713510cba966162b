#pragma once

#include <optional>

#include "report/svg/canvas.h"
#include "report/svg/scale.h"

namespace widrow::report {

/// A category's name on a vertical axis takes two lines beyond this.
inline constexpr double widest_name = 140;

struct FrameSize {
  double width = figure_width;        ///< Of the whole figure.
  std::optional<double> inner_width;  ///< Of the data's box, instead of that.
  double inner_height = box_height;
  double above = 0;   ///< Room for a legend.
  double beside = 0;  ///< Room for a colour bar.
};

/// Two axes around a box, with margins that are just enough for their labels.
class Frame {
 public:
  Frame(const Axis& x, Extent x_extent, const Axis& y, Extent y_extent, const FrameSize& size);

  /// Where data falls.
  Point operator()(double x, double y) const;
  void draw_grid(Canvas& canvas) const;
  void draw_axes(Canvas& canvas) const;

  Point top_left;
  Point bottom_right;
  double width = 0;  ///< Of the whole figure.
  double height = 0;

 private:
  using Lines = std::vector<std::string>;
  double inner_width() const { return bottom_right.x - top_left.x; }
  double lay_out_left(double inner_height);
  double lay_out_below();

  Scale x_;
  Scale y_;
  bool x_is_named_;
  bool y_is_named_;
  bool slanted_ = false;
  std::vector<Lines> x_ticks_;
  std::vector<Lines> y_ticks_;
  Lines x_label_;
  Lines y_label_;
};

}  // namespace widrow::report
