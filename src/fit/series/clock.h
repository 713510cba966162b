#pragma once

#include <array>
#include <string>
#include <vector>

#include "widrow/data/table.h"

namespace widrow {

inline constexpr double seconds_in_day = 86400;
inline constexpr double seconds_in_year = 365.2425 * seconds_in_day;

/// How the values of a column of times or dates advance from one sample to the next.
struct SampleClock {
  enum class Unit { number, seconds, weekdays, months };
  Unit unit = Unit::number;
  double step = 0;  ///< 0 if samples are not evenly spaced.

  /// `sequences` has each one's rows.
  static SampleClock measure(const Column& column, const std::vector<Rows>& sequences);

  bool is_date() const { return unit != Unit::number; }
  /// A time, in units.
  double ticks(double time) const;
  double later(double time, Index steps) const;
  /// The mean length of a step between dates.
  double seconds() const;
  /// "15 minutes", "1 month", "0.1".
  std::string step_text() const;
};
constexpr auto names(SampleClock::Unit /*tag*/) {
  return std::array{"number", "seconds", "weekdays", "months"};
}

}  // namespace widrow
