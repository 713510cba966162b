#include "cli/model_command.h"

#include "cli/files.h"
#include "widrow/core/threads.h"

namespace widrow::cli {

Syntax ModelCommand::shared_syntax(OptionList own, Words examples) {
  own.add("json", json_, "Print one JSON object");
  own.add("threads", threads_, "How many threads to use; 0 for all cores", {0, 4096});
  return {{model_operand(model_), data_operand(data_)},
          {{"Options", std::move(own)}, reading_section(reading_)},
          std::move(examples)};
}

void ModelCommand::run(const Invocation& /*invocation*/) {
  check();
  const Predictor predictor = load_model(model_, data_);
  with_threads(threads_, [&] {
    Table table = read_for_model(predictor, data_, reading_, spelling());
    RawInputs inputs = read_inputs(predictor.encoding(), table);
    table.notes.insert(table.notes.end(), inputs.notes.begin(), inputs.notes.end());
    apply(predictor, std::move(table), std::move(inputs));
  });
}

}  // namespace widrow::cli
