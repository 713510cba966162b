#include "distance/search/space.h"

#include <fmt/format.h>

#include <numbers>
#include <utility>

#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow::search {
namespace {

constexpr Index rows_a_task = 1024;

/// The sine and cosine of an angle in degrees, exact at right angles: a pole is then one point,
/// and 180 degrees east is 180 west.
std::pair<double, double> sine_and_cosine(double degrees) {
  int quarters = 0;
  const double angle = std::remquo(degrees, 90.0, &quarters) * (std::numbers::pi / 180);
  const double turns[] = {std::sin(angle), std::cos(angle), -std::sin(angle), -std::cos(angle)};
  return {turns[quarters & 3], turns[(quarters + 1) & 3]};
}

void check_places(MatrixView rows, std::string_view noun) {
  if (rows.cols() != 2)
    throw InvalidArgument(fmt::format(
        "great_circle needs two columns, latitude and longitude in degrees, not {}", rows.cols()));
  for (Index i = 0; i < rows.rows(); ++i)
    if (std::abs(rows(i, 0)) > 90 || std::abs(rows(i, 1)) > 360)
      throw InvalidArgument(fmt::format(
          "{} {} has latitude {} and longitude {}, which is no place; give degrees, latitude first",
          noun, i + 1, rows(i, 0), rows(i, 1)));
}

}  // namespace

double check_rows(MatrixView rows, Metric metric, std::string_view noun) {
  if (rows.cols() == 0) throw InvalidArgument("rows need at least one column to have neighbours");
  std::vector<double> largest(divide_up(rows.rows(), rows_a_task) + 1);
  parallel_for(std::ssize(largest) - 1, 4.0 * rows.size(), [&](Index task) {
    const Index first = task * rows_a_task;
    for (Index i = first; i < std::min(rows.rows(), first + rows_a_task); ++i) {
      const bool is_finite = (0 * rows.row(i)).sum() == 0;
      largest[task] =
          std::max(largest[task], is_finite ? rows.row(i).cwiseAbs().maxCoeff() : infinity);
    }
  });
  const double result = std::ranges::max(largest);
  for (Index i = 0; result == infinity; ++i)
    for (Index j = 0; j < rows.cols(); ++j)
      if (!std::isfinite(rows(i, j)))
        throw InvalidArgument(
            fmt::format("{} {} has {} in column {}, so it has no distances; fill it in or drop it",
                        noun, i + 1, std::isnan(rows(i, j)) ? "NaN" : "inf", j + 1));
  if (metric == Metric::great_circle) check_places(rows, noun);
  return result;
}

Space::Space(Metric metric, double largest) : metric_(metric) {
  if (largest > 0x1p480) unit_ = std::ldexp(1.0, 480 - std::ilogb(largest));
  if (largest < 0x1p-100 && largest > 0)
    unit_ = std::ldexp(1.0, std::min(-std::ilogb(largest), 1000));
}

Measure Space::measure() const {
  return {metric_ == Metric::manhattan ? Norm::manhattan : Norm::squares,
          metric_ == Metric::cosine};
}

bool Space::is_plain() const {
  return unit_ == 1 && (metric_ == Metric::euclidean || metric_ == Metric::manhattan);
}

Matrix Space::points(MatrixView rows) const {
  Matrix points(rows.rows(), metric_ == Metric::great_circle ? 3 : rows.cols());
  parallel_for(divide_up(rows.rows(), rows_a_task), 20.0 * rows.size(), [&](Index task) {
    for (Index i = task * rows_a_task; i < std::min(rows.rows(), (task + 1) * rows_a_task); ++i) {
      if (metric_ == Metric::great_circle) {
        const auto [up, out] = sine_and_cosine(rows(i, 0));
        const auto [east, front] = sine_and_cosine(rows(i, 1));
        points.row(i) << out * front, out * east, up;
      } else if (metric_ == Metric::cosine) {
        // Dividing by the largest first gives rows that are in proportion the same bits.
        const double largest = rows.row(i).cwiseAbs().maxCoeff();
        points.row(i) = rows.row(i) / (largest > 0 ? largest : 1);
        if (largest > 0) points.row(i) /= points.row(i).norm();
      } else {
        points.row(i) = rows.row(i) * unit_;
      }
    }
  });
  return points;
}

double Space::distance(double measured, const double* a, const double* b, Index columns) const {
  const Eigen::Map<const Vector> one(a, columns);
  const Eigen::Map<const Vector> other(b, columns);
  switch (metric_) {
    case Metric::manhattan: return measured / unit_;
    case Metric::cosine: return std::min(measured / 2, 2.0);
    case Metric::great_circle:  // unlike an arcsine, this keeps its precision at the antipodes
      return 2 * earth_radius * std::atan2(std::sqrt(measured), (one + other).norm());
    case Metric::euclidean: break;
  }
  return (measured < infinity ? std::sqrt(measured) : (one - other).hypotNorm()) / unit_;
}

}  // namespace widrow::search
