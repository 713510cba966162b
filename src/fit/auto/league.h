#pragma once

#include <string>
#include <vector>

#include "fit/auto/stacking.h"

namespace widrow {

/// The error of each entrant and of their blend, in the targets' units, the best first.
ResultTable league_table(const std::vector<std::string>& names, std::span<const Draft> drafts,
                         std::span<const FoldRows> held_out,
                         const std::vector<std::vector<Matrix>>& outputs, const Stack& stack);

}  // namespace widrow
