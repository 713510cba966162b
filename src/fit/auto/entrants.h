#pragma once

#include <memory>
#include <string>
#include <vector>

#include "widrow/fit/learner.h"

namespace widrow {

/// One of the models that "auto" tries.
struct Challenger {
  std::string name;
  std::shared_ptr<const Learner> learner;
  double work = 1;  ///< Its share of the problem's.
  /// The share of the squared error that it must save to be kept. Those that hold the training rows
  /// make a model large and slow, and so must save more.
  double toll = 0;

  Problem share_of(Problem problem) const {
    problem.work *= work;
    return problem;
  }
};

/// The networks come first. The list depends on the problem's sizes alone.
std::vector<Challenger> challengers_for(const Problem& problem);

}  // namespace widrow
