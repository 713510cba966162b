#include "convert.h"
#include "widrow/network/hidden_size.h"

namespace widrow::python {

void bind_trainers(nb::module_& module) {
  module.def(
      "hidden_size_rules",
      [](Index inputs, Index outputs, Index layers) {
        const HiddenSizeRules rules = hidden_size_rules(inputs, outputs, layers);
        return std::tuple(rules.between_low, rules.between_high, rules.two_thirds, rules.most,
                          rules.tapered);
      },
      "inputs"_a, "outputs"_a, "layers"_a);
}

}  // namespace widrow::python
