#include "report/svg/scale.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "report/svg/canvas.h"
#include "report/svg/text.h"

namespace widrow::report {
namespace {

std::vector<double> multiples(double step, const Scale& scale) {
  std::vector<double> values;
  const double first = std::ceil(scale.low / step - 1e-9);
  for (int k = 0; first + k <= scale.high / step + 1e-9; ++k) values.push_back((first + k) * step);
  return values;
}

int decade(double value) { return static_cast<int>(std::floor(std::log10(value) + 1e-9)); }

void add_even_ticks(const Axis& axis, double gaps, Scale& scale) {
  double step = round_step((scale.high - scale.low) / gaps);
  if (axis.scale == Axis::Scale::count) step = std::max(step, 1.0);
  int exponent = decade(std::max(std::abs(scale.low), std::abs(scale.high)));
  if (exponent > -4 && exponent < 6) exponent = 0;
  if (axis.scale == Axis::Scale::percent)
    exponent = -2;
  else if (exponent != 0)
    scale.label += " (×" + power_of_ten(exponent) + ')';
  for (const double value : multiples(step, scale))
    scale.ticks.push_back(
        {value, fixed(value / std::pow(10.0, exponent), std::max(0, exponent - decade(step))) +
                    (axis.scale == Axis::Scale::percent ? "%" : "")});
}

void add_log_ticks(double gaps, Scale& scale) {
  const double decades = std::log10(scale.high) - std::log10(scale.low);
  const int stride = static_cast<int>(std::ceil(decades / gaps));
  const bool is_plain = scale.low > 1e-4 && scale.high < 1e6;
  for (int exponent = decade(scale.low); exponent <= decade(scale.high); ++exponent)
    for (int digit = 1; digit <= (decades <= 4 ? 9 : 1); ++digit) {
      const double value = digit * std::pow(10.0, exponent);
      if (value < scale.low || value > scale.high) continue;
      const bool has_room = decades < 2 || 2.5 * decades <= gaps;
      std::string label;
      if (digit == 1 ? exponent % stride == 0 : has_room && (digit == 2 || digit == 5))
        label = is_plain ? fixed(value, std::max(0, -exponent))
                         : (digit > 1 ? std::to_string(digit) + "×" : "") + power_of_ten(exponent);
      if (!label.empty() || decades <= 12) scale.ticks.push_back({value, label});
    }
}

void add_date_ticks(double gaps, Scale& scale) {
  namespace time = std::chrono;
  constexpr double day = 86400;
  const auto date_of = [](double seconds) {
    return time::year_month_day(time::sys_days(time::days(std::lround(std::floor(seconds / day)))));
  };
  const double size = (scale.high - scale.low) / gaps;
  constexpr std::array<double, 14> steps{1,    5,     15,    60,  300,     900,     1800,
                                         3600, 10800, 21600, day, 2 * day, 7 * day, 14 * day};
  if (size <= steps.back()) {
    const double step = *std::ranges::lower_bound(steps, size);
    for (const double value : multiples(step, scale)) {
      const auto date = date_of(value);
      const long clock = std::lround(value - day * std::floor(value / day));
      std::string label =
          fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                      static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
      if (step < day && scale.ticks.empty()) scale.label += " (first tick on " + label + ')';
      if (step < day) label = fmt::format("{:02}:{:02}", clock / 3600, clock / 60 % 60);
      if (step < 60) label += fmt::format(":{:02}", clock % 60);
      scale.ticks.push_back({value, label});
    }
    return;
  }
  const double months = size / (30.4 * day);
  const int step = months <= 1   ? 1
                   : months <= 3 ? 3
                   : months <= 6 ? 6
                                 : 12 * static_cast<int>(round_step(std::max(months / 12, 1.0)));
  const int last_year = static_cast<int>(date_of(scale.high).year());
  for (int year = static_cast<int>(date_of(scale.low).year()); year <= last_year; ++year)
    for (int month = 1; month <= 12; ++month) {
      const double value =
          day * time::sys_days(time::year(year) / month / 1).time_since_epoch().count();
      if ((12 * year + month - 1) % step == 0 && value >= scale.low && value <= scale.high)
        scale.ticks.push_back(
            {value, step < 12 ? fmt::format("{}-{:02}", year, month) : std::to_string(year)});
    }
}

bool ticks_collide(const Scale& scale, double length) {
  const auto too_close = [&](const Tick& a, const Tick& b) {
    return length * (scale.share(b.value) - scale.share(a.value)) <
           text_width(a.label + b.label, tick_size) / 2 + 8;
  };
  std::vector<Tick> labelled = scale.ticks;
  std::erase_if(labelled, [](const Tick& tick) { return tick.label.empty(); });
  return std::ranges::adjacent_find(labelled, too_close) != labelled.end();
}

}  // namespace

bool can_show(const Axis& axis, double value) {
  constexpr double latest_date = 1e12;  // the calendar ends in the year 32767
  return std::abs(value) < (axis.scale == Axis::Scale::date ? latest_date : 1e300) &&
         (axis.scale != Axis::Scale::log || value > 1e-300);
}

void Extent::include(const Axis& axis, std::span<const double> values) {
  for (const double value : values) {
    if (!can_show(axis, value)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
}

double Scale::share(double value) const {
  if (is_log) return (std::log(value) - std::log(low)) / (std::log(high) - std::log(low));
  return (value - low) / (high - low);
}

double Scale::widest_tick() const {
  double widest = 0;
  for (const Tick& tick : ticks) widest = std::max(widest, text_width(tick.label, tick_size));
  return widest;
}

Extent with_margins(const Axis& axis, Extent extent) {
  constexpr double margin = 0.04;
  extent.include(axis, axis.reaches);
  const auto [low, high] = extent;
  const auto is_fixed = [&](double end) { return std::ranges::count(axis.reaches, end) > 0; };
  if (!(low < high)) return extent;
  const bool is_log = axis.scale == Axis::Scale::log;
  const double factor = is_log ? std::exp(margin * std::min(std::log(high / low), 100.0)) : 1;
  const double width = is_log ? 0 : margin * (high - low);
  return {is_fixed(low) ? low : low / factor - width,
          is_fixed(high) ? high : high * factor + width};
}

Scale make_scale(const Axis& axis, Extent extent, double length) {
  if (!axis.categories.empty()) {
    Scale scale{.low = -0.5, .high = axis.categories.size() - 0.5, .label = axis.label};
    for (const std::string& name : axis.categories)
      scale.ticks.push_back({static_cast<double>(scale.ticks.size()), name});
    return scale;
  }
  if (extent.low > extent.high) extent = {1, 1};
  if (const double size = std::abs(extent.low);
      extent.high - extent.low <= std::max(1e-12 * size, 1e-290)) {
    const double half = axis.scale == Axis::Scale::date ? 60 : size > 1e-290 ? size / 10 : 1;
    extent = {extent.low - half, extent.high + half};
  }
  const bool is_log = axis.scale == Axis::Scale::log && extent.low > 0;
  Scale scale;
  for (int gaps = std::clamp(static_cast<int>(length / 32), 3, 12); gaps > 0; --gaps) {
    scale = {extent.low, extent.high, is_log, {}, axis.label};
    if (axis.scale == Axis::Scale::date)
      add_date_ticks(gaps, scale);
    else if (is_log && extent.high > 10 * extent.low)
      add_log_ticks(gaps, scale);
    else
      add_even_ticks(axis, gaps, scale);
    if (!ticks_collide(scale, length)) break;
  }
  return scale;
}

double round_step(double size) {
  const double unit = std::pow(10.0, decade(size));
  for (const int digit : {1, 2, 5})
    if (size <= digit * unit * (1 + 1e-9)) return digit * unit;
  return 10 * unit;
}

}  // namespace widrow::report
