#pragma once

#include "widrow/control/mdp.h"

namespace widrow::test {

/// A shelf holds up to 8. An order of 0 to 5 costs 3 and 1 an item, and arrives at once. Then 0 to
/// 4 are wanted: each sells for 4, and each that is left costs 0.3.
inline Mdp inventory() {
  Mdp mdp{.states = 9, .actions = 6};
  for (Index stock = 0; stock < 9; ++stock) {
    for (Index order = 0; order < 6; ++order) {
      for (Index demand = 0; const double chance : {0.1, 0.2, 0.4, 0.2, 0.1}) {
        const Index held = std::min<Index>(8, stock + order);
        const Index sold = std::min(held, demand++);
        mdp.outcomes.push_back({stock, order, held - sold, chance,
                                4.0 * sold - 0.3 * (held - sold) - (order > 0 ? 3 + order : 0)});
      }
    }
  }
  return mdp;
}

}  // namespace widrow::test
