#include "fit/series/taps.h"

#include <algorithm>
#include <cmath>

namespace widrow {
namespace {

struct Sample {
  Index recording;
  Index row;
};

/// Rows with a target, once the delays are full. Those that follow a missing target are left out
/// if they are few, since what is held in its place is wrong.
std::vector<Sample> usable_samples(const Taps& taps, const SeriesProblem& problem,
                                   std::span<const Stretch> stretches) {
  std::vector<Sample> all;
  std::vector<Sample> sound;
  for (const auto& [recording, first, end] : stretches) {
    const Dataset& data = problem.recordings[recording];
    const Index filled = problem.per_sequence ? 0 : std::min<Index>(taps.longest(), end / 2);
    for (Index row = std::max(first, filled); row < end; ++row) {
      if (data.targets.row(row).array().isNaN().all()) continue;
      all.push_back({recording, row});
      if (std::ranges::none_of(taps.feedback, [&](int delay) {
            return row < delay || data.targets.row(row - delay).hasNaN();
          }))
        sound.push_back({recording, row});
    }
  }
  return 2 * sound.size() >= all.size() ? sound : all;
}

}  // namespace

Delays delay_range(int first, int last) {
  Delays delays(std::max(0, last - first + 1));
  std::iota(delays.begin(), delays.end(), first);
  return delays;
}

Matrix held_where_missing(Matrix values) {
  for (Index row = 0; row < values.rows(); ++row)
    for (Index j = 0; j < values.cols(); ++j)
      if (std::isnan(values(row, j))) values(row, j) = row > 0 ? values(row - 1, j) : 0;
  return values;
}

Taps::Taps(const SeriesProblem& problem, const std::vector<Delays>& signals, Delays fed_back)
    : feedback(std::move(fed_back)), outputs(problem.output_count()) {
  for (Index j = 0; j < problem.input_count(); ++j) {
    const Delays delays = j < problem.signal_count() ? signals[j] : Delays{0};
    if (inputs.empty() || inputs.back().delays != delays) inputs.push_back({0, delays});
    ++inputs.back().columns;
  }
}

Index Taps::count() const {
  Index total = outputs * std::ssize(feedback);
  for (const Line& line : inputs) total += line.columns * std::ssize(line.delays);
  return total;
}

int Taps::longest() const {
  int most = 0;
  for (const int delay : feedback) most = std::max(most, delay);
  for (const Line& line : inputs)
    for (const int delay : line.delays) most = std::max(most, delay);
  return most;
}

Dataset Taps::regressors(const SeriesProblem& problem, std::span<const Stretch> stretches,
                         Index most_rows) const {
  const std::vector<Sample> samples = usable_samples(*this, problem, stretches);
  const Index rows = std::min(std::ssize(samples), most_rows);
  Dataset tapped{Matrix::Zero(rows, count()), Matrix(rows, outputs), Matrix::Ones(rows, 1)};
  Matrix held;
  for (Index i = 0, held_recording = -1; i < rows; ++i) {
    const auto [recording, row] = samples[i * std::ssize(samples) / rows];
    const Dataset& data = problem.recordings[recording];
    if (std::exchange(held_recording, recording) != recording)
      held = held_where_missing(data.targets);
    Index column = 0;
    const auto read = [&](const Matrix& source, Index first, Index width, const Delays& delays) {
      for (const int delay : delays) {
        if (delay <= row)
          tapped.inputs.row(i).segment(column, width) =
              source.row(row - delay).segment(first, width);
        column += width;
      }
    };
    for (Index first = 0; const Line& line : inputs)
      read(data.inputs, std::exchange(first, first + line.columns), line.columns, line.delays);
    read(held, 0, outputs, feedback);
    tapped.targets.row(i) = data.targets.row(row);
    if (data.weights.size() > 0) tapped.weights(i, 0) = data.weights(row, 0);
  }
  return tapped;
}

Network Taps::close(const Network& plain) const {
  Network closed{.layers = plain.layers, .outputs = plain.outputs};
  for (const Line& line : inputs) closed.add_input(line.columns);
  for (const Connection& connection : plain.connections) {
    if (!connection.from.is_input) {
      closed.connections.push_back(connection);
      continue;
    }
    Index column = 0;
    const auto tap = [&](Source from, const Delays& delays) {
      if (delays.empty()) return;
      Matrix& weights = closed.connect(from, connection.to, delays).weights.values;
      weights = connection.weights.values.middleCols(column, weights.cols());
      column += weights.cols();
    };
    for (Index number = 0; const Line& line : inputs) tap(Source::input(number++), line.delays);
    tap(Source::layer(plain.outputs.front()), feedback);
  }
  return closed;
}

}  // namespace widrow
