// The sensitivities of records.h, and their J'J. Compiled once for each instruction set, by
// records.cpp. It has no include guard for that reason.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {

/// row = u (x) deltas, for deltas of up to `Vectors` vectors, which stay in registers.
template <int Vectors>
HWY_INLINE void write_outer(Offsets learning, const double* u, const Index* reads,
                            const double* deltas, Index size, double* HWY_RESTRICT row) {
  const hn::ScalableTag<double> d;
  hn::Vec<decltype(d)> delta[Vectors];
  WIDROW_UNROLL(j, Vectors) delta[j] = hn::LoadU(d, deltas + j * hn::Lanes(d));
  for (const Index k : learning) {
    const auto factor = hn::Set(d, u[reads[k]]);
    WIDROW_UNROLL(j, Vectors) hn::StoreU(hn::Mul(factor, delta[j]), d, row + j * hn::Lanes(d));
    row += size;
  }
}

/// One operation's part of direct_r. What a store writes past a block, the next one mends.
HWY_INLINE void write_direct(const Operation& op, const double* weights, const double* record,
                             const double* slopes, double* HWY_RESTRICT row) {
  const hn::ScalableTag<double> d;
  constexpr Index lanes = hn::MaxLanes(d);
  const Offsets learning = op.learning;
  const Index* reads = op.reads.data();
  const double* deltas = slopes + op.out;
  if (op.code == Opcode::distance) {
    for (const Index k : learning)
      for (const Index place : op.units)
        *row++ = distance_slope(op, weights, record, slopes, k, place);
    return;
  }
  const bool has_gaps = op.size != op.pitch;
  const Index size = has_gaps ? op.size : op.extent();
  if (op.blocks == 1 && size <= 4 * lanes) {
    if (size == 1)
      for (const double delta = *deltas; const Index k : learning)
        *row++ = delta * record[reads[k]];
    else if (size <= lanes)
      write_outer<1>(learning, record, reads, deltas, size, row);
    else if (size <= 2 * lanes)
      write_outer<2>(learning, record, reads, deltas, size, row);
    else if (size <= 3 * lanes)
      write_outer<3>(learning, record, reads, deltas, size, row);
    else
      write_outer<4>(learning, record, reads, deltas, size, row);
    return;
  }
  const double* end = deltas + op.extent();
  const Index pitch = has_gaps ? op.pitch : size;
  for (const Index k : learning) {
    const auto u = hn::Set(d, record[reads[k]]);
    for (const double* block = deltas; block < end; block += pitch, row += size)
      for (Index i = 0; i < size; i += lanes)
        hn::StoreU(hn::Mul(u, hn::LoadU(d, block + i)), d, row + i);
  }
}

/// row += sum_c a_c S_c for Count sources, with the coefficients in registers.
template <int Count>
HWY_INLINE void add_multiples(const double* slopes, const Index* coefficients,
                              Listed<const double> sources, double* row, Index length) {
  const hn::ScalableTag<double> d;
  hn::Vec<decltype(d)> factor[Count];
  const double* source[Count];
  WIDROW_UNROLL(c, Count) {
    factor[c] = hn::Set(d, slopes[coefficients[c]]);
    source[c] = sources[c];
  }
  for (Index j = 0; j < length; j += hn::Lanes(d)) {
    auto sum = hn::LoadU(d, row + j);
    WIDROW_UNROLL(c, Count) sum = hn::MulAdd(factor[c], hn::LoadU(d, source[c] + j), sum);
    hn::StoreU(sum, d, row + j);
  }
}

/// Adds A S to a lone row.
inline void add_carried_row(const Recursion& recursion, const double* slopes, const double* step,
                            double* row) {
  const Index count = std::ssize(recursion.sources);
  const Index length = recursion.stride;
  for (Index c = 0; c < count; c += 4) {
    const Index* coefficients = &recursion.coefficients[c];
    const Listed<const double> sources{step, &recursion.sources[c]};
    switch (count - c) {
      case 1: add_multiples<1>(slopes, coefficients, sources, row, length); break;
      case 2: add_multiples<2>(slopes, coefficients, sources, row, length); break;
      case 3: add_multiples<3>(slopes, coefficients, sources, row, length); break;
      default: add_multiples<4>(slopes, coefficients, sources, row, length);
    }
  }
}

/// Adds A S to Height rows. A gated cell's A is half zeros, which are left out. `lists` is scratch
/// space.
template <int Height>
HWY_NOINLINE void add_carried(const Recursion& recursion, Block<const double> slopes,
                              const double* step, double* rows, Index* lists) {
  const Index lanes = hn::Lanes(hn::ScalableTag<double>());
  const Index all = std::ssize(recursion.sources);
  Index count = 0;
  for (Index c = 0; c < all; ++c) {
    const Index coefficient = recursion.coefficients[c];
    bool matters = false;
    WIDROW_UNROLL(i, Height) matters |= slopes[i][coefficient] != 0;
    lists[count] = coefficient;
    lists[all + count] = recursion.sources[c];
    count += matters;
  }
  Index slope_rows[Height];
  Index own_rows[Height];
  WIDROW_UNROLL(i, Height) {
    slope_rows[i] = i * slopes.stride;
    own_rows[i] = i * recursion.stride;
  }
  for (Index j = 0, stride = recursion.stride; j < stride; j += 2 * lanes)
    listed_tile<Height, 2, true, double>({slopes.data, slope_rows}, {lists, lists + count},
                                         ListedColumns{{step + j, lists + all}},
                                         {rows + j, own_rows});
}

inline void advance_sensitivities(const Schedule& schedule, const Recursion& recursion,
                                  const double* weights, const double* values, const double* slopes,
                                  Index steps, double* sensitivities) {
  [[maybe_unused]] const FlushDenormals flush;
  const Index count = recursion.rows;
  const Block<const double> deltas{slopes, schedule.width};
  const Block<double> rows{sensitivities, recursion.stride};
  // All direct parts come first: a load soon after their overlapping stores would stall.
  Index column = 0;
  for (const Stage& stage : schedule.stages) {
    for (const Operation& op : stage.operations) {
      if (op.learning.empty()) continue;
      for (Index t = 0, n = 0; t < steps; ++t)
        for (Index r = 0; r < count; ++r, ++n)
          write_direct(op, weights, values + t * schedule.width, deltas[n], rows[n] + column);
      column += std::ssize(op.learning) * std::ssize(op.units);
    }
  }
  if (recursion.sources.empty()) return;
  thread_local Buffer<Index> scratch;
  Index* lists = scratch.reserve(2 * std::ssize(recursion.sources));
  for (Index first = 0; first < steps * count; first += count) {
    for (Index n = first; n < first + count;) {
      const Index left = first + count - n;
      const Index height = left >= 6 && left != 8 ? 6 : std::min<Index>(left, 4);
      if (height == 1) {
        add_carried_row(recursion, deltas[n], rows[first], rows[n]);
      } else {
        const auto add = height == 2   ? add_carried<2>
                         : height == 3 ? add_carried<3>
                         : height == 4 ? add_carried<4>
                                       : add_carried<6>;
        add(recursion, deltas.from(n), rows[first], rows[n], lists);
      }
      n += height;
    }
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
