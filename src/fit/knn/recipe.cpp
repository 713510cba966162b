#include "fit/knn/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>
#include <utility>

#include "widrow/core/archive.h"
#include "widrow/core/error.h"

namespace widrow::knn {
namespace {

/// Added to distances, so that rows at none share all the weight. It holds in float32.
constexpr double least_distance = 1e-15;
/// Coordinates stop here, so that a wild input still has finite distances.
constexpr double largest_coordinate = 1e17;
/// The k-th neighbour keeps a little linear weight, for when all are as far.
constexpr double linear_reach = 1.001;

constexpr double grid_steps = 0x1p24;

Rows angle_columns(const Vector& scales) {
  Rows columns = all_rows(scales.size());
  std::erase_if(columns, [&](Index j) { return scales[j] == 0; });
  return columns;
}

void check_angles(const Encoding& encoding, const Rows& columns) {
  if (columns.size() != 2 || encoding.inputs.size() != 2)
    throw InvalidArgument(
        "the metric great_circle needs just two inputs, both numbers that vary: latitude and then "
        "longitude, in degrees; name them with --inputs");
  for (int axis = 0; const Variable& input : encoding.inputs) {
    const double limit = axis++ == 0 ? 90 : 360;
    if (input.log || input.range.low < -limit || input.range.high > limit)
      throw InvalidArgument(fmt::format(
          "'{}' runs from {} to {}, so it is no {} in degrees; give latitude first", input.name,
          input.range.low, input.range.high, axis == 1 ? "latitude" : "longitude"));
  }
}

}  // namespace

Geometry Geometry::of(const Encoding& encoding, Metric metric, InputScaling scaling,
                      bool may_round) {
  const Index count = std::ssize(encoding.features);
  Geometry geometry{metric, scaling, Vector::Zero(count), Vector::Ones(count)};
  geometry.rounds = may_round && count > 2 && metric != Metric::great_circle;
  const bool is_angular = metric == Metric::cosine || metric == Metric::great_circle;
  for (Index j = 0; const Feature& feature : encoding.features) {
    const bool is_value = feature.kind == Feature::Kind::value;
    // As the encoding works it out, so that a raw zero is exactly zero again.
    if (is_angular) geometry.shifts[j] = feature.center * (1 / feature.scale);
    if (metric == Metric::great_circle)
      geometry.scales[j] = is_value ? feature.scale * std::numbers::pi / 180 : 0;
    else if (scaling == InputScaling::none && feature.kind != Feature::Kind::missing)
      geometry.scales[j] = feature.scale;
    ++j;
  }
  if (metric == Metric::great_circle)
    check_angles(encoding, angle_columns(geometry.scales));
  else
    geometry.scales /= geometry.scales.maxCoeff();
  return geometry;
}

Geometry Geometry::from_json(const Json& tree) {
  Geometry geometry{named<Metric>(tree, "metric"), named<InputScaling>(tree, "scaling"),
                    from_array(tree.at("shifts"), -1, 1)};
  geometry.scales = from_array(tree.at("scales"), geometry.shifts.size(), 1);
  geometry.rounds = tree.at("rounds");
  if (!geometry.shifts.allFinite() || !geometry.scales.allFinite() ||
      (geometry.metric == Metric::great_circle && angle_columns(geometry.scales).size() != 2))
    throw InvalidArgument("the inputs' scales do not suit the metric");
  return geometry;
}

Json Geometry::to_json() const {
  return {{"metric", name_of(metric)},
          {"scaling", name_of(scaling)},
          {"shifts", to_array(shifts)},
          {"scales", to_array(scales)},
          {"rounds", rounds}};
}

Matrix Geometry::points(MatrixView x) const {
  Matrix scaled(x.rows(), x.cols());
  for (Index i = 0; i < x.rows(); ++i)
    for (Index j = 0; j < x.cols(); ++j)
      scaled(i, j) =
          std::clamp((x(i, j) + shifts[j]) * scales[j], -largest_coordinate, largest_coordinate);
  if (metric == Metric::great_circle) {
    const Rows angles = angle_columns(scales);
    Matrix points(x.rows(), 3);
    for (Index i = 0; i < x.rows(); ++i) {
      const double latitude = scaled(i, angles[0]);
      const double longitude = scaled(i, angles[1]);
      points.row(i) << std::cos(latitude) * std::cos(longitude),
          std::cos(latitude) * std::sin(longitude), std::sin(latitude);
    }
    return points;
  }
  const auto on_grid = [&](Matrix points) {
    for (Index i = 0; rounds && i < points.size(); ++i)
      points(i) = std::floor(points(i) * grid_steps + 0.5) / grid_steps;
    return points;
  };
  if (metric != Metric::cosine) return on_grid(std::move(scaled));
  // A last column marks a row of zeros, which puts it at a right angle to all others.
  Matrix points(x.rows(), x.cols() + 1);
  for (Index i = 0; i < x.rows(); ++i) {
    double squares = 0;
    for (Index j = 0; j < x.cols(); ++j) squares += scaled(i, j) * scaled(i, j);
    const double is_zero = squares == 0;
    points.row(i).head(x.cols()) = scaled.row(i) / (std::sqrt(squares) + is_zero);
    points(i, x.cols()) = is_zero;
  }
  return on_grid(std::move(points));
}

double Geometry::distance(double between_points) const {
  if (metric == Metric::cosine) return between_points * between_points;
  if (metric == Metric::great_circle) return std::asin(std::min(between_points / 2, 1.0));
  return between_points;
}

std::array<Program::Value, 2> Geometry::add_steps(Program& program, Program::Value x,
                                                  Matrix points) const {
  using enum Program::Function;
  Program::Value point = program.map_with(multiply, program.map_with(add, x, shifts), scales);
  point = program.map_with(minimum, program.map_with(maximum, point, -largest_coordinate),
                           largest_coordinate);
  if (metric == Metric::great_circle) {
    const Program::Value angles = program.gather(point, angle_columns(scales));
    const Program::Value both = program.join({program.map(cos, angles), program.map(sin, angles)});
    point = program.join(
        {program.map(multiply, program.gather(both, {0}), program.gather(both, {1, 3})),
         program.gather(both, {2})});
  } else if (metric == Metric::cosine) {
    const Program::Value squares = program.reduce(add, program.map(square, point));
    const Program::Value is_zero = program.map_with(equal, squares, 0.0);
    const Program::Value length = program.map(add, program.map(sqrt, squares), is_zero);
    point = program.join({program.map(divide, point, length), is_zero});
  }
  if (rounds) {
    point = program.map_with(add, program.map_with(multiply, point, grid_steps), 0.5);
    point = program.map_with(divide, program.map(floor, point), grid_steps);
  }
  const Program::Value sums =
      program.distance(metric == Metric::manhattan ? absolute : square, std::move(points), point);
  if (metric == Metric::manhattan || metric == Metric::cosine) return {sums, sums};
  const Program::Value lengths = program.map(sqrt, sums);
  if (metric == Metric::euclidean) return {sums, lengths};
  return {sums, program.map(
                    asin, program.map_with(minimum, program.map_with(divide, lengths, 2.0), 1.0))};
}

Recipe Recipe::from_json(const Json& tree) {
  return {Geometry::from_json(tree), tree.at("k"), named<Weighting>(tree, "weighting")};
}

Json Recipe::to_json() const {
  Json tree{{"k", k}, {"weighting", name_of(weighting)}};
  tree.update(geometry.to_json());
  return tree;
}

void blend(const Examples& examples, Weighting weighting, std::span<const Index> rows,
           const double* distances, double* mean) {
  const Index outputs = examples.targets.cols();
  Eigen::Map<Eigen::RowVectorXd> sum(mean, outputs);
  sum.setZero();
  double total = 0;
  for (std::size_t j = 0; j < rows.size(); ++j) {
    const double distance = distances[j] + least_distance;
    double weight = 1;
    if (weighting == Weighting::linear)
      weight = linear_reach - distance / (distances[rows.size() - 1] + least_distance);
    else if (weighting != Weighting::uniform)
      weight = (distances[0] + least_distance) / distance;
    if (weighting == Weighting::squared_distance) weight *= weight;
    weight *= examples.weights[rows[j]];
    sum += weight * examples.targets.row(rows[j]);
    total += weight;
  }
  sum /= total;
}

Program::Value add_blend(Program& program, const Examples& examples, Weighting weighting,
                         Program::Value chosen, Program::Value distances) {
  using enum Program::Function;
  Program::Value weights = chosen;
  if (weighting != Weighting::uniform) {
    distances = program.map_with(add, distances, least_distance);
    Program::Value share = 0;
    if (weighting == Weighting::linear) {
      distances = program.map(multiply, chosen, distances);
      share = program.map(subtract, program.constant(linear_reach),
                          program.map(divide, distances, program.reduce(maximum, distances)));
    } else {
      share = program.map(divide, program.reduce(minimum, distances), distances);
      if (weighting == Weighting::squared_distance) share = program.map(square, share);
    }
    weights = program.map(multiply, chosen, share);
  }
  weights = program.map_with(multiply, weights, examples.weights);
  const Program::Value sums =
      program.affine(examples.targets.transpose(), weights, Vector::Zero(examples.targets.cols()));
  return program.map(divide, sums, program.reduce(add, weights));
}

}  // namespace widrow::knn
