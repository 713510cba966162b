// The matrix products of records.h. Compiled once for each instruction set, by records.cpp. It has
// no include guard for that reason.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {

using Offsets = std::span<const Index>;

/// Rows at listed offsets.
template <class T>
struct Listed {
  T* data;
  const Index* offsets;

  HWY_INLINE T* operator[](Index row) const { return data + offsets[row]; }
  HWY_INLINE Listed from(Index row) const { return {data, offsets + row}; }
};

/// Some adjacent columns of a matrix in Panels, which start a cache line or lie within one.
template <class T>
struct PanelColumns {
  const T* data;
  Index panel_size;

  HWY_INLINE const T* at(Index row, int vector) const {
    constexpr Index line = row_multiple<T>;
    const Index column = vector * hn::MaxLanes(hn::ScalableTag<T>());
    return data + row * line + column / line * panel_size + column % line;
  }
};

/// Some adjacent columns of rows at listed offsets.
struct ListedColumns {
  Listed<const double> rows;

  HWY_INLINE const double* at(Index row, int vector) const {
    return rows[row] + vector * hn::MaxLanes(hn::ScalableTag<double>());
  }
};

template <int Height, int Vectors, class T, class Right, class V>
HWY_INLINE void add_outer(const T* const (&left)[Height], Index offset, Right b, Index k,
                          V (&sum)[Height][Vectors]) {
  const hn::ScalableTag<T> d;
  V row[Vectors];
  WIDROW_UNROLL(j, Vectors) row[j] = hn::LoadU(d, b.at(k, j));
  WIDROW_UNROLL(i, Height) {
    const V factor = hn::Set(d, left[i][offset]);
    WIDROW_UNROLL(j, Vectors) sum[i][j] = hn::MulAdd(factor, row[j], sum[i][j]);
  }
}

/// c[i] (+)= sum_k a[i][depth[k]] b[k]. A tile of one vector splits its sums four ways, or each
/// step would wait for the last. The order of a sum does not depend on Height, so a sequence gives
/// the same bits in any company.
template <int Height, int Vectors, bool Adds, class T, class Right>
HWY_INLINE void listed_tile(Listed<const T> a, Offsets depth, Right b, Listed<T> c) {
  const hn::ScalableTag<T> d;
  constexpr int ways = Vectors == 1 ? 4 : 1;
  hn::Vec<decltype(d)> sum[ways][Height][Vectors];
  const T* left[Height];
  WIDROW_UNROLL(i, Height) {
    left[i] = a[i];
    WIDROW_UNROLL(s, ways) WIDROW_UNROLL(j, Vectors) sum[s][i][j] = hn::Zero(d);
  }
  const Index count = std::ssize(depth);
  Index k = 0;
  for (; k + ways <= count; k += ways)
    WIDROW_UNROLL(s, ways) add_outer(left, depth[k + s], b, k + s, sum[s]);
  if constexpr (ways > 1) {
    WIDROW_UNROLL(s, ways - 1) if (k + s < count) add_outer(left, depth[k + s], b, k + s, sum[s]);
    WIDROW_UNROLL(i, Height) {
      const auto half = hn::Add(sum[0][i][0], sum[1][i][0]);
      sum[0][i][0] = hn::Add(half, hn::Add(sum[2][i][0], sum[3][i][0]));
    }
  }
  WIDROW_UNROLL(i, Height) {
    T* out = c[i];
    WIDROW_UNROLL(j, Vectors) {
      T* at = out + j * hn::Lanes(d);
      hn::StoreU(Adds ? hn::Add(sum[0][i][j], hn::LoadU(d, at)) : sum[0][i][j], d, at);
    }
  }
}

/// Tiles of Height rows, and then of smaller heights: 6, 4, 2, 1.
template <int Height, int Vectors, class T>
HWY_INLINE void listed_strip(const T* a, Offsets rows, Offsets depth, PanelColumns<T> b, T* c) {
  Index i = 0;
  for (; i + Height <= std::ssize(rows); i += Height)
    listed_tile<Height, Vectors, false, T>({a, &rows[i]}, depth, b, {c, &rows[i]});
  if constexpr (Height > 1)
    listed_strip<(Height == 6 ? 4 : Height / 2), Vectors>(a, rows.subspan(i), depth, b, c);
}

/// c[row + j] = sum_k a[row + depth[k]] matrix(k, j), for each of `rows`.
template <class T>
void multiply_records(const T* a, Offsets rows, Offsets depth, const T* weights,
                      const Panels& matrix, T* c) {
  constexpr Index lanes = hn::MaxLanes(hn::ScalableTag<T>());
  constexpr Index line = row_multiple<T>;
  const Index panel_size = matrix.depth * line;
  const Index width = matrix.width;
  weights += matrix.start;
  for (Index column = 0; column < width;) {
    const PanelColumns<T> b{weights + column / line * panel_size + column % line, panel_size};
    const Index left = divide_up(width - column, lanes);
    if (left == 1) return listed_strip<2, 1>(a, rows, depth, b, c + column);
    if constexpr (2 * lanes >= line) {
      if (left == 3 || (lanes == line && left > 4)) {
        listed_strip<4, 3>(a, rows, depth, b, c + column);
        column += 3 * lanes;
        continue;
      }
    }
    listed_strip<6, 2>(a, rows, depth, b, c + column);
    column += 2 * lanes;
  }
}

template <class T>
void measure_distances(const Operation& op, const T* weights, T* record) {
  const hn::ScalableTag<T> d;
  const Index lanes = hn::Lanes(d);
  for (Index i = 0; i < op.weights.width; i += lanes) {
    const Block<const T> w{weights + op.weights.at(0, i), row_multiple<T>};
    auto sum = hn::Zero(d);
    for (Index k = 0; k < op.weights.depth; ++k) {
      const auto gap = hn::Sub(hn::LoadU(d, w[k]), hn::Set(d, record[op.reads[k]]));
      sum = hn::MulAdd(gap, gap, sum);
    }
    hn::StoreU(hn::Mul(hn::Sqrt(sum), hn::Set(d, static_cast<T>(op.sign))), d, record + op.out + i);
  }
}

/// The slope by weight (k, place) of a distance z: (w - u) / z, and 0 at the cusp. That by u is its
/// negative.
template <class T>
HWY_INLINE T distance_slope(const Operation& op, const T* weights, const T* record, const T* slopes,
                            Index k, Index place) {
  const T z = record[op.out + place];
  return z == 0 ? 0
                : slopes[op.out + place] / z *
                      (weights[op.weights.at(k, place)] - record[op.reads[k]]);
}

/// gradient(k, j) += sum_n u_n[k] slope_n[j]. Both factors are packed first, since their records
/// may lie a page apart.
template <class T>
void add_product_gradient(const Operation& op, Listed<const T> values, Listed<const T> slopes,
                          Index count, T* gradient) {
  const hn::ScalableTag<T> d;
  const Index lanes = hn::Lanes(d);
  const Panels& matrix = op.weights;
  thread_local Buffer<T> scratch;
  const Index stride = row_stride(matrix.depth);
  const Index strip = 3 * lanes;
  const Block<T> entering{scratch.reserve(count * (stride + strip)), stride};
  const Block<T> deltas{entering[count], strip};
  for (Index n = 0; n < count; ++n) {
    const T* HWY_RESTRICT record = values[n];
    T* HWY_RESTRICT row = entering[n];
    for (Index k = 0; const Tap& tap : op.taps) {
      const T* source = record + op.reads[k];
      Index j = 0;
      for (; j + lanes <= tap.size; j += lanes)
        hn::StoreU(hn::LoadU(d, source + j), d, row + k + j);
      for (; j < tap.size; ++j) row[k + j] = record[op.reads[k + j]];
      k += tap.size;
    }
  }
  for (Index first = 0; first < matrix.width; first += strip) {
    const Index columns = round_up(std::min(strip, matrix.width - first), lanes);
    for (Index n = 0; n < count; ++n)
      for (Index j = 0; j < columns; j += lanes)
        hn::StoreU(hn::LoadU(d, slopes[n] + op.out + first + j), d, deltas[n] + j);
    HWY_NAMESPACE::multiply<T>({entering.data, 1, stride}, deltas,
                               {gradient + op.gradient + first, op.gradient_stride()}, matrix.depth,
                               count, columns, Update::add);
  }
}

template <class T>
void add_weight_gradient(const Schedule& schedule, const T* weights, const T* values,
                         const T* slopes, const Batch& batch, T* gradient) {
  [[maybe_unused]] const FlushDenormals flush;
  constexpr Index resident = 128;
  const Listed<const T> records{values, batch.values.data()};
  const Listed<const T> deltas{slopes, batch.slopes.data()};
  const Index count = std::ssize(batch.values);
  for (const Stage& stage : schedule.stages) {
    for (const Operation& op : stage.operations) {
      if (op.learning.empty()) continue;
      for (Index n = 0; op.code == Opcode::product && n < count; n += resident)
        add_product_gradient(op, records.from(n), deltas.from(n), std::min(resident, count - n),
                             gradient);
      for (Index n = 0; op.code == Opcode::distance && n < count; ++n)
        for (const Index k : op.learning)
          for (const Index place : op.units)
            gradient[op.gradient_at(k, place)] +=
                distance_slope(op, weights, records[n], deltas[n], k, place);
    }
  }
}

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
