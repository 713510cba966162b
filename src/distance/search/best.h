#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "widrow/core/index.h"
#include "widrow/kernels/pairing.h"

namespace widrow::search {

/// The distance that decides every search: differences added up in the order of the columns, as a
/// plain loop or an exported model does.
inline double direct_distance(Norm norm, const double* a, const double* b, Index columns) {
  double sum = 0;
  if (norm == Norm::squares)
    for (Index j = 0; j < columns; ++j) sum += (a[j] - b[j]) * (a[j] - b[j]);
  else
    for (Index j = 0; j < columns; ++j) sum += std::abs(a[j] - b[j]);
  return sum;
}

struct Found {
  double distance = infinity;
  Index index = std::numeric_limits<Index>::max();

  bool operator<(const Found& other) const {
    return distance < other.distance || (distance == other.distance && index < other.index);
  }
};

/// The least few of all that are offered, as a heap in the caller's memory.
class Best {
 public:
  explicit Best(std::span<Found> places) : heap_(places), vacant_(std::ssize(places)) {
    std::ranges::fill(heap_, Found{});
  }

  /// Nothing farther than this can enter.
  double worst() const { return heap_[0].distance; }
  Index vacant() const { return vacant_; }

  bool offer(Found found) {
    if (!(found < heap_[0])) return false;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); hole = child, child = 2 * hole + 1) {
      if (child + 1 < heap_.size() && heap_[child] < heap_[child + 1]) ++child;
      if (!(found < heap_[child])) break;
      heap_[hole] = heap_[child];
    }
    heap_[hole] = found;
    vacant_ -= vacant_ > 0;
    return true;
  }

  /// Puts them in order, nearest first. Nothing may be offered after this.
  void finish() {
    if (heap_.size() == 2) std::swap(heap_[0], heap_[1]);
    if (heap_.size() > 2) std::ranges::sort(heap_, std::less());
  }

 private:
  std::span<Found> heap_;
  Index vacant_;
};

}  // namespace widrow::search
