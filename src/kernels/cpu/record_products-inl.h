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

template <int Height, int Vectors, class T, class V>
HWY_INLINE void add_outer(const T* const (&left)[Height], Index offset, const T* right,
                          V (&sum)[Height][Vectors]) {
  const hn::ScalableTag<T> d;
  V row[Vectors];
  WIDROW_UNROLL(j, Vectors) row[j] = hn::LoadU(d, right + j * hn::Lanes(d));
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
    if constexpr (Adds)
      WIDROW_UNROLL(j, Vectors) sum[0][i][j] = hn::LoadU(d, c[i] + j * hn::Lanes(d));
  }
  const Index count = std::ssize(depth);
  Index k = 0;
  for (; k + ways <= count; k += ways)
    WIDROW_UNROLL(s, ways) add_outer(left, depth[k + s], b[k + s], sum[s]);
  if constexpr (ways > 1) {
    WIDROW_UNROLL(s, ways - 1) if (k + s < count) add_outer(left, depth[k + s], b[k + s], sum[s]);
    WIDROW_UNROLL(i, Height)
    sum[0][i][0] =
        hn::Add(hn::Add(sum[0][i][0], sum[1][i][0]), hn::Add(sum[2][i][0], sum[3][i][0]));
  }
  WIDROW_UNROLL(i, Height) {
    T* out = c[i];
    WIDROW_UNROLL(j, Vectors) hn::StoreU(sum[0][i][j], d, out + j * hn::Lanes(d));
  }
}

template <int Height, int Vectors, class T>
HWY_INLINE void listed_strip(const T* a, Offsets rows, Offsets depth, Block<const T> b, T* c) {
  Index i = 0;
  for (; i + Height <= std::ssize(rows); i += Height)
    listed_tile<Height, Vectors, false, T>({a, &rows[i]}, depth, b, {c, &rows[i]});
  if constexpr (Height > 1) listed_strip<Height / 2, Vectors>(a, rows.subspan(i), depth, b, c);
}

/// c[row + j] = sum_k a[row + depth[k]] matrix(k, j), for each of `rows`.
template <class T>
void multiply_records(const T* a, Offsets rows, Offsets depth, const T* weights,
                      const Panels& matrix, T* c) {
  constexpr Index lanes = hn::MaxLanes(hn::ScalableTag<T>());
  constexpr Index panel = 3 * row_multiple<T>;
  for (Index first = 0; first < matrix.width; first += panel) {
    const Index columns = std::min(panel, matrix.width - first);
    Block<const T> b{weights + matrix.start + first * matrix.depth,
                     round_up(columns, row_multiple<T>)};
    T* out = c + first;
    for (Index left = divide_up(columns, lanes); left > 0;) {
      const Index vectors = left == 4 ? 2 : std::min<Index>(left, 3);
      if (vectors == 3)
        listed_strip<multiply_rows, 3>(a, rows, depth, b, out);
      else if (vectors == 2)
        listed_strip<multiply_rows, 2>(a, rows, depth, b, out);
      else
        listed_strip<2, 1>(a, rows, depth, b, out);
      b.data += vectors * lanes;
      out += vectors * lanes;
      left -= vectors;
    }
  }
}

template <class T>
void measure_distances(const Operation& op, const T* weights, T* record) {
  const hn::ScalableTag<T> d;
  const Index lanes = hn::Lanes(d);
  for (Index i = 0; i < op.weights.width; i += lanes) {
    const Block<const T> w{weights + op.weights.at(0, i),
                           op.weights.stride(i - i % op.weights.panel())};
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
  const Block<T> entering{scratch.reserve(count * (stride + matrix.panel())), stride};
  const Block<T> deltas{entering[count], matrix.panel()};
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
  for (Index first = 0; first < matrix.width; first += matrix.panel()) {
    const Index columns = round_up(std::min(matrix.panel(), matrix.width - first), lanes);
    for (Index n = 0; n < count; ++n)
      for (Index j = 0; j < columns; j += lanes)
        hn::StoreU(hn::LoadU(d, slopes[n] + op.out + first + j), d, deltas[n] + j);
    HWY_NAMESPACE::multiply<T>({entering.data, 1, stride}, deltas,
                               {gradient + matrix.at(0, first), matrix.stride(first)}, matrix.depth,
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
            gradient[op.weights.at(k, place)] +=
                distance_slope(op, weights, records[n], deltas[n], k, place);
    }
  }
}

/// One operation's part of direct_r. What a store writes past a block, the next one mends.
HWY_INLINE double* write_direct(const Operation& op, const double* weights, const double* record,
                                const double* slopes, double* HWY_RESTRICT row) {
  const hn::ScalableTag<double> d;
  const Index lanes = hn::Lanes(d);
  const Index size = op.size;
  const Index* reads = op.reads.data();
  const double* deltas = slopes + op.out;
  if (op.code == Opcode::distance) {
    for (const Index k : op.learning)
      for (const Index place : op.units)
        *row++ = distance_slope(op, weights, record, slopes, k, place);
  } else if (op.extent() <= lanes && op.blocks == 1) {
    const auto delta = hn::LoadU(d, deltas);
    for (const Index k : op.learning) {
      hn::StoreU(hn::Mul(hn::Set(d, record[reads[k]]), delta), d, row);
      row += size;
    }
  } else {
    const double* end = deltas + op.extent();
    const Index pitch = op.pitch;
    for (const Index k : op.learning) {
      const auto u = hn::Set(d, record[reads[k]]);
      for (const double* block = deltas; block < end; block += pitch, row += size)
        for (Index i = 0; i < size; i += lanes)
          hn::StoreU(hn::Mul(u, hn::LoadU(d, block + i)), d, row + i);
    }
  }
  return row;
}

/// Adds A S to Height rows. A gated cell's A is half zeros, which are left out.
template <int Height>
HWY_INLINE void add_carried(const Recursion& recursion, Block<const double> slopes,
                            const double* step, double* rows, Index* lists) {
  const Index lanes = hn::Lanes(hn::ScalableTag<double>());
  Offsets coefficients = recursion.coefficients;
  const Index* sources = recursion.sources.data();
  if constexpr (Height > 1) {
    const Index all = std::ssize(coefficients);
    Index count = 0;
    for (Index c = 0; c < all; ++c) {
      bool matters = false;
      WIDROW_UNROLL(i, Height) matters |= slopes[i][coefficients[c]] != 0;
      lists[count] = coefficients[c];
      lists[all + count] = sources[c];
      count += matters;
    }
    coefficients = {lists, lists + count};
    sources = lists + all;
  }
  Index slope_rows[Height];
  Index own_rows[Height];
  WIDROW_UNROLL(i, Height) {
    slope_rows[i] = i * slopes.stride;
    own_rows[i] = i * recursion.stride;
  }
  for (Index j = 0, stride = recursion.stride; j < stride; j += 3 * lanes)
    listed_tile<Height, 3, true, double>({slopes.data, slope_rows}, coefficients,
                                         Listed<const double>{step + j, sources},
                                         {rows + j, own_rows});
}

inline void advance_sensitivities(const Schedule& schedule, const Recursion& recursion,
                                  const double* weights, const double* values, const double* slopes,
                                  Index steps, double* sensitivities) {
  [[maybe_unused]] const FlushDenormals flush;
  thread_local Buffer<Index> scratch;
  Index* lists = scratch.reserve(2 * std::ssize(recursion.sources));
  for (Index t = 0; t < steps; ++t) {
    const Block<const double> deltas{slopes + t * recursion.rows * schedule.width, schedule.width};
    const Block<double> rows{sensitivities + t * recursion.rows * recursion.stride,
                             recursion.stride};
    for (Index r = 0; r < recursion.rows; ++r) {
      double* row = rows[r];
      for (const Stage& stage : schedule.stages)
        for (const Operation& op : stage.operations)
          if (!op.learning.empty())
            row = write_direct(op, weights, values + t * schedule.width, deltas[r], row);
    }
    if (recursion.sources.empty()) continue;
    Index r = 0;
    for (; r + 4 <= recursion.rows; r += 4)
      add_carried<4>(recursion, deltas.from(r), rows.data, rows[r], lists);
    for (; r < recursion.rows; ++r)
      add_carried<1>(recursion, deltas.from(r), rows.data, rows[r], lists);
  }
}

template <class T>
void weigh_row(const double* row, Index length, double slope, double* gradient, double root,
               T* scaled) {
  const hn::ScalableTag<double> d;
  const hn::Rebind<T, decltype(d)> narrow_tag;
  for (Index j = 0; j < length; j += hn::Lanes(d)) {
    const auto v = hn::LoadU(d, row + j);
    hn::StoreU(hn::MulAdd(hn::Set(d, slope), v, hn::LoadU(d, gradient + j)), d, gradient + j);
    if (!scaled) continue;
    if constexpr (std::is_same_v<T, float>)
      hn::StoreU(hn::DemoteTo(narrow_tag, hn::Mul(hn::Set(d, root), v)), narrow_tag, scaled + j);
    else
      hn::StoreU(hn::Mul(hn::Set(d, root), v), narrow_tag, scaled + j);
  }
}

template <class T>
void add_gram(Block<const T> rows, Index count, Index size, Index first, Block<double> sums) {
  [[maybe_unused]] const FlushDenormals flush;
  constexpr Index lanes = hn::MaxLanes(hn::ScalableTag<T>());
  constexpr Index resident = 128;
  thread_local Buffer<T> scratch;
  const Block<T> strip = scratch.block(size, 3 * lanes);
  for (Index j = first; j < std::min(size, first + gram_width); j += 3 * lanes) {
    const Index columns = round_up(std::min(3 * lanes, size - j), lanes);
    // Rows that cross the diagonal leave out the vectors to its left.
    for (Index skipped = 0; skipped < columns; skipped += lanes) {
      const Index top = skipped == 0 ? 0 : j + skipped;
      const Index height = std::min(size, j + skipped + lanes) - top;
      const Index length = columns - skipped;
      for (Index n = 0; n < count; n += resident)
        HWY_NAMESPACE::multiply<T>(
            {rows[n] + top, 1, rows.stride}, {rows[n] + j + skipped, rows.stride}, strip, height,
            std::min(resident, count - n), length, n == 0 ? Update::assign : Update::add);
      for (Index i = 0; i < height; ++i) {
        double* HWY_RESTRICT total = sums[top + i] + j + skipped;
        const T* HWY_RESTRICT part = strip[i];
        for (Index v = 0; v < length; v += lanes)
          for (Index l = 0; l < lanes; ++l) total[v + l] += part[v + l];
      }
    }
  }
}

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
