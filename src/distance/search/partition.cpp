#include "distance/search/partition.h"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "kernels/codes.h"
#include "widrow/core/threads.h"

namespace widrow::search {
namespace {

/// The column in which some of the rows vary most.
template <class T>
Index widest_column(kernels::Block<const T> points, std::span<const Index> rows, Index columns) {
  const Index count = std::min<Index>(std::ssize(rows), 48);
  std::vector<std::pair<double, double>> sums(columns);
  for (Index i = 0; i < count; ++i) {
    const T* const point = points[rows[i * std::ssize(rows) / count]];
    for (Index j = 0; j < columns; ++j) {
      const double offset = point[j] - points[rows[0]][j];
      sums[j].first += offset;
      sums[j].second += offset * offset;
    }
  }
  const auto scatter = [&](const auto& sum) { return sum.second - sum.first * sum.first / count; };
  return std::ranges::max_element(sums, {}, scatter) - sums.begin();
}

}  // namespace

template <class T>
Partition<T>::Partition(kernels::Block<const T> points, Index count, Index columns, Index leaf_size,
                        Index multiple)
    : columns_(columns),
      leaves_(std::bit_ceil<std::size_t>(divide_up(count, leaf_size))),
      order_(all_rows(count)),
      starts_(leaves_ + 1),
      cuts_(leaves_),
      boxes_(4 * leaves_ * columns) {
  for (Index leaf = 0; leaf <= leaves_; ++leaf)
    starts_[leaf] = std::min(count, leaf * divide_up(count, multiple) / leaves_ * multiple);
  for (Index node = 1; node < 2 * leaves_; ++node) {
    std::fill_n(&boxes_[2 * node * columns], columns, std::numeric_limits<T>::max());
    std::fill_n(&boxes_[(2 * node + 1) * columns], columns, std::numeric_limits<T>::lowest());
  }
  cut(points, 1, 0, leaves_);
}

template <class T>
void Partition<T>::cut(kernels::Block<const T> points, Index node, Index first_leaf, Index leaves) {
  const Index first = starts_[first_leaf];
  const auto rows = std::span(order_).subspan(first, starts_[first_leaf + leaves] - first);
  if (leaves == 1) {
    for (const Index row : rows) enclose(node, points[row], points[row]);
    return;
  }
  {
    const Index column = widest_column(points, rows, columns_);
    std::vector<std::pair<T, Index>> keyed(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) keyed[i] = {points[rows[i]][column], rows[i]};
    const auto middle = keyed.begin() + (starts_[first_leaf + leaves / 2] - first);
    std::nth_element(keyed.begin(), middle, keyed.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    cuts_[node] = {column, middle->first};
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = keyed[i].second;
  }
  parallel_for(2, 100.0 * rows.size(), [&](Index side) {
    cut(points, 2 * node + side, first_leaf + side * leaves / 2, leaves / 2);
  });
  for (const Index child : {2 * node, 2 * node + 1}) enclose(node, low(child), high(child));
}

template <class T>
void Partition<T>::enclose(Index node, const T* low, const T* high) {
  T* const box = &boxes_[2 * node * columns_];
  for (Index j = 0; j < columns_; ++j) {
    box[j] = std::min(box[j], low[j]);
    box[columns_ + j] = std::max(box[columns_ + j], high[j]);
  }
}

template class Partition<double>;
template class Partition<kernels::Code>;

}  // namespace widrow::search
