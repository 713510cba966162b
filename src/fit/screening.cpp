// What a column's values say about it: whether a target is classes, and an input a mere name.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <regex>

#include "fit/study.h"

namespace widrow {
namespace {

bool all_whole(const std::vector<double>& values) {
  return std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
}

/// Of the differences among the inputs' means at each value of the target, the share that is a
/// straight line in that value. It is near 1 for a rating, and about 1 / (values - 1) for codes.
/// Each sum of squares is taken less what noise alone would give it.
double share_in_order(const Matrix& inputs, const Vector& target,
                      const std::vector<double>& values) {
  const Matrix z = standardized(inputs);
  const Vector position = standardized(target);
  Matrix sums = Matrix::Zero(std::ssize(values), z.cols());
  Vector counts = Vector::Zero(sums.rows());
  for (Index row = 0; row < z.rows(); ++row) {
    if (std::isnan(target[row])) continue;
    const Index value = std::ranges::lower_bound(values, target[row]) - values.begin();
    sums.row(value) += z.row(row);
    ++counts[value];
  }
  const double between =
      sums.rowwise().squaredNorm().cwiseQuotient(counts).sum() - z.cols() * (counts.size() - 1);
  const double linear =
      (z.transpose() * position).squaredNorm() / position.squaredNorm() - z.cols();
  return between > 0 ? linear / between : 1;
}

bool is_identifier_name(const std::string& name) {
  static const std::regex any_case(
      R"((.*[ _.-])?(id|uid|uuid|key)|id[ _.-].*|index|idx|row(id|num|names?)?|#|n[or]\.?|unnamed.*|)"
      R"(serial|(serial|sample|row|record|case|specimen|s|sl)[ _.]*(id|no\.?|nr|num|number|#))",
      std::regex::icase);
  static const std::regex camel_case(".*[a-z]I[dD]");
  constexpr std::size_t longest = 100;  // std::regex recurses on each character
  return name.size() < longest &&
         (std::regex_match(name, any_case) || std::regex_match(name, camel_case));
}

}  // namespace

std::vector<double> distinct_values(const Vector& values) {
  std::vector<double> distinct;
  std::ranges::copy_if(values, std::back_inserter(distinct),
                       [](double value) { return !std::isnan(value); });
  std::ranges::sort(distinct);
  distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
  return distinct;
}

Moments moments_of(const Vector& values) {
  const auto known = [&](const auto& expression) {
    return values.array().isNaN().select(0, expression);
  };
  const double count = values.size() - values.array().isNaN().count();
  const double largest = count > 0 ? known(values.array().abs()).maxCoeff() : 0;
  if (!std::isnormal(largest)) return {};
  // In units of a power of two near the largest value, nothing overflows and nothing is rounded.
  const double unit = std::ldexp(1.0, std::ilogb(largest));
  double mean = known(values.array() / unit).sum() / count;
  mean += known(values.array() / unit - mean).sum() / count;
  const double deviation = std::sqrt(known((values.array() / unit - mean).square()).sum() / count);
  return {mean * unit, deviation > 1e-15 ? deviation * unit : 0};
}

Matrix standardized(Matrix columns) {
  for (Index j = 0; j < columns.cols(); ++j) {
    const Moments moments = moments_of(columns.col(j));
    columns.col(j) = columns.col(j).unaryExpr([&](double value) {
      return std::isnan(value) || moments.deviation == 0
                 ? 0
                 : (value - moments.mean) / moments.deviation;
    });
  }
  return columns;
}

Task guess_task(const Matrix& inputs, const Matrix& targets, std::string& reason) {
  for (Index j = 0; j < targets.cols(); ++j) {
    const std::vector<double> values = distinct_values(targets.col(j));
    const Index count = std::ssize(values);
    const bool like_codes = count == 2 ? targets.rows() >= 4
                                       : count > 2 && count <= 50 && targets.rows() >= 5 * count &&
                                             values.back() - values.front() < 1.5 * count;
    if (!like_codes || !all_whole(values)) {
      reason = "the target is a number";
      return Task::regression;
    }
    if (count >= 5 && share_in_order(inputs, targets.col(j), values) > 0.6) {
      reason = fmt::format("the target's {} whole values behave as a scale", count);
      return Task::regression;
    }
    reason = fmt::format("the target takes only {} whole values", count);
  }
  return Task::classification;
}

Suspicion suspect(const Variable& input, const Vector& raw) {
  constexpr Index fewest_rows = 8;
  const Index known = raw.size() - raw.array().isNaN().count();
  if (known < fewest_rows) return Suspicion::none;
  if (input.type == ColumnType::text) {
    const Index levels = std::ssize(input.levels);
    if (levels > 0.9 * known) return Suspicion::label;
    return levels > 20 || is_identifier_name(input.name) ? Suspicion::if_useless : Suspicion::none;
  }
  if (std::ranges::any_of(raw, [](double value) { return value > std::floor(value); }))
    return Suspicion::none;
  const std::vector<double> values = distinct_values(raw);
  const Index count = std::ssize(values);
  if (count > 1 && is_identifier_name(input.name))
    return count > 0.9 * known ? Suspicion::label : Suspicion::if_useless;
  const bool counts_rows = count == known && (values.back() - values.front() < 1.2 * count ||
                                              std::ranges::is_sorted(raw));
  return counts_rows ? Suspicion::if_useless : Suspicion::none;
}

bool predicts(const Variable& input, const Vector& raw, const Matrix& signals) {
  Rows order;
  for (Index row = 0; row < raw.size(); ++row)
    if (!std::isnan(raw[row])) order.push_back(row);
  std::ranges::stable_sort(order, {}, [&](Index row) { return raw[row]; });
  const bool is_text = input.type == ColumnType::text;
  const Matrix z = standardized(signals);

  // Were the input useless, each of these sums, over the root of its terms' squares, would be
  // standard normal: products of neighbours (von Neumann's test), and a trend.
  Eigen::ArrayXd products = Eigen::ArrayXd::Zero(z.cols());
  Eigen::ArrayXd squares = products;
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (is_text && raw[order[i]] != raw[order[i - 1]]) continue;
    const Eigen::ArrayXd product = z.row(order[i]).cwiseProduct(z.row(order[i - 1]));
    products += product;
    squares += product.square();
  }
  const double trend =
      is_text ? 0
              : (z.transpose() * standardized(raw)).cwiseAbs().maxCoeff() / std::sqrt(raw.size());
  // Few rows cannot reach a high bar, and there a lost input costs more than a useless one.
  const double bar = std::min(2.5 + 0.4 * std::log(z.cols()), 0.6 * std::sqrt(raw.size()));
  return trend > bar || (products > bar * squares.sqrt()).any();
}

}  // namespace widrow
