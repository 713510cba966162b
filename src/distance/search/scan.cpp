// A search in many columns. Each row has a sketch: its codes, or their projection if that is much
// shorter. The sketches are partitioned, and a group of similar queries walks the tree together.
// A row must pass three ever closer bounds before it is measured: its leaf's box, its sketch, and
// its whole codes.
#include <array>
#include <utility>

#include "distance/search/engine.h"
#include "distance/search/partition.h"
#include "distance/search/projection.h"
#include "widrow/core/threads.h"

namespace widrow::search {
namespace {

constexpr Index scan_leaf = 512;

/// Their `own` scores are those of the sketches.
struct SketchedRows : CodedRows {
  kernels::Buffer<Code> projected;
  Block<const Code> sketches = codes;

  using CodedRows::CodedRows;

  void project(const std::optional<Projection>& projection) {
    if (!projection) return;
    const Index rows = std::ssize(own);
    sketches = projected.block(rows, projection->length());
    parallel_for(divide_up(rows, rows_a_task), [&](Index task) {
      const Index first = task * rows_a_task;
      projection->apply(codes.from(first), std::min(rows_a_task, rows - first),
                        projected.data() + first * projection->length(), &own[first]);
    });
  }
};

class Scan final : public Engine {
 public:
  Scan(const Matrix& points, const Rows& chosen, Measure measure)
      : points_(points),
        measure_(measure),
        coder_(measure.norm, sample_of(points, chosen)),
        coded_(coder_, points),
        indices_(chosen.size()) {
    if (measure.norm == Norm::squares)
      projection_ = Projection::learn(coded_.codes, points.rows(), coder_.length());
    coded_.project(projection_);
    const Index count = std::ssize(chosen);
    const Index length = coded_.sketches.stride;
    std::vector<Code> distinct;
    for (Index i = 0; count < points.rows() && i < count; ++i)
      distinct.insert(distinct.end(), coded_.sketches[chosen[i]], coded_.sketches[chosen[i] + 1]);
    partition_ = {distinct.empty() ? coded_.sketches : Block<const Code>{distinct.data(), length},
                  count, length, scan_leaf, code_panel};
    panels_ = {count, projection_ ? length : points.cols()};
    parallel_for(divide_up(count, scan_leaf), 4.0 * count * length, [&](Index task) {
      for (Index i = task * scan_leaf; i < std::min(count, (task + 1) * scan_leaf); ++i) {
        const Index row = indices_[i] = chosen[partition_.order()[i]];
        panels_.set(i, coded_.sketches[row], measure.norm, coded_.own[row]);
      }
    });
  }

  void search(MatrixView queries, Index k, const Deliver& deliver) const override {
    SketchedRows coded(coder_, queries);
    coded.project(projection_);
    std::vector<std::pair<Index, Index>> order(queries.rows());
    for (Index row = 0; row < queries.rows(); ++row)
      order[row] = {partition_.leaf_for(coded.sketches[row]), row};
    std::ranges::sort(order);
    // The results do not depend on the groups, so those may suit the number of threads.
    const Index group =
        std::clamp<Index>(queries.rows() / (4 * Index{thread_count()}), 16, largest_group);
    parallel_for(divide_up(queries.rows(), group), [&](Index task) {
      const Index count = std::min(group, queries.rows() - task * group);
      std::vector<Found> found(count * k);
      std::vector<Query> members;
      members.reserve(count);
      for (Index i = 0; i < count; ++i) {
        const auto [home, row] = order[task * group + i];
        members.push_back({queries.data() + row * queries.outerStride(), coded.codes[row],
                           coded.sketches[row], coded.own[row], home,
                           Best(std::span(found).subspan(i * k, k))});
      }
      search_group(members);
      for (Index i = 0; i < count; ++i) {
        members[i].best.finish();
        deliver(order[task * group + i].second, std::span(found).subspan(i * k, k));
      }
    });
  }

 private:
  static constexpr Index largest_group = 128;

  struct Query {
    const double* row;
    const Code* codes;
    const Code* sketch;
    Score own;
    Index home;  ///< The leaf that it falls in.
    Best best;
    /// How far codes, and sketches, may be from its own if their rows are to enter `best`.
    Score reach = padding_score;
    Score sketch_reach = padding_score;
  };

  struct Group {
    std::array<Query*, largest_group> queries;
    std::array<const Code*, largest_group> sketches;
    Index count = 0;

    void add_if(Query* query, bool wanted) {
      queries[count] = query;
      sketches[count] = query->sketch;
      count += wanted;
    }
  };

  static Matrix sample_of(const Matrix& points, const Rows& chosen) {
    Rows some(std::min<Index>(std::ssize(chosen), 256));
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = chosen[i * chosen.size() / some.size()];
    return points(some, Eigen::all);
  }

  /// Each query's own leaf comes first, to give it a tight bound for the rest.
  void search_group(std::span<Query> members) const {
    Group all;
    for (Query& query : members) all.add_if(&query, true);
    for (Index i = 0; i < all.count;) {
      const Index home = members[i].home;
      Group at_home;
      for (; i < all.count && members[i].home == home; ++i) at_home.add_if(&members[i], true);
      scan(home, at_home);
    }
    visit(1, all);
  }

  void visit(Index node, const Group& group) const {
    std::array<Score, largest_group> gaps;
    kernels::box_distances(measure_.norm, std::span(group.sketches).first(group.count),
                           partition_.low(node), partition_.high(node), coded_.sketches.stride,
                           gaps.data());
    Group near;
    for (Index i = 0; i < group.count; ++i) {
      Query* const query = group.queries[i];
      near.add_if(query, (gaps[i] <= query->sketch_reach) & (query->home != node));
    }
    if (near.count == 0) return;
    if (partition_.is_leaf(node)) return scan(node, near);
    const Index nearer = partition_.child_for(node, near.sketches[near.count / 2]);
    visit(nearer, near);
    visit(nearer ^ 1, near);
  }

  void scan(Index leaf, const Group& group) const {
    constexpr Index batch = 8;
    constexpr Index stride = kernels::row_stride(scan_leaf + code_panel);
    alignas(kernels::vector_bytes) Score scores[batch + 1][stride];
    Score least[batch];
    const Index first = partition_.first(leaf);
    const kernels::CodePanels panels = panels_.part(first, partition_.size(leaf));
    for (Index start = 0; start < group.count; start += batch) {
      const Index count = std::min(batch, group.count - start);
      kernels::score_panels(measure_.norm, std::span(group.sketches).subspan(start, count), panels,
                            {scores[0], stride}, least);
      for (Index i = 0; i < count; ++i) {
        Query& query = *group.queries[start + i];
        if (least[i] + query.own > query.sketch_reach) continue;
        sift(coder_, {std::span(scores[i], panels.count * code_panel), least[i], query.own},
             query.best, query.sketch_reach, scores[batch],
             [&](Index place) { try_row(query, indices_[first + place]); });
      }
    }
  }

  void try_row(Query& query, Index row) const {
    if (projection_ && kernels::code_distance(measure_.norm, query.codes, coded_.codes[row],
                                              coder_.length()) > query.reach)
      return;
    if (!query.best.offer({measure_(query.row, &points_(row, 0), points_.cols()), row})) return;
    query.sketch_reach = query.reach = coder_.reach(query.best.worst());
    if (projection_) query.sketch_reach = coder_.reach(query.best.worst(), projection_->slack());
  }

  const Matrix& points_;
  Measure measure_;
  Coder coder_;
  SketchedRows coded_;
  std::optional<Projection> projection_;
  Partition<Code> partition_;
  Panels panels_;  ///< The sketches, leaf by leaf.
  Rows indices_;   ///< Their rows.
};

}  // namespace

std::unique_ptr<Engine> make_scan(const Matrix& points, const Rows& chosen, Measure measure) {
  return std::make_unique<Scan>(points, chosen, measure);
}

}  // namespace widrow::search
