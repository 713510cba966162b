#include "widrow/fit/policy.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/text.h"
#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow::cli {
namespace {

class PolicyCommand final : public Command {
 public:
  Syntax syntax() override {
    OptionList own;
    own.add("output", output_, "The model file to write, for predict and export");
    own.add("json", json_, "Print one JSON object");
    own.add("threads", threads_, "How many threads to use; 0 for all cores", {0, 4096});
    return {{data_operand(data_)},
            {{"Options", own}, {"Learning", list_options(options_)}, reading_section(reading_)},
            {"widrow policy log.csv -o policy.widrow",
             "widrow policy log.csv --action order --reward profit --discount 0.9"}};
  }

  void run(const Invocation& /*invocation*/) override {
    if (output_ == "-") throw InvalidArgument("a model is not text; give -o the name of a file");
    if (!output_.empty()) check_output(output_, {{data_, "data file"}});
    const Table table = DataFile(data_).read_as_meant(reading_);
    rejoin_names(options_.inputs, table);
    const FinishFirst keeps_the_policy;
    std::optional<LoggedPolicy> found;
    with_threads(threads_, [&] {
      found =
          policy_from_log(table, options_, [](const Epoch& /*epoch*/, const Vector& /*weights*/) {
            return stop_requested() ? Next::stop : Next::proceed;
          });
    });
    if (!output_.empty()) with_file_record(found->predictor, table, reading_).save(output_);
    const TrainReport& report = found->report;
    if (json_)
      return print_json({{"steps", found->steps},
                         {"iterations", report.epochs},
                         {"stop_reason", name_of(report.stop_reason)},
                         {"bellman_error", report.loss},
                         {"value", found->value},
                         {"notes", found->notes}});
    print(fmt::format(
        "{}\n{}\nThat estimate tends to flatter: try the policy before you rely on it.\n{}\n",
        bullets(found->notes),
        align({{"Steps", std::to_string(found->steps)},
               {"Fitted Q", report.message},
               {"Bellman error", fmt::format("{:.4g}", report.loss)},
               {"Value", fmt::format("{:.4g}, on average over the logged states", found->value)}},
              "ll"),
        output_.empty()
            ? "No model file was written; add -o policy.widrow to keep it."
            : fmt::format("Saved the policy as {}; predict gives its action for each row.",
                          printable(output_))));
  }

  std::string data_;
  std::string output_;
  bool json_ = false;
  int threads_ = 0;
  PolicyLogOptions options_;
  ReadOptions reading_;
};

}  // namespace

std::unique_ptr<Command> make_policy() { return std::make_unique<PolicyCommand>(); }

}  // namespace widrow::cli
