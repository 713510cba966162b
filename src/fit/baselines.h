#pragma once

#include <memory>

#include "widrow/fit/learner.h"

namespace widrow {

/// The two models that any other must beat.
struct Baselines {
  std::shared_ptr<const Model> linear;  ///< Null if the fit was stopped first.
  Eigen::RowVectorXd mean;              ///< The same decoded outputs for every row.

  Baselines(const Problem& problem, const Job& job);
};

}  // namespace widrow
