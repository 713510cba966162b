#include "widrow/network/hidden_size.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "widrow/core/error.h"

namespace widrow {

HiddenSizeRules hidden_size_rules(Index inputs, Index outputs, Index layers) {
  if (std::min({inputs, outputs, layers}) < 1 || std::max({inputs, outputs, layers}) > 10000000)
    throw InvalidArgument(fmt::format(
        "inputs, outputs and layers are {}, {} and {}, but each must be from 1 to 10000000", inputs,
        outputs, layers));
  HiddenSizeRules rules{.between_low = std::min(inputs, outputs),
                        .between_high = std::max(inputs, outputs),
                        .two_thirds = (2 * inputs + 1) / 3 + outputs,
                        .most = 2 * inputs - 1};
  for (Index layer = 1; layer <= layers; ++layer)
    rules.tapered.push_back(
        std::lround(inputs * std::pow(1.0 * outputs / inputs, layer / (layers + 1.0))));
  return rules;
}

}  // namespace widrow
