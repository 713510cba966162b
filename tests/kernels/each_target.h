#pragma once

#include <limits>
#include <vector>

#include "kernels/block.h"
#include "support/support.h"
#include "widrow/kernels/instruction_set.h"

namespace widrow::test {

/// Runs a test once on each instruction set that this processor has.
class EachTarget : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { use_instruction_set(GetParam()); }
  void TearDown() override { use_instruction_set(instruction_sets().front()); }
};

template <class T>
inline constexpr double epsilon = std::numeric_limits<T>::epsilon();

/// Random rows with a gap after each, and with no alignment beyond that of T.
template <class T>
class Grid {
 public:
  Grid(Index rows, Index length, Random& random) : stride_(length + 3), values_(rows * stride_) {
    for (T& value : values_) value = static_cast<T>(random.uniform(-1, 1));
  }
  kernels::Block<T> block() { return {values_.data(), stride_}; }
  T* operator[](Index row) { return values_.data() + row * stride_; }

  /// The largest difference from `other`, gaps included. NaN if either holds one.
  double gap(const Grid& other) const {
    double largest = 0;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const double difference = std::abs(values_[i] - other.values_[i]);
      if (std::isnan(difference) || difference > largest) largest = difference;
    }
    return largest;
  }

 private:
  Index stride_;
  std::vector<T> values_;
};

}  // namespace widrow::test
