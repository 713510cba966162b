#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "widrow/core/index.h"

namespace widrow {

/// A counter-based random stream (Philox 4x32-10; Salmon et al. 2011). What a stream yields
/// depends only on its seed, so parallel jobs that each take a branch are repeatable.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  /// The seed of an independent stream. It does not depend on how much has been drawn.
  std::uint64_t branch(std::uint64_t number) const;

  std::uint64_t bits();
  /// Uniform on [low, high).
  double uniform(double low = 0, double high = 1);
  /// Standard normal.
  double normal();
  /// Uniform on 0, ..., count - 1.
  Index below(Index count);
  void shuffle(std::span<Index> values);

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
  std::array<std::uint64_t, 2> block_{};
};

}  // namespace widrow
