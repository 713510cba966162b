// Recursive least squares in its QR form (Gentleman 1973).
#include <algorithm>
#include <cmath>

#include "kernels/reservoir.h"
#include "reservoir/cursor.h"
#include "reservoir/stored.h"

namespace widrow {

Matrix OnlineReadout::learn(ReservoirModel& model, const Dataset& rows, double forgetting) {
  if (std::isnan(forgetting) || forgetting < 0.5 || forgetting > 1)
    throw InvalidArgument(fmt::format("forgetting is {}, but must be from 0.5 to 1", forgetting));
  rows.check();
  check_columns(model, rows.inputs.cols(), rows.targets.cols());
  const Index width = model.weights.cols();
  if (factor.size() != width * (width + 1) / 2)
    throw InvalidArgument("this on-line readout belongs to another model");

  Cursor cursor(model);
  cursor.set_state(state);
  Matrix weights = Cursor::padded(model.weights);
  Matrix predicted(rows.rows(), model.wiring.outputs);
  Vector gain(width);
  for (Index row = 0; row < rows.rows(); ++row) {
    cursor.advance(rows.inputs.data() + row * rows.inputs.cols());
    cursor.score(weights, predicted.row(row).data());
    double weight = 0;
    for (Index o = 0; wait == 0 && o < predicted.cols(); ++o)
      weight = std::max(weight, rows.weight(row, o));
    wait = std::max<Index>(wait - 1, 0);

    if (weight > 0) {
      gain = std::sqrt(weight) * Eigen::Map<const Vector>(cursor.row(), width);
      kernels::rotate_into(factor.data(), std::sqrt(forgetting), gain.data(), width, true);
      for (Index o = 0; o < predicted.cols(); ++o)
        if (const double own = rows.weight(row, o); own > 0)
          weights.row(o).head(width) += own / std::sqrt(weight) *
                                        (rows.targets(row, o) - predicted(row, o)) *
                                        gain.transpose();
    }
    if (weight > 0 && forgetting < 1) {
      // Forgetting would wear the penalty away, and the gain would grow without bound in directions
      // that the data leave quiet. So what it loses is given back, a weight at a time.
      turn = (turn + 1) % width;
      gain.setZero();
      gain[turn] = std::sqrt(penalty * (1 - forgetting) * width);
      kernels::rotate_into(factor.data(), 1, gain.data(), width, false);
    }
    cursor.conclude(predicted.row(row).data(), rows.targets.row(row).data());
  }
  model.weights = weights.leftCols(width);
  state = cursor.state();
  return predicted;
}

Json OnlineReadout::to_json() const {
  return {{"factor", to_array(factor.transpose())},
          {"penalty", penalty},
          {"state", to_array(state.transpose())},
          {"wait", wait},
          {"turn", turn}};
}

OnlineReadout OnlineReadout::from_json(const Json& tree, const ReservoirModel& model) {
  const Index width = model.weights.cols();
  OnlineReadout online{
      stored_vector(tree, "factor", width * (width + 1) / 2), tree.at("penalty").get<double>(),
      stored_vector(tree, "state", model.initial_state().size()),
      stored_count(tree, "wait", 0, Index{1} << 40), stored_count(tree, "turn", 0, width)};
  require_stored(online.penalty > 0, "penalty");
  return online;
}

}  // namespace widrow
