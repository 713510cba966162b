#pragma once

#include <functional>
#include <memory>

#include "distance/search/best.h"
#include "widrow/core/matrix.h"

namespace widrow::search {

/// How points are compared.
struct Measure {
  Norm norm = Norm::squares;
  /// Whether they have a length of 1 or 0, and stand for directions.
  bool directions = false;

  /// Apart from rounding, this is never less than their direct distance.
  double operator()(const double* a, const double* b, Index columns) const {
    if (!directions) return direct_distance(norm, a, b, columns);
    // Differences keep the precision of a small angle; the product makes right angles tie exactly.
    double product = 0;
    for (Index j = 0; j < columns; ++j) product += a[j] * b[j];
    return product > 0.75 ? direct_distance(norm, a, b, columns) : 2 - 2 * product;
  }
};

/// A way to find the nearest of some points.
class Engine {
 public:
  /// Takes a query's number and its nearest points, in order. It is called on any thread.
  using Deliver = std::function<void(Index, std::span<const Found>)>;

  virtual ~Engine() = default;
  /// There are at least k points.
  virtual void search(MatrixView queries, Index k, const Deliver& deliver) const = 0;
};

// These search the `chosen` rows of `points`, of which there is at least one.

/// A k-d tree, for few columns or few points.
std::unique_ptr<Engine> make_tree(const Matrix& points, const Rows& chosen, Measure measure);
/// A scan of coded rows, for many. It refers to `points`.
std::unique_ptr<Engine> make_scan(const Matrix& points, const Rows& chosen, Measure measure);

}  // namespace widrow::search
