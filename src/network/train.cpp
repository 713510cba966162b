#include "widrow/network/train.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace widrow {

TrainReport train(Network& network, const Dataset& data, const TrainOptions& options,
                  TrainSetup setup) {
  std::unique_ptr<Objective> validation;
  if (!setup.validation_rows.empty()) {
    validation = make_objective(network, data,
                                {.loss = setup.objective.loss, .rows = setup.validation_rows});
    if (!setup.objective.rows) {
      std::ranges::sort(setup.validation_rows);
      std::ranges::set_difference(all_rows(data.rows()), setup.validation_rows,
                                  std::back_inserter(setup.objective.rows.emplace()));
    }
  }
  const auto objective = make_objective(network, data, std::move(setup.objective));
  Vector weights = network.weights();
  TrainReport report = minimize(*objective, weights, options, setup.callback, validation.get());
  network.set_weights(weights);
  return report;
}

}  // namespace widrow
