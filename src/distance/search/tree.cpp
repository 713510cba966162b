#include <utility>

#include "distance/search/engine.h"
#include "distance/search/partition.h"
#include "widrow/core/threads.h"

namespace widrow::search {
namespace {

class Tree final : public Engine {
 public:
  Tree(const Matrix& points, const Rows& chosen, Measure measure)
      : measure_(measure), points_(points(chosen, Eigen::all)), indices_(chosen.size()) {
    constexpr Index leaf_size = 24;
    partition_ = {{points_.data(), points_.cols()}, points_.rows(), points_.cols(), leaf_size};
    for (Index i = 0; i < points_.rows(); ++i) {
      indices_[i] = chosen[partition_.order()[i]];
      points_.row(i) = points.row(indices_[i]);
    }
  }

  void search(MatrixView queries, Index k, const Deliver& deliver) const override {
    const auto query = [&](Index row) { return queries.data() + row * queries.outerStride(); };
    // Queries that are near each other go together, and find the same leaves in the cache.
    std::vector<std::pair<Index, Index>> order(queries.rows());
    const bool is_large = points_.size() > 1 << 16;
    for (Index row = 0; row < queries.rows(); ++row)
      order[row] = {is_large ? partition_.leaf_for(query(row)) : 0, row};
    if (is_large) std::ranges::sort(order);
    constexpr Index run = 128;
    parallel_for(divide_up(queries.rows(), run), [&](Index task) {
      std::vector<Found> found(k);
      for (Index i = task * run; i < std::min(queries.rows(), (task + 1) * run); ++i) {
        Best best(found);
        visit(1, query(order[i].second), best);
        best.finish();
        deliver(order[i].second, found);
      }
    });
  }

 private:
  /// No point of the node is nearer than this.
  double bound(Index node, const double* query) const {
    const double* const low = partition_.low(node);
    const double* const high = partition_.high(node);
    double sum = 0;
    for (Index j = 0; j < points_.cols(); ++j) {
      const double gap = query[j] - std::min(std::max(query[j], low[j]), high[j]);
      sum += measure_.norm == Norm::squares ? gap * gap : std::abs(gap);
    }
    return sum * (1 - 1e-9);
  }

  void visit(Index node, const double* query, Best& best) const {
    if (partition_.is_leaf(node)) {
      const Index first = partition_.first(node);
      for (Index i = first; i < first + partition_.size(node); ++i)
        best.offer({measure_(query, &points_(i, 0), points_.cols()), indices_[i]});
      return;
    }
    const Index nearer = partition_.child_for(node, query);
    for (const Index child : {nearer, nearer ^ 1})
      if (best.vacant() > 0 || bound(child, query) <= best.worst()) visit(child, query, best);
  }

  Measure measure_;
  Matrix points_;  ///< Leaf by leaf.
  Rows indices_;
  Partition<double> partition_;
};

}  // namespace

std::unique_ptr<Engine> make_tree(const Matrix& points, const Rows& chosen, Measure measure) {
  return std::make_unique<Tree>(points, chosen, measure);
}

}  // namespace widrow::search
