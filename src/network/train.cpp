#include "widrow/network/train.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "widrow/core/error.h"

namespace widrow {
namespace {

/// Each row's share in each class.
Matrix class_shares(const Dataset& data) {
  data.check();
  Matrix shares(data.rows(), std::max<Index>(2, data.targets.cols()));
  if (data.targets.cols() == 1)
    shares << 1 - data.targets.array(), data.targets;
  else
    shares = data.targets;
  if ((shares.array() < 0).any() || (shares.array() > 1).any())
    throw InvalidArgument("class weights need targets from 0 to 1, with a column for each class");
  return shares.array().isNaN().select(0, shares);
}

}  // namespace

void weigh_classes(Dataset& data, const Vector& class_weights) {
  const Matrix shares = class_shares(data);
  if (class_weights.size() != shares.cols() || !class_weights.allFinite() ||
      class_weights.minCoeff() < 0)
    throw InvalidArgument(fmt::format(
        "there are {} class weights for {} classes; give each class one, finite and not negative",
        class_weights.size(), shares.cols()));
  if (data.weights.size() == 0) data.weights.setOnes(data.rows(), 1);
  for (Index n = 0; n < data.rows(); ++n) data.weights.row(n) *= shares.row(n).dot(class_weights);
}

Vector balanced_class_weights(const Dataset& data) {
  const Matrix shares = class_shares(data);
  Vector totals = Vector::Zero(shares.cols());
  for (Index n = 0; n < data.rows(); ++n) totals += data.weight(n, 0) * shares.row(n).transpose();
  const auto occurs = totals.array() > 0;
  return occurs.select(totals.sum() / occurs.count() / totals.array(), 1);
}

TrainReport train(Network& network, const Dataset& data, const TrainOptions& options,
                  TrainSetup setup) {
  std::unique_ptr<Objective> validation;
  if (!setup.validation_rows.empty()) {
    validation = make_objective(network, data,
                                {.loss = setup.objective.loss,
                                 .rows = setup.validation_rows,
                                 .loss_width = setup.objective.loss_width});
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
