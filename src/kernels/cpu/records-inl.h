// Runs a Schedule. Compiled once for each instruction set, by records.cpp. It has no include guard
// for that reason.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {

/// The operations that are too rare or too light to repay vector code, on one record.
template <class T>
void plain_forward(const Operation& op, const T* weights, T* v) {
  T* out = v + op.out;
  if (op.code == Opcode::normalize) {
    T sum = 0;
    for (const Index read : op.reads) sum += v[read];
    v[op.saved] = sum == 0 ? 1 : sum;
  }
  for (const Index i : op.units) {
    const T a = v[op.a + i];
    switch (op.code) {
      case Opcode::normalize: out[i] = v[op.reads[i]] / v[op.saved]; break;
      case Opcode::add: out[i] = a + v[op.b + i]; break;
      case Opcode::multiply: out[i] = a * v[op.b + i]; break;
      case Opcode::force: out[i] = std::isnan(v[op.b + i]) ? a : v[op.b + i]; break;
      default: {
        const T rate = weights[op.weights.start + i];
        out[i] = (1 - rate) * v[op.reads[i]] + rate * a;
      }
    }
  }
}

template <class T>
void plain_backward(const Operation& op, const T* weights, const T* v, T* g) {
  T mean = 0;
  if (op.code == Opcode::distance) std::fill_n(g + op.entering, op.sloped, T{0});
  if (op.code == Opcode::normalize)
    for (const Index i : op.units) mean += g[op.out + i] * v[op.out + i];
  for (const Index i : op.units) {
    const T slope = g[op.out + i];
    switch (op.code) {
      case Opcode::distance:
        for (Index k = 0; k < op.sloped; ++k)
          g[op.entering + k] -= distance_slope(op, weights, v, g, k, i);
        break;
      case Opcode::normalize:
        if (op.sloped > 0) g[op.entering + i] = (slope - mean) / v[op.saved];
        break;
      case Opcode::add: g[op.a + i] = g[op.b + i] = slope; break;
      case Opcode::multiply:
        g[op.a + i] = slope * v[op.b + i];
        g[op.b + i] = slope * v[op.a + i];
        break;
      case Opcode::force:
        if (std::isnan(v[op.b + i])) g[op.a + i] += slope;
        break;
      default: {
        const T rate = weights[op.weights.start + i];
        g[op.a + i] = rate * slope;
        g[op.entering + i] = (1 - rate) * slope;
      }
    }
  }
}

template <class T>
HWY_INLINE void step_forward(const Operation& op, const T* weights, T* values, Offsets rows) {
  switch (op.code) {
    case Opcode::product:
      return multiply_records(values, rows, op.reads, weights, op.weights, values + op.out);
    case Opcode::activate: return activate_records(op, values, rows);
    case Opcode::lstm: return lstm_forward(op, values, rows);
    case Opcode::gru: return gru_forward(op, values, rows);
    case Opcode::distance:
      for (const Index row : rows) measure_distances(op, weights, values + row);
      return;
    default:
      for (const Index row : rows) plain_forward(op, weights, values + row);
  }
}

/// Hands the slopes in `entering` on to the values that the taps read.
template <class T>
void return_slopes(const Operation& op, Index width, T* slopes, Offsets rows, bool through_time) {
  const hn::ScalableTag<T> d;
  constexpr int lanes = hn::MaxLanes(d);
  const T* from = slopes + op.entering;
  for (const Tap tap : op.taps) {
    if (!tap.has_slope) continue;
    T* to = slopes + tap.slot - tap.delay * width;
    for (Index n = 0; (through_time || tap.delay == 0) && n < std::ssize(rows); ++n) {
      const Index end = rows[n] + tap.size;
      Index i = rows[n];
      for (; i + lanes <= end; i += lanes)
        hn::StoreU(hn::Add(hn::LoadU(d, to + i), hn::LoadU(d, from + i)), d, to + i);
      WIDROW_UNROLL(j, lanes) {
        if (i + j == end) break;
        to[i + j] += from[i + j];
      }
    }
    from += tap.size;
  }
}

template <class T>
void step_backward(const Operation& op, const T* weights, Listed<const T> values, T* slopes,
                   Offsets rows) {
  const Index count = std::ssize(rows);
  switch (op.code) {
    case Opcode::product:
      return multiply_records(slopes + op.out, rows, op.units, weights, op.transposed,
                              slopes + op.entering);
    case Opcode::activate:
      for (Index n = 0; n < count; ++n) activate_backward(op, values[n], slopes + rows[n]);
      return;
    case Opcode::lstm:
      for (Index n = 0; n < count; ++n) lstm_backward(op, values[n], slopes + rows[n]);
      return;
    case Opcode::gru:
      for (Index n = 0; n < count; ++n) gru_backward(op, values[n], slopes + rows[n]);
      return;
    default:
      for (Index n = 0; n < count; ++n) plain_backward(op, weights, values[n], slopes + rows[n]);
  }
}

template <class T>
void run_forward(const Schedule& schedule, const T* weights, T* values, const Batch& batch) {
  [[maybe_unused]] const FlushDenormals flush;
  const Offsets rows = batch.values;
  for (const Stage& stage : schedule.stages) {
    Index first = 0;
    for (const Index end : stage.is_loop ? Offsets(batch.ends) : Offsets(batch.ends).last(1)) {
      for (const Operation& op : stage.operations)
        step_forward(op, weights, values, rows.subspan(first, end - first));
      first = end;
    }
  }
}

template <class T>
void run_backward(const Schedule& schedule, const T* weights, const T* values, T* slopes,
                  const Batch& batch, bool through_time) {
  [[maybe_unused]] const FlushDenormals flush;
  for (const Stage& stage : std::views::reverse(schedule.stages)) {
    const Offsets ends =
        stage.is_loop && through_time ? Offsets(batch.ends) : Offsets(batch.ends).last(1);
    for (Index step = std::ssize(ends) - 1; step >= 0; --step) {
      const Index first = step == 0 ? 0 : ends[step - 1];
      const Offsets rows = Offsets(batch.slopes).subspan(first, ends[step] - first);
      for (const Operation& op : std::views::reverse(stage.operations)) {
        step_backward<T>(op, weights, {values, batch.values.data() + first}, slopes, rows);
        return_slopes(op, schedule.width, slopes, rows, through_time);
      }
    }
  }
}

// Highway dispatches on plain function names.
inline constexpr auto& run_forward_float = run_forward<float>;
inline constexpr auto& run_forward_double = run_forward<double>;
inline constexpr auto& run_backward_float = run_backward<float>;
inline constexpr auto& run_backward_double = run_backward<double>;
inline constexpr auto& add_weight_gradient_float = add_weight_gradient<float>;
inline constexpr auto& add_weight_gradient_double = add_weight_gradient<double>;
inline constexpr auto& weigh_row_float = weigh_row<float>;
inline constexpr auto& weigh_row_double = weigh_row<double>;
inline constexpr auto& add_gram_float = add_gram<float>;
inline constexpr auto& add_gram_double = add_gram<double>;

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
