// Held-out errors at a long horizon overlap, so a short recording holds few independent ones. The
// errors on all rows give the distribution at each horizon; the held-out ones say by what factor
// those flatter the model, and that factor is shrunk towards the first step's unless it differs by
// more than chance.
#include "fit/series/horizon_bars.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "widrow/core/archive.h"
#include "widrow/core/error.h"

namespace widrow {
namespace {

constexpr Index level_count = std::ssize(HorizonBars::levels);
constexpr Index fewest_errors = 8;

/// The sizes of those that are known, row by row.
std::vector<double> known_sizes(const Matrix& errors) {
  std::vector<double> sizes;
  for (const double error : errors.reshaped<Eigen::RowMajor>())
    if (!std::isnan(error)) sizes.push_back(std::min(std::abs(error), divergence_bound));
  return sizes;
}

/// Of the steps within an eighth of this one.
std::vector<double> sizes_near(const Matrix& errors, Index step) {
  const Index reach = std::min(step / 8, errors.cols() - step);
  return known_sizes(errors.middleCols(step - 1 - reach, 2 * reach + 1));
}

double mean_size(std::span<const double> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), 0.0) / sizes.size();
}

/// The variance of the logarithm of their mean, from the means of consecutive blocks.
double log_variance(std::span<const double> sizes) {
  const Index count = std::ssize(sizes);
  double sum = 0;
  for (Index block = 0; block < fewest_errors; ++block) {
    const Index first = block * count / fewest_errors;
    const auto part = sizes.subspan(first, (block + 1) * count / fewest_errors - first);
    sum += std::pow(mean_size(part) / mean_size(sizes) - 1, 2);
  }
  return sum / (fewest_errors * (fewest_errors - 1));
}

double interpolate(std::span<const double> places, const Vector& values, double at) {
  const Index above = std::ranges::upper_bound(places, at) - places.begin();
  if (above == 0 || above == values.size()) return values[std::max<Index>(above - 1, 0)];
  return std::lerp(values[above - 1], values[above],
                   (at - places[above - 1]) / (places[above] - places[above - 1]));
}

Vector quantiles_of(std::vector<double> sizes) {
  std::ranges::sort(sizes);
  Vector quantiles = Vector::Zero(level_count);
  for (Index k = 1; k < level_count; ++k)
    quantiles[k] = sizes[std::min(sizes.size() - 1,
                                  static_cast<std::size_t>(HorizonBars::levels[k] * sizes.size()))];
  return quantiles;
}

/// The nearest values that never fall: each run that does becomes its mean.
void make_rising(Eigen::Ref<Vector, 0, Eigen::InnerStride<>> values) {
  for (Index last = 1; last < values.size(); ++last)
    for (Index first = last; first > 0 && values[first - 1] > values[last]; --first) {
      auto run = values.segment(first - 1, last - first + 2);
      run.setConstant(run.mean());
    }
}

Matrix quantiles_by_horizon(const Matrix& held_out, const Matrix& seen,
                            const std::vector<double>& horizons) {
  Matrix quantiles(horizons.size(), level_count);
  double first_log_factor = 0;
  for (Index k = 0; k < quantiles.rows(); ++k) {
    std::vector<double> sizes = sizes_near(held_out, static_cast<Index>(horizons[k]));
    const std::vector<double> own = sizes_near(seen, static_cast<Index>(horizons[k]));
    if (std::ssize(sizes) < fewest_errors) {
      if (k == 0) return {};
      quantiles.row(k) = quantiles.row(k - 1);
      continue;
    }
    const double excess = std::log(mean_size(sizes) / mean_size(own)) - first_log_factor;
    if (std::isfinite(excess)) {
      constexpr double doubt = 2;
      const double trusted = std::max(0.0, 1 - doubt * log_variance(sizes) / (excess * excess));
      const double log_factor = std::max(0.0, first_log_factor + trusted * excess);
      if (k == 0) first_log_factor = log_factor;
      for (const double size : own) sizes.push_back(size * std::exp(log_factor));
    }
    quantiles.row(k) = quantiles_of(std::move(sizes));
  }
  for (Index level = 0; level < level_count; ++level) make_rising(quantiles.col(level));
  return quantiles;
}

void append_row(Matrix& matrix, const Vector& row) {
  matrix.conservativeResize(matrix.rows() + 1, Eigen::NoChange);
  matrix.bottomRows(1) = row.transpose();
}

}  // namespace

HorizonBars HorizonBars::learn(const ErrorsAhead& held_out, const ErrorsAhead& seen) {
  HorizonBars bars;
  const Index steps = held_out.weights.cols();
  for (Index step = 1; step < steps; step += divide_up(step, 3)) bars.horizons.push_back(step);
  bars.horizons.push_back(steps);
  for (std::size_t target = 0; target < held_out.errors.size(); ++target) {
    bars.quantiles.push_back(
        quantiles_by_horizon(held_out.errors[target], seen.errors[target], bars.horizons));
    if (bars.quantiles.back().size() == 0) return {};
  }
  return bars;
}

void HorizonBars::add_free_run(double steps, const Matrix& errors) {
  if (empty() || steps <= horizons.back()) return;
  horizons.push_back(steps);
  for (Index target = 0; Matrix & own : quantiles) {
    const std::vector<double> sizes = known_sizes(errors.col(target++));
    const Vector last = own.bottomRows(1).transpose();
    append_row(own, sizes.empty() ? last : Vector(quantiles_of(sizes).cwiseMax(last)));
  }
}

void HorizonBars::extrapolate() {
  if (empty() || horizons.size() < 2 || horizons.back() >= never_measured) return;
  const Matrix usual = widths(0.8);
  const double last = horizons.back();
  const double earlier = std::max(1.0, last / 4);
  Vector powers(usual.cols());
  for (Index target = 0; target < powers.size(); ++target)
    powers[target] = std::log(usual(usual.rows() - 1, target) /
                              interpolate(horizons, usual.col(target), earlier)) /
                     std::log(last / earlier);
  constexpr double least_power = 0.3;  // a random walk's is 0.5
  powers = (powers.array() > least_power).select(powers.cwiseMin(1), 0);
  while (powers.any() && horizons.back() < never_measured) {
    horizons.push_back(2 * horizons.back());
    for (Index target = 0; Matrix & own : quantiles)
      append_row(own, own.bottomRows(1).transpose() * std::exp2(powers[target++]));
  }
}

Matrix HorizonBars::widths(double level) const {
  Matrix half(horizons.size(), quantiles.size());
  for (Index target = 0; target < half.cols(); ++target)
    for (Index k = 0; k < half.rows(); ++k)
      half(k, target) = interpolate(levels, quantiles[target].row(k), level);
  return half;
}

Matrix HorizonBars::half_widths(const Matrix& ages, double level) const {
  const Matrix table = widths(level);
  Matrix half(ages.rows(), ages.cols());
  for (Index target = 0; target < half.cols(); ++target) {
    const Vector own = table.col(target);
    for (Index row = 0; row < half.rows(); ++row)
      half(row, target) = interpolate(horizons, own, ages(row, target));
  }
  return half;
}

Program::Value HorizonBars::add_steps(Program& program, Program::Value measured,
                                      double level) const {
  using enum Program::Function;
  const Matrix table = widths(level);
  const Index targets = table.cols();
  const Index spans = table.rows() - 1;
  if (spans == 0) return program.constant(table.row(0).transpose());
  const Program::Value age = program.state(Vector::Constant(targets, never_measured));
  const Program::Value kept = program.map(multiply, age, program.map(is_missing, measured));
  program.remember(age, program.map_with(minimum, program.map_with(add, kept, 1), never_measured));

  // Each span between horizons adds its rise, times the share of it that the age has covered.
  Rows picks;
  Vector starts(targets * spans);
  Vector lengths(targets * spans);
  Matrix rises = Matrix::Zero(targets, targets * spans);
  for (Index i = 0; i < starts.size(); ++i) {
    const Index k = i % spans;
    picks.push_back(i / spans);
    starts[i] = horizons[k];
    lengths[i] = horizons[k + 1] - horizons[k];
    rises(picks[i], i) = table(k + 1, picks[i]) - table(k, picks[i]);
  }
  Program::Value share = program.map_with(subtract, program.gather(age, picks), starts);
  share = program.map_with(maximum, program.map_with(divide, share, lengths), 0);
  return program.affine(rises, program.map_with(minimum, share, 1), table.row(0).transpose());
}

Json HorizonBars::to_json() const {
  Json list = Json::array();
  for (const Matrix& own : quantiles) list.push_back(to_array(own));
  return {{"horizons", horizons}, {"quantiles", list}};
}

HorizonBars HorizonBars::from_json(const Json& tree, Index targets) {
  HorizonBars bars{tree.at("horizons").get<std::vector<double>>()};
  bool is_sound =
      std::ranges::adjacent_find(bars.horizons, std::greater_equal()) == bars.horizons.end();
  for (const Json& own : tree.at("quantiles")) {
    bars.quantiles.push_back(from_array(own, std::ssize(bars.horizons), level_count));
    is_sound &= bars.quantiles.back().allFinite() && !bars.horizons.empty();
  }
  if (!is_sound || (!bars.empty() && std::ssize(bars.quantiles) != targets))
    throw InvalidArgument("its intervals do not suit its targets");
  return bars;
}

Matrix steps_since_measured(MatrixView measured) {
  Matrix ages = Matrix::Constant(measured.rows(), measured.cols(), HorizonBars::never_measured);
  for (Index row = 1; row < ages.rows(); ++row)
    ages.row(row) = measured.row(row - 1).array().isNaN().select(
        (ages.row(row - 1).array() + 1).min(HorizonBars::never_measured), 1);
  return ages;
}

}  // namespace widrow
