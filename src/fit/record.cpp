#include "fit/record.h"

#include <nlohmann/json.hpp>

#include "widrow/core/error.h"
#include "widrow/core/system.h"
#include "widrow/core/threads.h"

namespace widrow {
namespace {

/// Calls `use` on the options that steer the result.
template <class Use>
void for_each_option(FitOptions options, const Fitter& fitter, const Use& use) {
  const auto copy = fitter.copy();
  OptionList list = list_options(options);
  copy->declare(list);
  for (const Option& option : list.all())
    if (option.name != "threads" && option.name != "resume" &&
        !option.name.starts_with("checkpoint"))
      use(option);
}

}  // namespace

void hash_options(Hash& hash, const FitOptions& options, const Fitter& fitter) {
  hash.add(version());
  for_each_option(options, fitter, [&](const Option& option) {
    if (option.name != "max_epochs") hash.add(option);
  });
}

std::shared_ptr<const Json> record_of(const FitReport& report, const FitOptions& options,
                                      const Fitter& fitter) {
  auto record = std::make_shared<Json>(report.to_json());
  for_each_option(options, fitter,
                  [&](const Option& option) { (*record)["options"][option.name] = option.get(); });
  return record;
}

}  // namespace widrow
