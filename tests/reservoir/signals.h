#pragma once

#include <cmath>

#include "support/support.h"
#include "widrow/reservoir/echo.h"
#include "widrow/reservoir/liquid.h"
#include "widrow/reservoir/train.h"

namespace widrow::test {

/// A plant with a short memory and a product in it. Output o lags by o more rows.
inline Dataset plant_rows(Index rows, std::uint64_t seed, Index outputs = 1) {
  Random random(seed);
  Dataset data{random_matrix(rows, 2, random), Matrix::Zero(rows, outputs)};
  const auto input = [&](Index row, Index i) { return row < 0 ? 0 : data.inputs(row, i); };
  for (Index row = 0; row < rows; ++row)
    for (Index o = 0; o < outputs; ++o)
      data.targets(row, o) = (row > 0 ? 0.5 * data.targets(row - 1, o) : 0) + input(row - o, 0) +
                             0.3 * input(row, 0) * input(row - 1, 1);
  return data;
}

inline Dataset rows_between(const Dataset& data, Index first, Index end) {
  return {data.inputs.middleRows(first, end - first), data.targets.middleRows(first, end - first),
          data.weights.size() > 0 ? Matrix(data.weights.middleRows(first, end - first)) : Matrix()};
}

inline std::shared_ptr<const EchoReservoir> echo(Index units, Index inputs, Index fed_back = 0,
                                                 const EchoSettings& settings = {}) {
  return std::make_shared<const EchoReservoir>(Links::with_unit_radius(units, {}, 1), settings,
                                               inputs, fed_back, 2);
}

inline std::shared_ptr<const LiquidReservoir> liquid(Index units, Index inputs,
                                                     const LiquidSettings& settings = {}) {
  return std::make_shared<const LiquidReservoir>(Links::random(units, {}, 1), settings, inputs, 2);
}

/// The whole recording, with its last fifth for validation.
inline std::vector<RecordingPart> whole(const Dataset& data) {
  return {{&data, 0, data.rows() * 4 / 5, data.rows()}};
}

inline ReservoirModel trained(std::shared_ptr<const Reservoir> reservoir, const Wiring& wiring,
                              const Dataset& data, const ReadoutOptions& options = {}) {
  ReadoutTrainer trainer(std::move(reservoir), wiring, options);
  trainer.complete(whole(data));
  return trainer.model();
}

inline Matrix from_rest(const ReservoirModel& model, MatrixView inputs,
                        MatrixView measured = Matrix()) {
  Vector state = model.initial_state();
  return model.run(inputs, measured, state);
}

/// The reservoir's features for each row, from its initial state.
inline Matrix features_of(const Reservoir& reservoir, const Matrix& inputs) {
  Matrix features(inputs.rows(), reservoir.feature_count() + Links::group);
  Vector state = reservoir.initial_state();
  for (Index row = 0; row < inputs.rows(); ++row)
    reservoir.step(inputs.row(row).data(), nullptr, state.data(), features.row(row).data());
  return features.leftCols(reservoir.feature_count());
}

}  // namespace widrow::test
