#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "data/cell.h"

namespace widrow::data {
namespace {

/// Takes the parts of a date or a time from the front of a text.
struct DateCursor {
  std::string_view rest;

  struct Part {
    int value = 0;
    int digits = 0;  ///< 0 if there was no number.
  };
  Part number() {
    Part part;
    for (; part.digits < 5 && !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1))
      part = {10 * part.value + (rest[0] - '0'), part.digits + 1};
    return part;
  }
  /// The next character if it is one of `choices`, or 0.
  char any_of(std::string_view choices) {
    if (rest.empty() || choices.find(rest[0]) == std::string_view::npos) return 0;
    const char c = rest[0];
    rest.remove_prefix(1);
    return c;
  }
  void skip(std::string_view choices) {
    while (any_of(choices) != 0) continue;
  }
  /// The position from 1 of the next word in `words`, whole or cut to three letters or more; or 0.
  int word(std::initializer_list<std::string_view> words) {
    const std::string_view next(rest.begin(), std::ranges::find_if_not(rest, is_letter));
    if (next.empty()) return 0;
    const auto* found = std::ranges::find_if(words, [&](std::string_view full) {
      return std::ranges::equal(next, next.size() < 3 ? full : full.substr(0, next.size()), {},
                                to_lower);
    });
    if (found == words.end()) return 0;
    rest.remove_prefix(next.size());
    return static_cast<int>(found - words.begin()) + 1;
  }
  int month_name() {
    return word({"january", "february", "march", "april", "may", "june", "july", "august",
                 "september", "october", "november", "december"});
  }
};
using Part = DateCursor::Part;

/// Seconds since 1970 at the start of the day, or NaN if there is no such day.
double day_start(Part year, Part month, Part day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2 || day.digits > 2) return missing;
  if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;  // as POSIX has it
  const std::chrono::year_month_day date{
      std::chrono::year(year.value), std::chrono::month(month.value), std::chrono::day(day.value)};
  return date.ok() ? 86400.0 * std::chrono::sys_days(date).time_since_epoch().count() : missing;
}

Readings in_any_order(double seconds) { return {seconds, seconds, seconds}; }

Readings take_day(DateCursor& in, std::optional<DateOrder> order) {
  constexpr Part first_day{1, 1};
  if (in.word({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}) != 0)
    in.skip(", ");
  if (const int month = in.month_name(); month != 0) {  // Jan 31, 2024 or Jan 2024
    in.skip(". -");
    const Part next = in.number();
    if (next.digits == 4) return in_any_order(day_start(next, {month}, first_day));
    in.skip(", -");
    return in_any_order(day_start(in.number(), {month}, next));
  }
  const Part a = in.number();
  const char separator = in.any_of("-/. ");
  if (a.digits == 0 || separator == 0) return in_any_order(missing);
  if (const int month = in.month_name(); month != 0) {  // 31 Jan 2024 or 2024-Jan-31
    in.skip("-/., ");
    const Part c = in.number();
    return in_any_order(a.digits == 4 ? day_start(a, {month}, c) : day_start(c, {month}, a));
  }
  const Part b = in.number();
  if (in.rest.empty() && separator == '-' && a.digits == 4 && b.digits == 2)
    return in_any_order(day_start(a, b, first_day));
  if (in.rest.empty() && separator == '/' && b.digits == 4)
    return in_any_order(day_start(b, a, first_day));
  if (separator == ' ' || in.any_of({&separator, 1}) == 0) return in_any_order(missing);
  const Part c = in.number();
  if (a.digits == 4) return in_any_order(day_start(a, b, c));
  // Those who write dots put the day first, and a short year comes first only with dashes.
  return {day_start(c, b, a),
          separator != '.' || order == DateOrder::mdy ? day_start(c, a, b) : missing,
          separator == '-' || order == DateOrder::ymd ? day_start(a, b, c) : missing};
}

struct TimeOfDay {
  double whole = missing;  ///< Seconds.
  double fraction = 0;
};

/// 18:30, 6:30:15.25 PM or 18.30.15.
TimeOfDay take_time(DateCursor& in) {
  Part hour = in.number();
  const char separator = in.any_of(":.");
  const Part minute = in.number();
  if (hour.digits == 0 || hour.digits > 2 || minute.digits != 2 || minute.value > 59) return {};
  Part second;
  double fraction = 0;
  if (in.any_of({&separator, 1}) != 0) {
    second = in.number();
    if (second.digits != 2 || second.value > 60) return {};
    if (separator == ':' && in.any_of(".,") != 0) {
      const char* mark = in.rest.data() - 1;
      in.skip("0123456789");
      const char* end = in.rest.data();
      if (!parse_plain({mark, end}, *mark, fraction)) return {};
    }
  } else if (separator == '.') {
    return {};
  }
  in.skip(" ");
  if (const int half = in.word({"am", "pm"}); half != 0) {
    if (hour.value > 12) return {};
    hour.value = hour.value % 12 + 12 * (half - 1);
  }
  return {3600.0 * hour.value + 60 * minute.value + second.value, fraction};
}

/// The seconds by which the zone, if any, is ahead of UTC.
double take_zone(DateCursor& in) {
  in.skip(" ");
  in.word({"z", "utc", "gmt"});
  const char sign = in.any_of("+-");
  if (sign == 0) return 0;
  const Part first = in.number();
  const int hours = first.digits == 4 ? first.value / 100 : first.value;
  int minutes = first.digits == 4 ? first.value % 100 : 0;
  if (in.any_of(":") != 0) minutes = in.number().value;
  if (first.digits == 0 || hours > 14 || minutes > 59) return missing;
  return (sign == '-' ? -60.0 : 60.0) * (60 * hours + minutes);
}

/// 2024-01-31 or 2024-01-31 18:30:00, as logs of millions of rows have them; otherwise NaN.
double read_iso(std::string_view text) {
  constexpr std::string_view shape = "0000-00-00 00:00:00";
  if (text.size() != 10 && text.size() != shape.size()) return missing;
  bool fits = true;
  for (std::size_t i = 0; i < text.size(); ++i)
    fits &=
        shape[i] == '0' ? is_digit(text[i]) : text[i] == shape[i] || (i == 10 && text[i] == 'T');
  if (!fits) return missing;
  const auto two = [&](std::size_t at) { return 10 * (text[at] - '0') + (text[at + 1] - '0'); };
  const double day = day_start({100 * two(0) + two(2), 4}, {two(5)}, {two(8)});
  if (text.size() == 10) return day;
  if (two(11) > 23 || two(14) > 59 || two(17) > 59) return missing;
  return day + (3600 * two(11) + 60 * two(14) + two(17));
}

}  // namespace

bool parse_iso_date(std::string_view text, Cell& cell) {
  const double seconds = read_iso(text);
  if (std::isnan(seconds)) return false;
  cell.kind = Cell::Kind::date;
  cell.readings = in_any_order(seconds);
  return true;
}

bool parse_date(std::string_view text, std::optional<DateOrder> order, Cell& cell) {
  if (text.size() < 6) return false;
  DateCursor in{text};
  Readings readings = take_day(in, order);
  TimeOfDay time{0, 0};
  if (in.any_of("T ,_") != 0) {
    in.skip(" ");
    time = take_time(in);
    if (time.whole > 86400) return false;
    time.whole -= take_zone(in);
  }
  for (double& seconds : readings) seconds = (seconds + time.whole) + time.fraction;
  if (!in.rest.empty() || std::ranges::all_of(readings, [](double v) { return std::isnan(v); }))
    return false;
  cell.kind = Cell::Kind::date;
  cell.readings = readings;
  return true;
}

bool parse_clock(std::string_view text, Cell& cell) {
  DateCursor in{text};
  const TimeOfDay time = take_time(in);
  if (std::isnan(time.whole) || !in.rest.empty()) return false;
  cell.kind = Cell::Kind::clock;
  cell.hours = (time.whole + time.fraction) / 3600;
  return true;
}

std::string format_date(double seconds, bool with_time) {
  constexpr double year_0 = -62167219200;
  constexpr double year_10000 = 253402300800;
  if (seconds < year_0 || seconds >= year_10000) return fmt::to_string(seconds);
  const double whole = std::floor(seconds);
  const std::chrono::sys_seconds instant{std::chrono::seconds(static_cast<std::int64_t>(whole))};
  const auto day = std::chrono::floor<std::chrono::days>(instant);
  const std::chrono::year_month_day date(day);
  std::string text = fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                                 unsigned{date.day()});
  if (!with_time) return text;
  const auto time = (instant - day).count();
  text += fmt::format(" {:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60);
  std::string decimals = "0";
  double fraction = 0;
  for (int digits = 1; whole + fraction != seconds && digits <= 17; ++digits) {
    decimals = fmt::format("{:.{}f}", seconds - whole, digits);
    parse_plain(decimals, '.', fraction);
  }
  return text + decimals.substr(1);
}

}  // namespace widrow::data
