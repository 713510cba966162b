// What a report shows of a dynamic model.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fit/assessing.h"
#include "fit/series/comparison.h"
#include "fit/series/seasons.h"
#include "widrow/fit/lower.h"

namespace widrow {
namespace {

constexpr Index most_targets_drawn = 6;

std::vector<double> listed(const Vector& values) { return {values.begin(), values.end()}; }

std::string percent_text(double share) {
  return std::isnan(share) ? "-" : fmt::format("{:.1f}%", 100 * share);
}

class SeriesPage {
 public:
  SeriesPage(const Comparison& comparison, const SeriesModel& model,
             std::span<const SeriesTrack> tracks)
      : comparison_(comparison),
        encoding_(comparison.encoding()),
        form_(comparison.form()),
        own_(comparison.entries().front()),
        model_(model) {
    const std::vector<Stretch>& stretches = comparison.course().stretches;
    const bool by_clock = std::ranges::all_of(stretches, [&](const Stretch& stretch) {
      const SeriesTrack& track = tracks[stretch.recording];
      return !track.times.empty() && track.sequence == tracks[stretches[0].recording].sequence;
    });
    axis_ = {by_clock ? form_.time : "Row",
             by_clock && model.frame().clock.is_date() ? Axis::Scale::date : Axis::Scale::linear};
    for (const auto& [recording, first, end] : stretches)
      for (Index i = first; i < end; ++i) {
        const Index row = tracks[recording].rows[i];
        row_numbers_.push_back(row < 0 ? missing : row + 1);
        places_.push_back(by_clock                ? tracks[recording].times[i]
                          : stretches.size() == 1 ? row_numbers_.back()
                                                  : places_.size() + 1);
      }
    if (!by_clock && stretches.size() > 1) axis_.label = "Sample, recording after recording";
  }

  ReportSection overview(const std::string& which) const {
    ReportSection section{"How well it predicts", {}, comparison_.tables()};
    const std::vector<TargetReport> reports = comparison_.target_reports();
    const bool classes = encoding_.task == Task::classification;
    const auto figure = [&](const Score& score) {
      return classes                  ? percent_text(1 - score.error_rate)
             : std::isinf(score.rmse) ? "unbounded, as its run diverges"
                                      : fmt::format("{:.3g}", score.rmse);
    };
    const std::string how = form_.per_sequence   ? "For whole recordings"
                            : form_.horizon == 1 ? "One step ahead"
                            : form_.horizon
                                ? fmt::format("From 1 to {} steps ahead", *form_.horizon)
                            : form_.feedback ? "In a free run"
                                             : "From a cold start";
    for (const auto& [own, linear, mean, spread] : reports)
      section.paragraphs.push_back(fmt::format(
          "{}, on {}, the {} for {} is {}. A linear model's is {}, and that of {} is {}.", how,
          which, classes ? "accuracy" : "RMSE", own.name, figure(own), figure(linear),
          classes ? "the commonest class" : "the mean", figure(mean)));
    return section;
  }

  ReportSection target_section(Index target) const {
    ReportSection section{encoding_.targets[target].name};
    if (encoding_.task == Task::classification) {
      section.figures = {confusion(target)};
    } else if (form_.per_sequence) {
      section.figures = {scatter(target)};
    } else {
      section.figures = {response(target)};
      if (form_.feedback) section.figures.push_back(by_horizon(target));
      section.figures.push_back(correlogram(target));
    }
    return section;
  }

  Table lines() const {
    const Rows& rows = comparison_.counted();
    Table table{{{.name = "row"}}};
    for (const Index row : rows) table.columns[0].values.push_back(row_numbers_[row]);
    const auto add = [&](Column column) {
      while (table.find(column.name)) column.name += '_';
      table.columns.push_back(std::move(column));
    };
    for (Index j = 0; const Variable& target : encoding_.targets)
      add({target.name, target.levels.empty() ? ColumnType::number : ColumnType::text,
           listed(comparison_.targets()(rows, j++)), target.levels});
    for (Column& column :
         SeriesRun{decoded(own_.free)(rows, Eigen::all)}.columns(encoding_).columns)
      add(std::move(column));
    for (Index j = 0; j < own_.one_step.cols(); ++j)
      add({.name = encoding_.targets[j].name + "_one_step",
           .values = listed(decoded(own_.one_step).col(j))});
    return table;
  }

 private:
  /// What has diverged is left out.
  Matrix decoded(const Matrix& outputs) const {
    const Matrix raw = encoding_.decode(outputs);
    return (outputs.array().abs() <= divergence_bound && raw.array().isFinite())
        .select(raw, missing);
  }

  /// Runs to the horizon that do not overlap, as one matrix with the course's rows, and for each
  /// row the steps since its run began.
  std::pair<Matrix, Matrix> spaced_runs(Index target) const {
    const ErrorsAhead& ahead = own_.ahead;
    Matrix outputs = Matrix::Constant(own_.free.rows(), own_.free.cols(), missing);
    Matrix ages = Matrix::Ones(outputs.rows(), outputs.cols());
    const Index steps = std::min(*form_.horizon, ahead.weights.cols());
    for (Index k = 0, free_from = 0; k < std::ssize(ahead.starts); ++k) {
      const Index start = ahead.starts[k];
      if (start < free_from) continue;
      for (Index step = 0; step < steps && start + step < outputs.rows(); ++step) {
        outputs(start + step, target) =
            ahead.targets[target](k, step) + ahead.errors[target](k, step);
        ages(start + step, target) = step + 1;
      }
      free_from = start + steps + 1;
    }
    return {outputs, ages};
  }

  Figure response(Index target) const {
    Matrix outputs = own_.free;
    Matrix ages(outputs.rows(), outputs.cols());
    for (Index row = 0; const Stretch& stretch : comparison_.course().stretches)
      for (Index step = 1; step <= stretch.rows(); ++step) ages.row(row++).setConstant(step);
    const bool in_runs = form_.horizon.value_or(0) > 1;
    if (in_runs) std::tie(outputs, ages) = spaced_runs(target);
    if (form_.horizon == 1) std::tie(outputs, ages) = std::pair(own_.one_step, 0 * ages);

    constexpr Index most_rows = 1500;
    const Index rows =
        std::min(outputs.rows(), in_runs ? std::max<Index>(400, 4 * *form_.horizon) : most_rows);
    const std::vector<double> x(places_.end() - rows, places_.end());
    const auto shown = [&](const Matrix& raw) { return listed(raw.col(target).tail(rows)); };
    Plot plot{axis_, {encoding_.targets[target].name}, {}, Plot::Shape::wide};
    if (!model_.bars().empty()) {
      const Matrix half = model_.bars().half_widths(ages, usual_level);
      plot.series.push_back({Series::Mark::band, x, shown(decoded(outputs - half)), "90% interval",
                             0, shown(decoded(outputs + half))});
    }
    plot.series.push_back({Series::Mark::line, x, shown(comparison_.targets()), "measured", -1});
    plot.series.push_back({Series::Mark::line, x, shown(decoded(outputs)), "model", 0});
    const std::string what =
        in_runs ? fmt::format("Each forecast runs {} steps from the measurements before it.",
                              *form_.horizon)
        : form_.horizon  ? "Each prediction is one step ahead."
        : form_.feedback ? "A free run: the model sees the inputs, and no measured target."
                         : "The model sees only the inputs.";
    return {"Response against time",
            what + (rows < outputs.rows() ? fmt::format(" These are the last {} rows.", rows) : ""),
            plot};
  }

  Figure by_horizon(Index target) const {
    Plot plot{{"Steps ahead", Axis::Scale::count}, {"RMSE", Axis::Scale::linear, {}, {0}}};
    // A baseline that runs away would flatten the other curves.
    const auto [low, high] = encoding_.targets[target].range;
    for (int style = 0; const Comparison::Entry& entry : comparison_.entries()) {
      Series curve{.name = entry.name, .style = style++};
      for (Index step = 0; step < entry.ahead.weights.cols(); ++step) {
        const double rmse = comparison_.scores(entry.ahead, step, step + 1)[target].rmse;
        curve.x.push_back(step + 1);
        curve.y.push_back(rmse < (style == 1 ? infinity : 2 * (high - low)) ? rmse : missing);
      }
      plot.series.push_back(std::move(curve));
    }
    return {"Error against horizon",
            fmt::format("From {} starts, each with every earlier measurement.",
                        own_.ahead.weights.rows()),
            plot};
  }

  Figure correlogram(Index target) const {
    const Vector residuals = comparison_.targets().col(target) -
                             decoded(form_.feedback ? own_.one_step : own_.free).col(target);
    const Index known = (!residuals.array().isNaN()).count();
    const Index season = form_.seasons.empty() ? 0 : form_.seasons.front() + 2;
    const Vector all =
        autocorrelation(residuals, std::min(std::clamp<Index>(season, 40, 200), known / 3 + 1));
    const Index lags = all.size() - 1;
    Plot plot{{"Lag", Axis::Scale::count}, {"Correlation", Axis::Scale::linear, {}, {-0.3, 0.3}}};
    plot.series.push_back(
        {Series::Mark::columns, listed(Vector::LinSpaced(lags, 1, lags)), listed(all.tail(lags))});
    for (const double side : {-1.96, 1.96}) {
      const double edge = side / std::sqrt(known + 1.0);
      plot.series.push_back({Series::Mark::guide, {0, lags + 1.0}, {edge, edge}, "", -1});
    }
    return {"Autocorrelation of the residuals",
            fmt::format("Of the {}errors. White noise stays within the dashes at 19 lags in 20.{}",
                        form_.feedback ? "one-step " : "",
                        form_.feedback && form_.horizon != 1
                            ? " A model for long runs leaves some; --horizon 1 leaves the least."
                            : ""),
            plot};
  }

  Figure scatter(Index target) const {
    const Rows& rows = comparison_.counted();
    const auto [low, high] = encoding_.targets[target].range;
    return {"Predicted against measured", "A point for each recording.",
            Plot{{"Measured"},
                 {"Predicted"},
                 {{Series::Mark::points, listed(comparison_.targets()(rows, target)),
                   listed(decoded(own_.free)(rows, target))},
                  {Series::Mark::guide, {low, high}, {low, high}, "", -1}},
                 Plot::Shape::square}};
  }

  Figure confusion(Index target) const {
    constexpr Index most_classes = 40;
    std::vector<std::string> classes = encoding_.targets[target].levels;
    const Index count = std::min(std::ssize(classes), most_classes);
    const bool is_cut = count < std::ssize(classes);
    classes.resize(count);
    if (is_cut) classes.back() = "(others)";
    const Matrix chosen = encoding_.choose(own_.free);
    Matrix counts = Matrix::Zero(count, count);
    const auto place = [&](double level) { return std::min(static_cast<Index>(level), count - 1); };
    for (const Index row : comparison_.counted())
      if (const double actual = comparison_.targets()(row, target); actual >= 0)
        ++counts(place(actual), place(chosen(row, target)));
    Map map{.columns = count,
            .x = {"Predicted", Axis::Scale::linear, classes},
            .y = {"Actual", Axis::Scale::linear, classes},
            .color = {"Share of the actual class", Axis::Scale::percent, {}, {0, 1}}};
    for (Index i = 0; i < counts.size(); ++i) {
      const double cell = counts.data()[i];
      map.values.push_back(cell > 0 ? cell / counts.row(i / count).sum() : missing);
      map.texts.push_back(cell > 0 ? fmt::format("{}", cell) : "");
    }
    return {"Confusion matrix",
            fmt::format("Counts of {}. Those off the diagonal are mistakes.",
                        form_.per_sequence ? "recordings" : "rows"),
            map};
  }

  const Comparison& comparison_;
  const Encoding& encoding_;
  const SeriesForm& form_;
  const Comparison::Entry& own_;
  const SeriesModel& model_;
  Axis axis_;
  std::vector<double> places_;  ///< Of the course's rows, on that axis.
  std::vector<double> row_numbers_;
};

}  // namespace

void describe_series(const Comparison& comparison, const SeriesModel& model,
                     std::span<const SeriesTrack> tracks, const std::string& which,
                     Assessment& assessment) {
  const SeriesPage page(comparison, model, tracks);
  assessment.sections = {page.overview(which)};
  for (Index j = 0; j < std::min(comparison.targets().cols(), most_targets_drawn); ++j)
    assessment.sections.push_back(page.target_section(j));
  assessment.lines = page.lines();
}

void SeriesModel::assess(const Predictor& predictor, const Table& table,
                         Assessment& assessment) const {
  const Encoding& encoding = predictor.encoding();
  read_targets(encoding, table);  // for its checks
  const SeriesReading reading(encoding, frame_, table);
  for (const std::string& note : reading.notes)
    if (std::ranges::count(assessment.notes, note) == 0) assessment.notes.push_back(note);
  std::vector<Dataset> recordings;
  recordings.reserve(reading.tracks.size());
  for (const SeriesTrack& track : reading.tracks)
    recordings.push_back(frame_.recording_of(track, reading.features, reading.targets, {}));
  const SeriesProblem problem = problem_of(encoding, frame_, std::move(recordings));
  std::vector<Rival> rivals = series_baselines(problem);
  rivals.insert(rivals.begin(), {"this model", dynamics_});
  Course course(problem.recordings, problem.everything(), frame_.form.warmup);
  const Index steps = Comparison::steps_for(frame_.form, course);
  const Comparison comparison(encoding, frame_.form, std::move(course), rivals, steps, true);
  describe_series(comparison, *this, reading.tracks, "the rows given", assessment);
  assessment.sections.front().paragraphs.emplace_back(
      "The linear model is fitted to these same rows, which flatters it.");
}

}  // namespace widrow
