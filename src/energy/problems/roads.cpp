#include "energy/problems/roads.h"

#include <fmt/format.h>

#include <numbers>

#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// TSPLIB's GEO has degrees before the point and minutes after it, and its own value of pi.
Matrix unit_vectors(const Matrix& places, bool is_geo) {
  if (places.cols() != 2)
    throw InvalidArgument("a place on a sphere is a latitude and a longitude");
  const auto radians = [&](double angle) {
    if (!is_geo) return angle * std::numbers::pi / 180;
    // NOLINTNEXTLINE(modernize-use-std-numbers)
    return 3.141592 * (std::trunc(angle) + (angle - std::trunc(angle)) * 5 / 3) / 180;
  };
  Matrix vectors(places.rows(), 3);
  for (Index i = 0; i < places.rows(); ++i) {
    if (!is_geo && std::abs(places(i, 0)) > 90)
      throw InvalidArgument(
          fmt::format("city {} has latitude {}, which is beyond a pole", i + 1, places(i, 0)));
    const double latitude = radians(places(i, 0));
    const double longitude = radians(places(i, 1));
    vectors.row(i) << std::cos(latitude) * std::cos(longitude),
        std::cos(latitude) * std::sin(longitude), std::sin(latitude);
  }
  return vectors;
}

}  // namespace

Roads::Roads(const Cities& cities)
    : points_(cities.points), metric_(cities.metric), rounding_(cities.rounding) {
  using enum Cities::Metric;
  if (size() < 1 || size() > Cities::most || points_.cols() < 1)
    throw InvalidArgument(
        fmt::format("there are {} cities, but a tour takes from 1 to {}, each with a place", size(),
                    Cities::most));
  if (metric_ == att || metric_ == geo) rounding_ = Cities::Rounding::up;
  const double limit = rounding_ == Cities::Rounding::none ? 1e150 : 1e15;
  for (Index i = 0; i < size(); ++i)
    if (!(points_.row(i).array().abs() <= limit).all())
      throw InvalidArgument(
          fmt::format("city {} has a number that is missing, or beyond {:g}", i + 1, limit));
  if (metric_ == matrix && (points_.cols() != size() || points_ != points_.transpose()))
    throw InvalidArgument("a matrix of distances must be square, and the same in both directions");
  if (metric_ == sphere || metric_ == geo) {
    points_ = unit_vectors(points_, metric_ == geo);
    radius_ = metric_ == geo ? 6378.388 : 6371.0088;
  }
}

double Roads::length(const Rows& order) const {
  double sum = 0;
  for (Index k = 0; k < size() && size() > 1; ++k)
    sum += (*this)(order[k], order[(k + 1) % size()]);
  return sum;
}

Solution Roads::solution(Rows order) const {
  std::ranges::rotate(order, std::ranges::find(order, 0));
  if (size() > 2 && order[1] > order.back()) std::reverse(order.begin() + 1, order.end());
  return {length(order), order};
}

// The cities are sorted along their widest axis, and a search ends where that axis alone puts the
// rest too far away.
std::vector<std::int32_t> Roads::neighbors(Index count) const {
  const bool is_matrix = metric_ == Cities::Metric::matrix;
  Index axis = 0;
  (points_.colwise().maxCoeff() - points_.colwise().minCoeff()).maxCoeff(&axis);
  Rows sorted = all_rows(size());
  std::ranges::stable_sort(sorted, {}, [&](Index city) { return points_(city, axis); });
  std::vector<std::int32_t> lists(size() * count);
  parallel_for(size(), 1e3 * size(), [&](Index place) {
    const Index city = sorted[place];
    std::vector<std::pair<double, Index>> best(count, {infinity, 0});
    const auto offer = [&](Index at) {
      if (at < 0 || at >= size()) return false;
      const Index other = sorted[at];
      if (!is_matrix &&
          std::pow(points_(other, axis) - points_(city, axis), 2) >= best.back().first)
        return false;
      const std::pair entry{
          is_matrix ? points_(city, other) : (points_.row(city) - points_.row(other)).squaredNorm(),
          other};
      if (entry < best.back()) {
        best.pop_back();
        best.insert(std::ranges::upper_bound(best, entry), entry);
      }
      return true;
    };
    for (Index step = 1, open = 2; open > 0; ++step)
      open = static_cast<int>(offer(place - step)) + static_cast<int>(offer(place + step));
    for (Index k = 0; k < count; ++k)
      lists[city * count + k] = static_cast<std::int32_t>(best[k].second);
  });
  return lists;
}

double tour_length(const Cities& cities, const Rows& order) {
  const Roads roads(cities);
  Rows sorted = order;
  std::ranges::sort(sorted);
  if (sorted != all_rows(roads.size()))
    throw InvalidArgument(
        fmt::format("a tour must have each city from 0 to {} once", roads.size() - 1));
  return roads.length(order);
}

Figure tour_figure(const Cities& cities, const Solution& tour) {
  using enum Cities::Metric;
  if (cities.metric == matrix || cities.points.cols() < 2)
    throw InvalidArgument("these cities have no places on a plane, so their tour cannot be drawn");
  const double length = tour_length(cities, tour.choices);
  const bool is_globe = cities.metric == sphere || cities.metric == geo;
  Series line{.mark = tour.choices.size() > 300 ? Series::Mark::line : Series::Mark::marked_line};
  for (std::size_t k = 0; k <= tour.choices.size(); ++k) {
    const auto place = cities.points.row(tour.choices[k % tour.choices.size()]);
    line.x.push_back(place[is_globe ? 1 : 0]);
    line.y.push_back(place[is_globe ? 0 : 1]);
  }
  return {"Tour", fmt::format("{} cities, with a length of {:.8g}.", tour.choices.size(), length),
          Plot{.x = {is_globe ? "Longitude" : "x"},
               .y = {is_globe ? "Latitude" : "y"},
               .series = {line}}};
}

}  // namespace widrow
