#include "widrow/report/report.h"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/model_command.h"
#include "cli/output.h"
#include "cli/record.h"
#include "cli/repeat.h"
#include "cli/text.h"
#include "widrow/core/error.h"

namespace widrow::cli {
namespace {

/// A name that the user did not choose must replace nothing.
std::string unused_report_name() {
  std::string name = "report.html";
  for (int number = 2; std::filesystem::exists(name); ++number)
    name = fmt::format("report-{}.html", number);
  return name;
}

/// The model's file does not name its data, so a word stands in for it.
std::string recorded_command(const Predictor& predictor) {
  const Json& file = field_at(predictor.record(), "file");
  ReadOptions used{.missing = words_at(file, "missing"),
                   .match_case = field_at(file, "match_case") == true};
  ReadOptions defaults;
  Words start = flags_for(list_options(used), list_options(defaults));
  start.insert(start.begin(), "TRAINING_FILE");
  if (text_at(predictor.record(), "scoring") == name_of(Scoring::test_file))
    start.insert(start.end(), {"--test", "TEST_FILE"});
  return repeat_command(predictor, predictor.model().kind(), start);
}

class ReportCommand final : public ModelCommand {
 public:
  Syntax syntax() override {
    OptionList own;
    own.add("output", output_,
            "The page to write, or - for standard output; by default report.html, with a number "
            "if that is taken");
    return shared_syntax(own, {"widrow report model.widrow test.csv",
                               "widrow report model.widrow test.csv -o test.html"});
  }

 private:
  void check() const override {
    if (output_ == "-" && wants_json())
      throw InvalidArgument("--json and -o - both want standard output; give -o a file");
    if (output_ != "-")
      check_output(page_path(), {{model_path(), "model"}, {data_path(), "data file"}});
  }

  void apply(const Predictor& predictor, Table table, RawInputs /*inputs*/) const override {
    const Assessment assessment = assess(predictor, table);
    const std::string page = html_report(
        predictor, assessment, {recorded_command(predictor), "widrow predict prints them all."});
    const std::string path = page_path();
    write_result(path, [&](std::ostream& out) { out << page; });
    if (wants_json())
      print_json({{"rows", table.rows()}, {"notes", assessment.notes}, {"output", path}});
    else if (path != "-")
      print(fmt::format("{}: {}\n{}\nWrote the report to {}.\n", printable(table.source),
                        counted(table.rows(), "row"), bullets(assessment.notes), printable(path)));
  }

  std::string page_path() const { return output_.empty() ? unused_report_name() : output_; }

  std::string output_;
};

}  // namespace

std::unique_ptr<Command> make_report() { return std::make_unique<ReportCommand>(); }

}  // namespace widrow::cli
