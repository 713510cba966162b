#include "fit/series/course.h"

#include <algorithm>
#include <cmath>

namespace widrow {
namespace {

/// The row from which a run must start for its state to be right at the stretch.
Index lead_in(const Dynamics& model, const Stretch& stretch) {
  constexpr Index least_rows = 200;
  return std::max<Index>(0, stretch.first - std::max(least_rows, 3 * model.memory()));
}

double weight_of_row(const Dataset& data, Index row) {
  return data.weights.size() > 0 ? data.weights(row, 0) : 1;
}

/// The weighted mean of the losses that are not NaN.
double mean_loss(const Eigen::ArrayXXd& losses, const Eigen::ArrayXXd& weights) {
  const Eigen::ArrayXXd counted = losses.isNaN().select(0, weights);
  return (counted > 0).select(losses * counted, 0).sum() / counted.sum();
}

/// Those of stretch s are [first_runs[s], first_runs[s + 1]).
std::vector<Dynamics::Piece> free_runs(const Dynamics& model, const Course& course,
                                       const std::vector<Stretch>& runs, const Rows& first_runs) {
  std::vector<Dynamics::Piece> pieces(runs.size());
  parallel_for(std::ssize(course.stretches), [&](Index s) {
    const Dataset& data = course.recordings[course.stretches[s].recording];
    Vector state = model.initial_state();
    for (Index k = first_runs[s], row = lead_in(model, course.stretches[s]); k < first_runs[s + 1];
         ++k) {
      const Stretch& run = runs[k];
      if (run.first > row)
        model.run(data.inputs.middleRows(row, run.first - row),
                  data.targets.middleRows(row, run.first - row), state);
      row = run.first;
      pieces[k] = {data.inputs.middleRows(row, run.rows()),
                   Matrix::Constant(run.rows(), model.output_count(), missing), state};
    }
  });
  model.run_each(pieces);
  return pieces;
}

}  // namespace

double error_of(double output, double target) {
  return std::isnan(target)                     ? missing
         : std::abs(output) <= divergence_bound ? output - target
                                                : infinity;
}

Index rows_to_last_known(const Matrix& values) {
  Index rows = values.rows();
  while (rows > 0 && values.row(rows - 1).array().isNaN().all()) --rows;
  return rows;
}

std::vector<Stretch> latest_of(std::vector<Stretch> stretches, Index rows) {
  for (Stretch& stretch : stretches) stretch.first = std::max(stretch.first, stretch.end - rows);
  return stretches;
}

Matrix stack_rows(std::span<const Matrix> parts) {
  Index rows = 0;
  for (const Matrix& part : parts) rows += part.rows();
  Matrix all(rows, parts.front().cols());
  for (Index row = 0; const Matrix& part : parts) {
    all.middleRows(row, part.rows()) = part;
    row += part.rows();
  }
  return all;
}

double ErrorsAhead::mean_square(Index first, Index end, Index output) const {
  return mean_loss(errors[output].middleCols(first, end - first).array().square(),
                   weights.middleCols(first, end - first));
}

double ErrorsAhead::mean_square(Index first, Index end) const {
  Eigen::ArrayXXd each(errors.size(), 1);
  for (Index output = 0; output < each.rows(); ++output)
    each(output, 0) = mean_square(first, end, output);
  return mean_loss(each, Eigen::ArrayXXd::Ones(each.rows(), 1));
}

Course::Course(std::span<const Dataset> all, std::span<const Stretch> wanted, Index warmup)
    : recordings(all) {
  for (Stretch stretch : wanted) {
    stretch.first = std::max(stretch.first, std::min(warmup, stretch.end / 2));
    if (stretch.rows() > 0) stretches.push_back(stretch);
  }
}

Index Course::rows() const { return stretches.empty() ? 0 : ends().back() + 1; }

Rows Course::ends() const {
  Rows last;
  for (Index row = -1; const Stretch& stretch : stretches) last.push_back(row += stretch.rows());
  return last;
}

Matrix Course::targets() const {
  Matrix all(rows(), recordings.front().targets.cols());
  for (Index row = 0; const auto& [recording, first, end] : stretches) {
    all.middleRows(row, end - first) = recordings[recording].targets.middleRows(first, end - first);
    row += end - first;
  }
  return all;
}

Vector Course::weights() const {
  Vector all(rows());
  for (Index place = 0; const auto& [recording, first, end] : stretches)
    for (Index row = first; row < end; ++row)
      all[place++] = weight_of_row(recordings[recording], row);
  return all;
}

Matrix Course::run(const Dynamics& model, Measured measured) const {
  std::vector<Dynamics::Piece> pieces;
  const Vector cold = model.initial_state();
  for (const Stretch& stretch : stretches) {
    const Dataset& data = recordings[stretch.recording];
    const Index from = lead_in(model, stretch);
    pieces.push_back({data.inputs.middleRows(from, stretch.end - from),
                      data.targets.middleRows(from, stretch.end - from), cold});
    if (measured != Measured::always)
      pieces.back()
          .measured.bottomRows(measured == Measured::never ? stretch.end - from : stretch.rows())
          .setConstant(missing);
  }
  model.run_each(pieces);
  Matrix outputs(rows(), model.output_count());
  for (Index k = 0, row = 0; const Stretch& stretch : stretches) {
    outputs.middleRows(row, stretch.rows()) = pieces[k++].outputs.bottomRows(stretch.rows());
    row += stretch.rows();
  }
  return outputs;
}

ErrorsAhead Course::errors_ahead(const Dynamics& model, Index steps, Index most_starts) const {
  const Index total = rows();
  const Index starts = std::min(total, most_starts);
  ErrorsAhead ahead;
  std::vector<Stretch> runs;
  Rows first_runs;
  for (Index place = 0; const auto& [recording, first, end] : stretches) {
    first_runs.push_back(std::ssize(runs));
    // The golden ratio's jitter keeps the starts out of step with any season.
    for (Index k = std::ssize(runs); k < starts; ++k) {
      const Index from = k * total / starts;
      const Index room = (k + 1) * total / starts - from;
      const auto jitter = static_cast<Index>(std::fmod(k * 0.6180339887, 1) * room);
      const Index row = first + from + jitter - place;
      if (row >= end) break;
      ahead.starts.push_back(from + jitter);
      runs.push_back({recording, row, std::min(end, row + steps)});
    }
    place += end - first;
  }
  first_runs.push_back(std::ssize(runs));

  std::vector<Dynamics::Piece> pieces;
  Matrix whole;
  if (model.reads_measured())
    pieces = free_runs(model, *this, runs, first_runs);
  else
    whole = run(model, Measured::never);

  ahead.errors.assign(model.output_count(), Matrix::Constant(std::ssize(runs), steps, missing));
  ahead.targets = ahead.errors;
  ahead.weights = Matrix::Zero(std::ssize(runs), steps);
  for (Index k = 0; const auto& [recording, first, end] : runs) {
    for (Index step = 0; step < end - first; ++step) {
      ahead.weights(k, step) = weight_of_row(recordings[recording], first + step);
      for (Index output = 0; output < model.output_count(); ++output) {
        const double target = recordings[recording].targets(first + step, output);
        ahead.targets[output](k, step) = target;
        ahead.errors[output](k, step) =
            error_of(pieces.empty() ? whole(ahead.starts[k] + step, output)
                                    : pieces[k].outputs(step, output),
                     target);
      }
    }
    ++k;
  }
  return ahead;
}

std::vector<Stretch> SeriesProblem::everything() const { return whole_of(recordings); }

std::vector<Stretch> whole_of(std::span<const Dataset> recordings) {
  std::vector<Stretch> whole;
  whole.reserve(recordings.size());
  for (const Dataset& data : recordings) whole.push_back({std::ssize(whole), 0, data.rows()});
  return whole;
}

double SeriesProblem::error(const Dynamics& model, const std::vector<Stretch>& stretches) const {
  const Course course(recordings, stretches, per_sequence ? 0 : warmup);
  if (course.stretches.empty()) return missing;
  if (feedback && horizon) {
    constexpr Index most_steps = 8000;
    return course.errors_ahead(model, *horizon, std::max<Index>(30, most_steps / *horizon))
        .mean_square(0, *horizon);
  }
  const Rows counted = per_sequence ? course.ends() : all_rows(course.rows());
  const Eigen::ArrayXXd outputs =
      course.run(model, feedback ? Measured::before : Measured::never)(counted, Eigen::all);
  const Eigen::ArrayXXd targets = course.targets()(counted, Eigen::all);
  const Eigen::ArrayXXd weights = course.weights()(counted).replicate(1, targets.cols());
  if (!(outputs.abs() <= divergence_bound).all()) return infinity;
  if (classes.empty()) return mean_loss((outputs - targets).square(), weights);
  return mean_loss(-targets * outputs.max(1e-15).log(), weights) * targets.cols() / classes.size();
}

}  // namespace widrow
