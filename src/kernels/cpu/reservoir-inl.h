// Compiled once for each instruction set, by reservoir.cpp. It has no include guard for that
// reason.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Several groups at once give the processor independent sums.
template <int Groups>
HWY_INLINE void net_input_tile(const GroupedLinks& links, Index group, const double* sources,
                               Block<const double> dense, Index dense_rows, const double* inputs,
                               double* net) {
  const hn::CappedTag<double, link_group> d;
  constexpr int lanes = hn::MaxLanes(d);
  constexpr int line = link_group / lanes;
  const Index count = links.count;
  const std::int32_t* starts = links.starts + group * count;
  const double* weights = links.weights + group * count * link_group;
  const Index first = group * link_group;
  hn::Vec<decltype(d)> sum[Groups * line];
  WIDROW_UNROLL(v, Groups * line) sum[v] = hn::Zero(d);
  for (Index j = 0; j < count; ++j) {
    WIDROW_UNROLL(g, Groups) {
      const double* from = sources + starts[g * count + j];
      const double* weight = weights + (g * count + j) * link_group;
      WIDROW_UNROLL(v, line) {
        const Index at = Index{v} * lanes;
        auto& total = sum[g * line + v];
        total = hn::MulAdd(hn::LoadU(d, weight + at), hn::LoadU(d, from + at), total);
      }
    }
  }
  WIDROW_UNROLL(v, Groups * line) sum[v] = hn::Mul(sum[v], hn::Set(d, links.gain));
  for (Index i = 0; i < dense_rows; ++i) {
    const auto input = hn::Set(d, i == 0 ? 1 : inputs[i - 1]);
    WIDROW_UNROLL(v, Groups * line)
    sum[v] = hn::MulAdd(input, hn::LoadU(d, dense[i] + first + Index{v} * lanes), sum[v]);
  }
  WIDROW_UNROLL(v, Groups * line) hn::StoreU(sum[v], d, net + first + Index{v} * lanes);
}

inline void net_input(const GroupedLinks& links, const double* sources, Block<const double> dense,
                      Index dense_rows, const double* inputs, double* net, Index length) {
  constexpr int together = std::min<int>(4, hn::MaxLanes(hn::ScalableTag<double>()));
  const Index groups = length / link_group;
  Index group = 0;
  for (; group + together <= groups; group += together)
    net_input_tile<together>(links, group, sources, dense, dense_rows, inputs, net);
  for (; group < groups; ++group)
    net_input_tile<1>(links, group, sources, dense, dense_rows, inputs, net);
}

/// Moves the values at `place` a share `rate` of the way to `goal`.
template <class D, class V>
HWY_INLINE V approach(D d, double* place, V rate, V goal) {
  const V old = hn::LoadU(d, place);
  const V moved = hn::MulAdd(rate, hn::Sub(goal, old), old);
  hn::StoreU(moved, d, place);
  return moved;
}

inline void blend(double leak, double* values, double* state, Index length) {
  const hn::ScalableTag<double> d;
  for (Index i = 0; i < length; i += hn::Lanes(d))
    hn::StoreU(approach(d, state + i, hn::Set(d, leak), hn::LoadU(d, values + i)), d, values + i);
}

inline void fire(Neurons neurons, double* currents, Index length) {
  const hn::ScalableTag<double> d;
  const auto one = hn::Set(d, 1);
  for (Index i = 0; i < length; i += hn::Lanes(d)) {
    const auto wait = hn::LoadU(d, neurons.waits + i);
    const auto potential = hn::IfThenElseZero(
        hn::Lt(wait, one), approach(d, neurons.potentials + i, hn::Set(d, neurons.membrane_rate),
                                    hn::LoadU(d, currents + i)));
    const auto fires = hn::Ge(potential, one);
    hn::StoreU(hn::IfThenZeroElse(fires, potential), d, neurons.potentials + i);
    hn::StoreU(hn::IfThenElse(fires, hn::Set(d, neurons.refractory),
                              hn::Max(hn::Sub(wait, one), hn::Zero(d))),
               d, neurons.waits + i);
    hn::StoreU(hn::IfThenElseZero(fires, one), d, currents + i);
    const auto goal = hn::IfThenElse(fires, one, hn::Set(d, trace_floor));
    approach(d, neurons.synapses + i, hn::LoadU(d, neurons.synapse_rates + i), goal);
    approach(d, neurons.traces + i, hn::Set(d, neurons.filter_rate), goal);
  }
}

template <class D>
HWY_INLINE void rotate_lanes(D d, double keep, double cosine, double sine, double* upper,
                             double* lower) {
  const auto a = hn::Mul(hn::Set(d, keep), hn::LoadU(d, upper));
  const auto b = hn::LoadU(d, lower);
  hn::StoreU(hn::MulAdd(hn::Set(d, cosine), a, hn::Mul(hn::Set(d, sine), b)), d, upper);
  hn::StoreU(hn::NegMulAdd(hn::Set(d, sine), a, hn::Mul(hn::Set(d, cosine), b)), d, lower);
}

inline void rotate_into(double* factor, double keep, double* row, Index size, bool solve) {
  const hn::ScalableTag<double> d;
  const Index lanes = hn::Lanes(d);
  // The same rotations take the right-hand side (0, ..., 0, 1) to R^-T row, an entry at a time.
  double remainder = 1;
  for (Index i = 0; i < size; factor += size - i, ++i) {
    const double diagonal = std::hypot(keep * factor[0], row[i]);
    const double cosine = keep * factor[0] / diagonal;
    const double sine = row[i] / diagonal;
    factor[0] = diagonal;
    Index j = 1;
    for (; i + j + lanes <= size; j += lanes)
      rotate_lanes(d, keep, cosine, sine, factor + j, row + i + j);
    for (; i + j < size; ++j)
      rotate_lanes(hn::CappedTag<double, 1>(), keep, cosine, sine, factor + j, row + i + j);
    row[i] = sine * remainder;
    remainder *= cosine;
  }
  for (Index i = size - 1; solve && i >= 0; --i) {
    factor -= size - i;
    auto sums = hn::Zero(d);
    Index j = 1;
    for (; i + j + lanes <= size; j += lanes)
      sums = hn::MulAdd(hn::LoadU(d, factor + j), hn::LoadU(d, row + i + j), sums);
    double sum = hn::GetLane(hn::SumOfLanes(d, sums));
    for (; i + j < size; ++j) sum += factor[j] * row[i + j];
    row[i] = (row[i] - sum) / factor[0];
  }
}

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
