#pragma once

#include <cmath>
#include <utility>

#include "widrow/core/index.h"

namespace widrow {

/// ln sum e^x, over the terms that are added.
class LogSum {
 public:
  void add(double x) {
    if (x > largest_) sum_ *= std::exp(std::exchange(largest_, x) - x);
    sum_ += std::exp(x - largest_);
  }
  double value() const { return largest_ + std::log(sum_); }

 private:
  double largest_ = -infinity;
  double sum_ = 0;
};

}  // namespace widrow
