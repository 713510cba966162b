#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/files.h"
#include "cli/model_command.h"
#include "cli/output.h"
#include "cli/record.h"
#include "cli/summary.h"
#include "cli/text.h"
#include "widrow/fit/series.h"
#include "widrow/fit/structure.h"

namespace widrow::cli {
namespace {

class EvaluateCommand final : public ModelCommand {
 public:
  EvaluateCommand() : ModelCommand("evaluate") {}

  Syntax syntax() override {
    OptionList own;
    own.add("interval", interval_,
            "Also give the share of rows within the interval of this level, such as 0.9", {0, 1});
    add_warmup(own, warmup_);
    return shared_syntax(own, {"widrow evaluate model.widrow test.csv",
                               "widrow evaluate model.widrow test.csv --interval 0.9 --json",
                               "widrow evaluate plant.widrow recording.csv --warmup 50"});
  }

 private:
  void apply(const Predictor& predictor, Table table, RawInputs inputs) const override {
    const Encoding& encoding = predictor.encoding();
    if (warmup_ && !is_dynamic(predictor))
      throw InvalidArgument(fmt::format(
          "--warmup is for dynamic models, and one of kind {} has no memory; leave it out",
          predictor.model().kind()));
    if (!encoding.supervised) return print_measures(predictor, table, inputs);
    const auto& wanted = encoding.targets;
    if (std::ranges::none_of(wanted, [&](const Variable& one) { return table.find(one.name); }))
      require_column(table, wanted.front().name, "A score needs the target's true values");
    const Json targets =
        is_dynamic(predictor) ? score_recordings(predictor, table) : score_rows(predictor, table);
    if (wants_json()) {
      Json report{{"rows", table.rows()}, {"notes", table.notes}, {"targets", targets}};
      if (interval_) report["interval"] = *interval_;
      return print_json(report);
    }
    print(heading(table) + score_table(targets));
    for (const Json& target : targets)
      if (const double rmse = number_at(target, "one_step_rmse"); rmse >= 0)
        print(fmt::format("One step ahead, the RMSE of {} is {:.3g}.\n",
                          printable(text_at(target, "name")), rmse));
    if (interval_)
      print(fmt::format("\nCoverage is the share of rows within their {:g}% interval.\n",
                        100 * *interval_));
  }

  static std::string heading(const Table& table) {
    return fmt::format("{}: {}\n{}\n", printable(table.source), counted(table.rows(), "row"),
                       bullets(table.notes));
  }

  Json score_rows(const Predictor& predictor, Table& table) const {
    if (auto tame = without_wild_targets(predictor.encoding(), table, table.notes))
      table.columns = std::move(tame->columns);
    Json targets = Json::array();
    for (const Score& score : evaluate(predictor, table, interval_)) {
      if (score.rows < table.rows())
        table.notes.push_back(fmt::format("'{}' is scored on the {} where it is known", score.name,
                                          counted(score.rows, "row")));
      targets.push_back(score.to_json());
    }
    return targets;
  }

  Json score_recordings(const Predictor& predictor, Table& table) const {
    const SeriesForm& form = series_form(predictor);
    const SeriesRun run =
        simulate(predictor, table, {.warmup = warmup_, .to_score = true, .interval = interval_});
    table.notes.insert(table.notes.end(), run.notes.begin(), run.notes.end());
    Json targets = Json::array();
    for (const Score& score : score_run(predictor, table, run)) targets.push_back(score.to_json());
    const Index scored = std::ssize(run.scored);
    table.notes.push_back(
        form.per_sequence
            ? fmt::format("each of the {} counts once", counted(scored, "recording"))
            : fmt::format("scored on a free run of {}, after {} of warm-up (change with --warmup)",
                          counted(scored, "row"), table.rows() - scored));
    if (!form.feedback) return targets;
    const SeriesRun stepped = simulate(predictor, table, {.warmup = warmup_, .one_step = true});
    if (stepped.divergence.empty())
      for (std::size_t j = 0; const Score& score : score_run(predictor, table, stepped))
        targets[j++]["one_step_rmse"] = score.rmse;
    return targets;
  }

  void print_measures(const Predictor& predictor, const Table& table,
                      const RawInputs& inputs) const {
    if (interval_) predictor.interval(inputs.values, *interval_);  // for its refusal
    const std::vector<Measure> measures = measure(predictor, inputs.values);
    if (!wants_json())
      return print(heading(table) + align(measure_table({"Value"}, {measures}).rows, "lr"));
    Json report{{"rows", table.rows()}, {"notes", table.notes}, {"targets", Json::array()}};
    for (const Measure& one : measures) report[one.key] = one.value;
    print_json(report);
  }

  std::optional<Index> warmup_;
  std::optional<double> interval_;
};

}  // namespace

std::unique_ptr<Command> make_evaluate() { return std::make_unique<EvaluateCommand>(); }

}  // namespace widrow::cli
