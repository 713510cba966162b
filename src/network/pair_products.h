#pragma once

#include <vector>

#include "kernels/products.h"
#include "network/pass.h"
#include "optimize/cholesky.h"

namespace widrow {

/// J'J without J. With u^a what enters layer a, and d^a_c the deltas of channel c,
///
///     J'J[(a,i,j), (b,k,l)] = sum_n (sum_c d^a_c[i] d^b_c[k]) (u^a[j] u^b[l]).
///
/// So each pair of layers is one product over the samples, of unit pairs (i, k) with input pairs
/// (j, l). The outputs are summed first and drop out of the cost, and within one layer both lists
/// are symmetric, which leaves a quarter of the block.
class PairProducts {
 public:
  explicit PairProducts(const Plan& plan);

  /// How many sums it keeps, which is also its multiply-adds for one sample.
  Index sum_count() const { return sum_count_; }

  /// Adds a block of samples to `sums`. The pass must have had its channels filled.
  template <class T>
  void add(const Pass<T>& pass, double* sums) const;

  /// Adds up `shares` sets of sums, `stride` apart, and writes them where they belong in J'J.
  void assemble(double* sums, Index shares, Index stride, Triangle& curvature) const;

 private:
  /// One side of a product: its rows, and what each adds to an entry's place in J'J.
  struct Side {
    std::vector<kernels::Pair> pairs;
    std::vector<std::array<std::int32_t, 2>> places;

    void add(Index first, Index second, Index terms, Index row, Index column);
    Index size() const { return std::ssize(pairs); }
    Side slice(Index first, Index count) const;
  };
  struct Product {
    Side left;
    Side right;
    bool mirrored;  ///< Each sum also belongs where the right side's row and column are swapped.
    Index offset;
  };

  void add_layer_pair(const Plan& plan, const Plan::Step& a, const Plan::Step& b);
  void add_narrow_output(const Plan& plan, const Plan::Step& layer);
  void add_tiles(Side left, Side right, bool mirrored);

  std::vector<Product> products_;
  Index sum_count_ = 0;
};

}  // namespace widrow
