// What the scored rows show of a regression, and how training went.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/figures.h"
#include "report/svg/scale.h"
#include "report/svg/text.h"

namespace widrow::report {
namespace {

/// Bins of a round width, centred on zero.
Figure histogram_figure(const Outcomes& outcomes, const std::vector<double>& residuals,
                        const std::string& label) {
  Extent extent{0, 0};
  extent.include({}, residuals);
  const double bins = std::clamp(2 * std::sqrt(1.0 * outcomes.distinct_rows), 10.0, 50.0);
  const double width = round_step(std::max((extent.high - extent.low) / bins, 1e-280));
  const long first = std::lround(extent.low / width);
  Series counts{.mark = Series::Mark::columns};
  for (long bin = first; bin <= std::lround(extent.high / width); ++bin)
    counts.x.push_back(bin * width);
  counts.y.resize(counts.x.size());
  for (const double residual : residuals)
    if (can_show({}, residual))
      counts.y[std::lround(residual / width) - first] += 1.0 / residuals.size();
  return {"Spread of the residuals", "A long tail means that a few rows are much worse than most.",
          Plot{{label},
               {.label = "Share of rows", .scale = Axis::Scale::percent, .reaches = {0}},
               {counts, {Series::Mark::guide, {0, 0}, {0, 1}}}}};
}

}  // namespace

Outcomes::Outcomes(const Encoding& encoding, const Assessment& assessment, Index target)
    : variable(encoding.targets[target]) {
  const PredictedRows& scored = assessment.scored;
  Rows known = all_rows(scored.targets.rows());
  std::erase_if(known, [&](Index i) { return std::isnan(scored.targets(i, target)); });
  actual = scored.targets(known, target);
  outputs = scored.outputs(known, Eigen::seqN(first_output(encoding, target),
                                              std::max<Index>(1, std::ssize(variable.levels))));
  for (const Index i : known) rows.push_back(scored.rows[i] + 1);
  std::vector<double> sorted = rows;
  std::ranges::sort(sorted);
  distinct_rows = std::ranges::unique(sorted).begin() - sorted.begin();

  const Scoring scoring = assessment.fit.scoring;
  which = fmt::format("{} {}row{}", distinct_rows,
                      !assessment.from_fit                ? ""
                      : scoring == Scoring::test_file     ? "test "
                      : scoring == Scoring::training_rows ? "training "
                                                          : "held-out ",
                      distinct_rows == 1 ? "" : "s");
  if (distinct_rows < actual.size())
    which += fmt::format(", each predicted {} times", actual.size() / distinct_rows);
}

Index first_output(const Encoding& encoding, Index target) {
  return std::ranges::find(encoding.outputs, target, &Feature::variable) - encoding.outputs.begin();
}

Axis axis_for(const Variable& variable, const std::string& lead) {
  return {lead + variable.name, variable.log                        ? Axis::Scale::log
                                : variable.type == ColumnType::date ? Axis::Scale::date
                                                                    : Axis::Scale::linear};
}

std::vector<double> to_list(const Vector& values) { return {values.begin(), values.end()}; }

std::vector<Figure> regression_figures(const Outcomes& outcomes) {
  const Variable& target = outcomes.variable;
  const std::vector<double> predicted = to_list(outcomes.outputs.col(0));
  const std::vector<double> residuals =
      target.log ? to_list(outcomes.actual.cwiseQuotient(outcomes.outputs.col(0)).array().log())
                 : to_list(outcomes.actual - outcomes.outputs.col(0));
  const Axis residual{.label = (target.log ? "Residual of ln " : "Residual of ") + target.name};
  const char* thinning =
      outcomes.actual.size() > 1200
          ? " Large dots are a sample and the outliers; small ones show how far the rest reach."
          : "";
  const auto points = [](std::vector<double> x, std::vector<double> y) {
    return Series{Series::Mark::points, std::move(x), std::move(y)};
  };
  const double size = std::max(outcomes.actual.cwiseAbs().maxCoeff(), 1e-290);
  return {
      {"Predicted against actual",
       fmt::format("For {}. A perfect model would lie on the dashed line.{}", outcomes.which,
                   thinning),
       Plot{axis_for(target, "Actual "),
            axis_for(target, "Predicted "),
            {points(to_list(outcomes.actual), predicted),
             {Series::Mark::guide, {size / 2, size}, {size / 2, size}}},
            Plot::Shape::square}},
      {"Residuals",
       "Actual less predicted. A bend is a pattern that the model missed; a funnel is noise that "
       "varies.",
       Plot{axis_for(target, "Predicted "),
            residual,
            {points(predicted, residuals), {Series::Mark::guide, {size / 2, size}, {0, 0}}}}},
      histogram_figure(outcomes, residuals, residual.label),
      {"Residuals in the order of the rows",
       "A drift or a run of like errors points to something that changed and is not an input.",
       Plot{{"Row", Axis::Scale::count},
            residual,
            {points(outcomes.rows, residuals), {Series::Mark::guide, {1, 2}, {0, 0}}},
            Plot::Shape::wide}}};
}

Figure coverage_figure(const Outcomes& outcomes, const Coverage& coverage, bool from_fit) {
  Series seen{.mark = Series::Mark::marked_line, .name = "Observed"};
  for (std::size_t k = 0; k < Coverage::levels.size(); ++k) {
    seen.x.push_back(Coverage::levels[k]);
    seen.y.push_back(1.0 * coverage.within[k] / coverage.checked);
  }
  const double rows = 1.0 * coverage.checked * outcomes.distinct_rows / outcomes.actual.size();
  Series chance{.mark = Series::Mark::band, .name = "Range of chance (95%)", .style = -1};
  for (int k = 0; k <= 100; ++k) {
    const double level = k / 100.0;
    const double reach = 1.96 * std::sqrt(level * (1 - level) / rows);
    chance.x.push_back(level);
    chance.y.push_back(std::max(0.0, level - reach));
    chance.y_end.push_back(std::min(1.0, level + reach));
  }
  return {"Interval coverage",
          fmt::format("Below the dashed line, intervals are too narrow. {}",
                      from_fit ? "Each row is checked against intervals that were set as the "
                                 "model's are, but from other rows."
                               : "These are the model's own intervals."),
          Plot{{"Level of the interval", Axis::Scale::percent, {}, {0, 1}},
               {"Coverage of " + outcomes.variable.name, Axis::Scale::percent, {}, {0, 1}},
               {chance, {Series::Mark::guide, {0, 1}, {0, 1}}, seen}}};
}

Figure training_figure(const FitReport& fit) {
  const TrainReport& run = fit.training;
  Series training{.name = "Training rows"};
  Series validation{.name = "Validation rows", .style = 1};
  for (const Epoch& epoch : run.history) {
    training.x.push_back(epoch.number);
    training.y.push_back(epoch.loss);
    if (std::isnan(epoch.validation_loss)) continue;
    validation.x.push_back(epoch.number);
    validation.y.push_back(epoch.validation_loss);
  }
  Plot plot{
      {.label = "Epoch", .scale = Axis::Scale::count, .reaches = {0}},
      {fit.targets.empty()            ? "Loss"
       : fit.task == Task::regression ? "Mean squared error, scaled"
                                      : "Cross-entropy",
       std::ranges::any_of(training.y, [](double loss) { return loss < 0; }) ? Axis::Scale::linear
                                                                             : Axis::Scale::log},
      {training}};
  if (!validation.x.empty()) {
    const double best = run.best_epoch;
    plot.series.push_back(validation);
    plot.series.push_back({Series::Mark::guide, {best, best}, {1, 2}, "Kept"});
  }
  return {"Training curve",
          fmt::format("One of the runs that made the model, by {}. Why it stopped: {}.",
                      fit.targets.empty() ? fit.trainer : name_of(run.trainer), run.message),
          plot};
}

}  // namespace widrow::report
