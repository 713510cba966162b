// The sections of the page, in order.
#include "widrow/report/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "report/figures.h"
#include "report/page.h"
#include "widrow/core/system.h"

namespace widrow {
namespace report {
namespace {

std::string page_title(const Predictor& predictor) {
  constexpr std::size_t most_named = 3;
  const Encoding& encoding = predictor.encoding();
  for (const Kind& kind : kinds())
    if (kind.name == predictor.model().kind() && kind.learns == Learns::structure)
      return "The rows' structure";
  if (encoding.targets.size() > most_named)
    return fmt::format("A model of {} targets", encoding.targets.size());
  std::vector<std::string> names;
  names.reserve(most_named);
  for (const Variable& target : encoding.targets) names.push_back(target.name);
  return fmt::format("A model of {}", fmt::join(names, names.size() == 2 ? " and " : ", "));
}

/// With the target's name above them if there are several.
void add_target_figures(Page& page, const Encoding& encoding, Index target,
                        const std::vector<Figure>& figures) {
  if (encoding.targets.size() > 1) page.heading(encoding.targets[target].name, 3);
  page.figures(figures);
}

void add_predictions(Page& page, const Encoding& encoding, const Assessment& assessment) {
  page.heading("How well it predicts");
  if (assessment.weighted)
    page.paragraph("The scores weigh each row by its weight. The figures count every row alike.");
  for (Index target = 0; target < std::min(std::ssize(encoding.targets), most_targets_shown);
       ++target) {
    const Outcomes outcomes(encoding, assessment, target);
    if (outcomes.distinct_rows == 0) continue;
    std::vector<Figure> figures =
        encoding.task == Task::regression ? regression_figures(outcomes) : class_figures(outcomes);
    if (!assessment.coverage.empty() && assessment.coverage[target].checked > 0)
      figures.insert(figures.end() - 1,
                     coverage_figure(outcomes, assessment.coverage[target], assessment.from_fit));
    add_target_figures(page, encoding, target, figures);
  }
}

void add_responses(Page& page, const Predictor& predictor, const Assessment& assessment) {
  const auto figures = response_figures(predictor, assessment.inputs);
  if (figures.front().empty()) return;
  page.heading("What the prediction depends on");
  page.paragraph(
      "A curve or contour is the mean prediction over a sample of rows, as one or two inputs are "
      "set to each value in turn. Ticks along the bottom show where there is data. These describe "
      "the model, not causes: inputs that vary together can stand in for each other.");
  for (Index target = 0; target < std::ssize(figures); ++target)
    add_target_figures(page, predictor.encoding(), target, figures[target]);
}

void add_errors(Page& page, const Assessment& assessment) {
  constexpr std::size_t first_number = 2;
  const auto spread_note = [](const std::vector<TargetReport>& scores) {
    return std::isnan(scores.front().spread) ? "" : " ± is the standard deviation among folds.";
  };
  const FitReport& fit = assessment.fit;
  page.heading("Errors beside simpler models");
  std::string note =
      assessment.from_fit
          ? fmt::format("All are scored on {}.{}", fit.method, spread_note(assessment.scores))
      : assessment.scores.front().mean.rows > 0
          ? "On the rows given. The simpler models are fitted to these same rows, and scored by "
            "cross-validation in five random folds."
          : "On the rows given, which are too few to fit simpler models to.";
  if (!assessment.quadratic.empty())
    note += assessment.interactions
                ? " The quadratic has each input, its square, and the product of each pair."
                : " The quadratic has each input and its square; the products would be too many.";
  page.paragraph(note);
  page.table(error_table(assessment.scores, assessment.quadratic), first_number);
  if (assessment.from_fit || fit.targets.empty()) return;
  page.paragraph(
      fmt::format("When the model was fitted, on {}.{}", fit.method, spread_note(fit.targets)));
  page.table(error_table(fit.targets, {}), first_number);
}

void add_table(Page& page, const ResultTable& table) {
  if (!table.title.empty()) page.heading(table.title, 3);
  if (!table.rows.empty()) page.table(table.rows, 1);
  if (!table.note.empty()) page.paragraph(table.note);
}

void add_section(Page& page, const ReportSection& section) {
  page.heading(section.heading);
  for (const std::string& text : section.paragraphs) page.paragraph(text);
  for (const ResultTable& table : section.tables) add_table(page, table);
  page.figures(section.figures);
}

Table table_of(const Listing& listing) {
  Table table;
  std::set<std::string> names;
  for (const Listing::Field& field : listing.fields) {
    Column column{.name = field.name, .values = field.numbers};
    while (!names.insert(column.name).second) column.name += '_';
    for (const std::string& text : field.texts) {
      column.type = ColumnType::text;
      column.values.push_back(column.levels.size());
      column.levels.push_back(text);
    }
    table.columns.push_back(std::move(column));
  }
  return table;
}

void add_listing(Page& page, const Figure& figure, const Listing& listing) {
  constexpr Index most_bytes = 4'000'000;
  constexpr Index bytes_in_number = 21;
  figure.check();
  Index bytes = 0;
  for (const Listing::Field& field : listing.fields)
    for (const double number : field.numbers) bytes += std::isnan(number) ? 1 : bytes_in_number;
  if (bytes <= most_bytes) return page.download(figure.title, figure.caption, table_of(listing));
  page.paragraph(figure.title +
                 ": too many for a page. The model's file is a zip of NumPy arrays.");
}

void add_downloads(Page& page, const Encoding& encoding, const Assessment& assessment,
                   const std::vector<Figure>& model_figures, const ReportWording& wording) {
  // With many targets or classes, lines are long, and fewer fit.
  constexpr Index most_predictions = 100'000;
  const Index most_lines = std::min(
      most_report_lines, std::max<Index>(100, most_predictions / std::ssize(encoding.outputs)));
  std::string caption =
      assessment.from_fit ? "Each row's split and held-out prediction." : "Each row's prediction.";
  if (row_table_lines(assessment) > most_lines)
    caption += fmt::format(" To keep this page small, it has only {} evenly spaced lines of {}. {}",
                           most_lines, row_table_lines(assessment), wording.all_rows);
  page.heading("Downloads", 2, /*printed=*/false);
  page.download("Rows", caption, row_table(encoding, assessment, most_lines));
  for (const Figure& figure : model_figures)
    if (const auto* listing = std::get_if<Listing>(&figure.content))
      add_listing(page, figure, *listing);
  page.download("Scaling", "The model sees and gives (value − center) / scale.",
                table_of(scaling_listing(encoding)));
}

}  // namespace
}  // namespace report

std::string html_report(const Predictor& predictor, const Assessment& assessment,
                        const ReportWording& wording) {
  const Encoding& encoding = predictor.encoding();
  report::Page page(
      report::page_title(predictor),
      fmt::format("{}{} · widrow {}", assessment.source.empty() ? "" : assessment.source + " · ",
                  predictor.model().summary(), version()));
  if (assessment.sections.empty()) {
    page.findings(report::verdict(assessment));
    report::add_predictions(page, encoding, assessment);
    report::add_responses(page, predictor, assessment);
    report::add_errors(page, assessment);
  }
  for (const ReportSection& section : assessment.sections) report::add_section(page, section);
  if (!assessment.fit.tables.empty())
    report::add_section(page, {.heading = "What the fit found", .tables = assessment.fit.tables});

  std::vector<Figure> figures = predictor.model().figures(report::feature_names(encoding));
  if (assessment.fit.training.history.size() > 1)
    figures.push_back(report::training_figure(assessment.fit));
  if (!figures.empty()) {
    page.heading("The model");
    page.figures(figures);
  }

  page.heading("What was done to the data");
  page.list(assessment.notes);
  if (!assessment.from_fit && !assessment.fit.notes.empty())
    page.paragraph("When the model was fitted:");
  page.list(assessment.fit.notes);
  page.table(report::column_table(encoding), std::string::npos);
  if (!wording.command.empty()) {
    page.heading("To repeat the fit");
    page.code(wording.command);
  }
  report::add_downloads(page, encoding, assessment, figures, wording);
  return page.finish();
}

}  // namespace widrow
