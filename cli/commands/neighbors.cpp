#include <optional>

#include "cli/command.h"
#include "cli/files.h"
#include "cli/json_rows.h"
#include "cli/output.h"
#include "cli/text.h"
#include "widrow/core/threads.h"
#include "widrow/data/write.h"
#include "widrow/fit/nearest_rows.h"

namespace widrow::cli {
namespace {

class NeighborsCommand final : public Command {
 public:
  Syntax syntax() override {
    OptionList own;
    own.add("query", query_, "A table of rows to find neighbours for; otherwise DATA's own");
    options_.declare(own);
    own.add("output", output_, "The file to write, instead of standard output");
    own.add("json", json_, "Print one JSON object");
    own.add("threads", threads_, "How many threads to use; 0 for all cores", {0, 4096});
    return {{data_operand(data_)},
            {{"Options", own}, reading_section(reading_)},
            {"widrow neighbors cities.csv --k 3",
             "widrow neighbors library.csv --query new.csv --metric cosine -o similar.csv"}};
  }

  void run(const Invocation& /*invocation*/) override {
    if (!output_.empty() && output_ != "-")
      check_output(output_, {{data_, "data file"}, {query_, "query file"}});
    with_threads(threads_, [&] {
      const Table data = DataFile(data_).read_as_meant(reading_);
      std::optional<Table> queries;
      if (!query_.empty()) queries = read_test_data(query_, reading_, data);
      rejoin_names(options_.inputs, data);
      rejoin_names(options_.labels, data);
      Table pairs = nearest_rows(data, queries ? &*queries : nullptr, options_);
      if (queries)
        pairs.notes.insert(pairs.notes.begin(), queries->notes.begin(), queries->notes.end());
      pairs.notes.insert(pairs.notes.begin(), data.notes.begin(), data.notes.end());
      print_aside(bullets(pairs.notes));
      write_result(output_, [&](std::ostream& out) {
        json_ ? write_json_rows(out, pairs, "neighbors") : write_csv(out, pairs);
      });
    });
  }

  std::string data_;
  std::string query_;
  std::string output_;
  NearestRowsOptions options_;
  ReadOptions reading_;
  bool json_ = false;
  int threads_ = 0;
};

}  // namespace

std::unique_ptr<Command> make_neighbors() { return std::make_unique<NeighborsCommand>(); }

}  // namespace widrow::cli
