#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/files.h"
#include "cli/model_command.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "cli/text.h"
#include "widrow/fit/scores.h"

namespace widrow::cli {
namespace {

class EvaluateCommand final : public ModelCommand {
 public:
  Syntax syntax() override {
    OptionList own;
    own.add("interval", interval_,
            "Also give the share of rows within the interval of this level, such as 0.9", {0, 1});
    return shared_syntax(own, {"widrow evaluate model.widrow test.csv",
                               "widrow evaluate model.widrow test.csv --interval 0.9 --json"});
  }

 private:
  void apply(const Predictor& predictor, Table table, RawInputs /*inputs*/) const override {
    const auto& wanted = predictor.encoding().targets;
    if (std::ranges::none_of(wanted, [&](const Variable& one) { return table.find(one.name); }))
      require_column(table, wanted.front().name, "A score needs the target's true values");
    if (auto tame = without_wild_targets(predictor.encoding(), table, table.notes))
      table.columns = std::move(tame->columns);
    Json targets = Json::array();
    for (const Score& score : evaluate(predictor, table, interval_)) {
      if (score.rows < table.rows())
        table.notes.push_back(fmt::format("'{}' is scored on the {} where it is known", score.name,
                                          counted(score.rows, "row")));
      targets.push_back(score.to_json());
    }
    if (wants_json()) {
      Json report{{"rows", table.rows()}, {"notes", table.notes}, {"targets", targets}};
      if (interval_) report["interval"] = *interval_;
      return print_json(report);
    }
    print(fmt::format("{}: {}\n{}\n{}", printable(table.source), counted(table.rows(), "row"),
                      bullets(table.notes), score_table(targets)));
    if (interval_)
      print(fmt::format("\nCoverage is the share of rows within their {:g}% interval.\n",
                        100 * *interval_));
  }

  std::optional<double> interval_;
};

}  // namespace

std::unique_ptr<Command> make_evaluate() { return std::make_unique<EvaluateCommand>(); }

}  // namespace widrow::cli
