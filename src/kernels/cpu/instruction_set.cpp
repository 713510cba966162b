#include "widrow/kernels/instruction_set.h"

#include <hwy/targets.h>

#include "widrow/core/names.h"

namespace widrow {
namespace {

const std::vector<std::int64_t>& runnable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> instruction_sets() {
  std::vector<std::string> names;
  for (const std::int64_t target : runnable_targets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void use_instruction_set(const std::string& name) {
  hwy::SetSupportedTargetsForTest(
      runnable_targets()[find_name("instruction set", name, instruction_sets())]);
}

}  // namespace widrow
