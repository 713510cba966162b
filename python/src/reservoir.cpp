#include "widrow/fit/reservoir.h"

#include "convert.h"
#include "widrow/fit/series.h"

namespace widrow::python {
namespace {

const ReservoirDynamics& reservoir_dynamics(const Predictor& predictor) {
  return dynamic_cast<const ReservoirDynamics&>(dynamics_of(predictor));
}

Matrix reservoir_activities(const Predictor& predictor, MatrixView inputs, MatrixView targets) {
  const ReservoirModel& model = reservoir_dynamics(predictor).model;
  const Dataset rows = encode_recording(predictor, inputs, targets);
  Vector state = model.initial_state();
  return model.activities(rows.inputs, rows.targets, state);
}

Matrix reservoir_spikes(const Predictor& predictor, MatrixView inputs, MatrixView targets) {
  const ReservoirModel& model = reservoir_dynamics(predictor).model;
  const Dataset rows = encode_recording(predictor, inputs, targets);
  Vector state = model.initial_state();
  return dynamic_cast<const LiquidReservoir&>(*model.reservoir)
      .spikes(model.drive(rows.inputs, rows.targets, state));
}

/// The predictor that has learnt the rows, and its decoded outputs for each before it did.
std::pair<Predictor, Matrix> reservoir_learn(const Predictor& predictor, MatrixView inputs,
                                             MatrixView targets, const Vector& weights,
                                             double forgetting, bool new_recording) {
  const auto taught = std::make_shared<ReservoirDynamics>(reservoir_dynamics(predictor));
  Dataset rows = encode_recording(predictor, inputs, targets);
  rows.weights = weights;
  Matrix outputs = taught->learn_more(rows, forgetting, new_recording);
  return {with_dynamics(predictor, taught), predictor.encoding().decode(std::move(outputs))};
}

Matrix reservoir_weights(const Predictor& predictor) {
  return reservoir_dynamics(predictor).model.reservoir->recurrent_weights();
}

}  // namespace

void bind_reservoir(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  module.def("reservoir_activities", reservoir_activities, "predictor"_a, "inputs"_a, "targets"_a,
             released);
  module.def("reservoir_spikes", reservoir_spikes, "predictor"_a, "inputs"_a, "targets"_a,
             released);
  module.def("reservoir_learn", reservoir_learn, "predictor"_a, "inputs"_a, "targets"_a,
             "weights"_a, "forgetting"_a, "new_recording"_a, released);
  module.def("reservoir_weights", reservoir_weights, "predictor"_a);
}

}  // namespace widrow::python
