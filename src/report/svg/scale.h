#pragma once

#include <span>
#include <string>
#include <vector>

#include "widrow/core/figure.h"

namespace widrow::report {

/// The least and greatest of the values that an axis can show.
struct Extent {
  double low = infinity;
  double high = -infinity;

  void include(const Axis& axis, std::span<const double> values);
};

bool can_show(const Axis& axis, double value);

struct Tick {
  double value;
  std::string label;
};

/// An axis with its range and ticks settled.
struct Scale {
  double low = 0;
  double high = 1;
  bool is_log = false;
  std::vector<Tick> ticks;
  std::string label;  ///< With any factor that was taken out of the ticks.

  /// From 0 at the low end to 1 at the high end.
  double share(double value) const;
  double widest_tick() const;
};

/// `extent` with a margin at each end that is not zero or one of the axis's `reaches`.
Extent with_margins(const Axis& axis, Extent extent);

/// Round ticks, few enough for their labels to stand side by side in `length` pixels.
Scale make_scale(const Axis& axis, Extent extent, double length);

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
double round_step(double size);

}  // namespace widrow::report
