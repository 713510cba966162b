#include "widrow/fit/optimum.h"

#include <nlohmann/json.hpp>

#include "convert.h"
#include "widrow/core/threads.h"

namespace widrow::python {
namespace {

/// The inputs, the predictions, their intervals' level, and the notes.
auto optimum_of(const Predictor& predictor, const Settings& settings, int threads) {
  auto options = options_from<OptimumOptions>(settings);
  Optimum best;
  without_gil([&] { with_threads(threads, [&] { best = find_optimum(predictor, options); }); });
  return std::tuple(from_table(best.inputs), from_table(best.predictions), best.interval,
                    std::move(best.notes));
}

}  // namespace

void bind_optimum(nb::module_& module) {
  module.def("optimum_options", [] {
    OptimumOptions options;
    return describe(list_options(options));
  });
  module.def("find_optimum", optimum_of, "predictor"_a, "settings"_a, "threads"_a);
}

}  // namespace widrow::python
