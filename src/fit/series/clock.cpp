#include "fit/series/clock.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace widrow {
namespace {

double day_number(double time) { return std::floor(time / seconds_in_day); }

std::chrono::year_month_day civil_date(double time) {
  constexpr double most_days = 1e7;  // the calendar's years end at 32767
  return std::chrono::sys_days(
      std::chrono::days(static_cast<int>(std::clamp(day_number(time), -most_days, most_days))));
}

/// 0 for Monday. Day 0 was a Thursday.
double day_of_week(double time) {
  const double days = day_number(time) + 3;
  return days - 7 * std::floor(days / 7);
}

/// The differences between neighbouring, distinct times of each sequence, in rising order.
std::vector<double> tick_gaps(const SampleClock& clock, const Column& column,
                              const std::vector<Rows>& sequences) {
  std::vector<double> gaps;
  std::vector<double> ticks;
  for (const Rows& rows : sequences) {
    ticks.clear();
    for (const Index row : rows)
      if (!std::isnan(column.values[row])) ticks.push_back(clock.ticks(column.values[row]));
    std::ranges::sort(ticks);
    for (std::size_t i = 1; i < ticks.size(); ++i)
      if (ticks[i] > ticks[i - 1]) gaps.push_back(ticks[i] - ticks[i - 1]);
  }
  std::ranges::sort(gaps);
  return gaps;
}

SampleClock::Unit date_unit(const Column& column, double usual_gap) {
  std::vector<double> times = column.values;
  std::erase_if(times, [](double time) { return std::isnan(time); });
  // The first or last working day of a month moves by a few days.
  constexpr unsigned most_days_apart = 6;
  const auto day_of_month = [](double time) {
    return static_cast<unsigned>(civil_date(time).day());
  };
  const auto [first, last] = std::ranges::minmax(times, {}, day_of_month);
  if (usual_gap >= 28 * seconds_in_day &&
      day_of_month(last) - day_of_month(first) <= most_days_apart)
    return SampleClock::Unit::months;
  constexpr std::size_t two_working_weeks = 10;
  if (usual_gap == seconds_in_day && times.size() >= two_working_weeks &&
      std::ranges::all_of(times, [](double time) { return day_of_week(time) < 5; }))
    return SampleClock::Unit::weekdays;
  return SampleClock::Unit::seconds;
}

}  // namespace

SampleClock SampleClock::measure(const Column& column, const std::vector<Rows>& sequences) {
  SampleClock clock{column.type == ColumnType::date ? Unit::seconds : Unit::number};
  std::vector<double> gaps = tick_gaps(clock, column, sequences);
  if (gaps.empty()) return clock;
  const auto usual = [&] { return gaps[(gaps.size() - 1) / 2]; };
  if (clock.is_date()) clock.unit = date_unit(column, usual());
  if (clock.unit > Unit::seconds) gaps = tick_gaps(clock, column, sequences);
  if (gaps.empty()) return clock;
  const auto whole = std::ranges::count_if(gaps, [step = usual()](double gap) {
    return gap > step / 2 && std::abs(gap / step - std::round(gap / step)) < 0.3;
  });
  if (whole >= 0.9 * gaps.size()) clock.step = usual();
  return clock;
}

double SampleClock::ticks(double time) const {
  if (unit == Unit::weekdays)
    return 5 * std::floor((day_number(time) + 3) / 7) + std::min(day_of_week(time), 4.0);
  if (unit != Unit::months) return time;
  const auto date = civil_date(time);
  return 12.0 * static_cast<int>(date.year()) + static_cast<unsigned>(date.month());
}

double SampleClock::later(double time, Index steps) const {
  if (unit <= Unit::seconds) return time + steps * step;
  const double time_of_day = time - day_number(time) * seconds_in_day;
  if (unit == Unit::weekdays) {
    const double tick = ticks(time) + steps * step;
    return (tick + 2 * std::floor(tick / 5) - 3) * seconds_in_day + time_of_day;
  }
  namespace chrono = std::chrono;
  const auto date = civil_date(time);
  const auto month =
      date.year() / date.month() + chrono::months(static_cast<int>(std::min(steps * step, 1e5)));
  const bool at_end = date.day() == (date.year() / date.month() / chrono::last).day();
  const chrono::day last = (month / chrono::last).day();
  const chrono::sys_days day = month / (at_end ? last : std::min(date.day(), last));
  return day.time_since_epoch().count() * seconds_in_day + time_of_day;
}

double SampleClock::seconds() const {
  return step * (unit == Unit::months     ? seconds_in_year / 12
                 : unit == Unit::weekdays ? seconds_in_day * 7 / 5
                                          : 1);
}

std::string SampleClock::step_text() const {
  const auto counted = [](double count, const char* noun) {
    return fmt::format("{:.6g} {}{}", count, noun, count == 1 ? "" : "s");
  };
  if (unit == Unit::number) return fmt::format("{:.6g}", step);
  if (unit != Unit::seconds) return counted(step, unit == Unit::months ? "month" : "weekday");
  for (const auto& [length, noun] :
       {std::pair{seconds_in_day, "day"}, {3600, "hour"}, {60, "minute"}})
    if (std::fmod(step, length) == 0) return counted(step / length, noun);
  return counted(step, "second");
}

}  // namespace widrow
