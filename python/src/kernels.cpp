#include "convert.h"
#include "widrow/core/threads.h"
#include "widrow/fit/kernel.h"
#include "widrow/fit/predictor.h"

namespace widrow::python {
namespace {

Matrix deviations_of(const Predictor& predictor, MatrixView raw, int threads) {
  Matrix deviations;
  without_gil(
      [&] { with_threads(threads, [&] { deviations = predictive_deviations(predictor, raw); }); });
  return deviations;
}

}  // namespace

void bind_kernels(nb::module_& module) {
  module.def("predictive_deviations", deviations_of, "predictor"_a, "raw"_a, "threads"_a);
}

}  // namespace widrow::python
