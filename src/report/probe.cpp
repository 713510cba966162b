#include "report/probe.h"

#include <cmath>

#include "report/figures.h"
#include "widrow/core/threads.h"

namespace widrow::report {

Matrix Probe::sensitivities() const {
  const Index count = inputs_.cols();
  const Matrix rows =
      first_rows(std::max<Index>(32, 100'000'000 / std::max<Index>(1, count * count)));
  const Matrix before = predictor_.predict(rows);
  Matrix moves = Matrix::Zero(count, std::ssize(encoding().targets));
  parallel_for(count, [&](Index input) {
    if (!encoding().uses(input)) return;
    // The rows are in a random order, so any other is a random partner. Few rows get several.
    const Index partners = std::clamp<Index>(1000 / rows.rows(), 1, rows.rows());
    Matrix change(partners * rows.rows(), before.cols());
    for (Index k = 0; k < partners; ++k) {
      Matrix mixed = rows;
      for (Index row = 0; row < rows.rows(); ++row)
        mixed(row, input) = rows((row + k + 1) % rows.rows(), input);
      change.middleRows(k * rows.rows(), rows.rows()) = predictor_.predict(mixed) - before;
    }
    for (Index output = 0; output < change.cols(); ++output)
      moves(input, encoding().outputs[output].variable) +=
          encoding().task == Task::regression
              ? Vector(change.col(output)).stableNorm() / std::sqrt(change.rows())
              : change.col(output).cwiseAbs().mean() / 2;
  });
  return moves;
}

std::vector<double> Probe::values_of(Index input) const {
  std::vector<double> values = to_list(inputs_.col(input));
  const bool is_text = encoding().inputs[input].type == ColumnType::text;
  std::erase_if(values, [&](double value) { return std::isnan(value) || (is_text && value < 0); });
  std::ranges::sort(values);
  return values;
}

std::vector<double> Probe::grid_of(Index input) const {
  const std::vector<double> values = values_of(input);
  if (values.empty() || values.front() == values.back()) return {};
  const Variable& variable = encoding().inputs[input];
  std::vector<double> grid;
  if (variable.type == ColumnType::text) {
    std::ranges::unique_copy(values, std::back_inserter(grid));
    std::ranges::stable_sort(grid, std::greater(), [&](double level) {
      return std::ranges::equal_range(values, level).size();
    });
    grid.resize(std::min(std::ssize(grid), most_categories));
    std::ranges::sort(grid);
    return grid;
  }
  Index trim = std::ssize(values) / 200;
  if (values[trim] == values.rbegin()[trim]) trim = 0;
  const double low = values[trim];
  const double high = values.rbegin()[trim];
  for (Index k = 0; k + 1 < grid_steps; ++k) {
    const double share = k / (grid_steps - 1.0);
    grid.push_back(variable.log ? low * std::pow(high / low, share) : std::lerp(low, high, share));
  }
  grid.push_back(high);
  return grid;
}

const Matrix& Probe::curve(Index input) {
  const auto [entry, is_new] = curves_.try_emplace(input);
  if (is_new) entry->second = sweep(first_rows(200), input);
  return entry->second;
}

const Matrix& Probe::surface(Index across, Index up) {
  const auto [entry, is_new] = surfaces_.try_emplace({across, up});
  Matrix& means = entry->second;
  if (!is_new) return means;
  const std::vector<double> heights = grid_of(up);
  means.resize(grid_steps * grid_steps, std::ssize(encoding().outputs));
  parallel_for(grid_steps, [&](Index k) {
    Matrix rows = first_rows(50);
    rows.col(up).setConstant(heights[k]);
    means.middleRows(k * grid_steps, grid_steps) = sweep(rows, across);
  });
  return means;
}

Matrix Probe::sweep(Matrix rows, Index input) const {
  const std::vector<double> grid = grid_of(input);
  Matrix means(grid.size(), encoding().outputs.size());
  for (Index k = 0; k < means.rows(); ++k) {
    rows.col(input).setConstant(grid[k]);
    means.row(k) = predictor_.predict(rows).colwise().mean();
  }
  return means;
}

}  // namespace widrow::report
