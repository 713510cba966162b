#include "cli/repeat.h"

#include <nlohmann/json.hpp>

#include "cli/record.h"
#include "cli/text.h"
#include "widrow/fit/fit.h"

namespace widrow::cli {

std::string repeat_command(const Predictor& predictor, const std::string& kind, Words start) {
  const Json& recorded = field_at(predictor.record(), "options");
  if (!recorded.is_object()) return "";
  struct Settings {
    FitOptions options;
    std::unique_ptr<Fitter> learner;
    void declare(OptionList& list) {
      options.declare(list);
      learner->declare(list);
    }
  };
  Settings defaults{.learner = find_kind(kind).make_learner()};
  Settings settings{.learner = defaults.learner->copy()};
  const OptionList used = list_options(settings);
  for (const Option& option : used.all())
    if (recorded.contains(option.name)) option.set(words_at(recorded, option.name.c_str()));

  start.insert(start.begin(), {"widrow", "fit"});
  if (kind != "auto") start.insert(start.end(), {"--model", kind});
  for (std::string& word : flags_for(used, list_options(defaults)))
    start.push_back(std::move(word));
  return shell_line(start);
}

}  // namespace widrow::cli
