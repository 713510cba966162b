// Compiled once for each instruction set, by reservoir.cpp. It has no include guard for that
// reason.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using GroupTag = hn::CappedTag<double, link_group>;
inline constexpr int group_lanes = hn::MaxLanes(GroupTag());

/// Calls finish(first unit, vectors) on the net inputs of `Groups` groups.
template <int Groups, class Finish>
HWY_INLINE void net_input_tile(const NetInput& net, Index group, const Finish& finish) {
  const GroupTag d;
  constexpr int line = link_group / group_lanes;
  const Index count = net.links.count;
  const std::int32_t* starts = net.links.starts + group * count;
  const double* weights = net.links.weights + group * count * link_group;
  const Index first = group * link_group;
  hn::Vec<GroupTag> sum[Groups * line];
  WIDROW_UNROLL(v, Groups * line) sum[v] = hn::Zero(d);
  for (Index j = 0; j < count; ++j) {
    WIDROW_UNROLL(g, Groups) {
      const double* from = net.sources + starts[g * count + j];
      const double* weight = weights + (g * count + j) * link_group;
      WIDROW_UNROLL(v, line) {
        const Index at = Index{v} * group_lanes;
        auto& total = sum[g * line + v];
        total = hn::MulAdd(hn::LoadU(d, weight + at), hn::LoadU(d, from + at), total);
      }
    }
  }
  WIDROW_UNROLL(v, Groups * line) sum[v] = hn::Mul(sum[v], hn::Set(d, net.links.gain));
  for (Index i = net.noise ? -1 : 0; i < net.dense_rows; ++i) {
    const auto factor = hn::Set(d, i > 0 ? net.inputs[i - 1] : 1);
    const double* row = (i < 0 ? net.noise : net.dense[i]) + first;
    WIDROW_UNROLL(v, Groups * line)
    sum[v] = hn::MulAdd(factor, hn::LoadU(d, row + Index{v} * group_lanes), sum[v]);
  }
  finish(first, sum);
}

/// Several groups at once give the processor independent work.
template <class Finish>
HWY_INLINE void for_each_net_input(const NetInput& net, Index length, const Finish& finish) {
  constexpr int together = std::min(3, group_lanes);
  const Index groups = length / link_group;
  Index group = 0;
  for (; group + together <= groups; group += together)
    net_input_tile<together>(net, group, finish);
  for (; group < groups; ++group) net_input_tile<1>(net, group, finish);
}

struct StoreNet {
  template <int Count>
  HWY_INLINE void operator()(Index first, hn::Vec<GroupTag> (&net)[Count]) const {
    WIDROW_UNROLL(v, Count) hn::StoreU(net[v], GroupTag(), out + first + Index{v} * group_lanes);
  }
  double* out;
};

/// A step must finish before the next can start, so this tanh is built for a short chain: half that
/// of activate()'s, at the price of an error of 1e-15 that is not relative. With p / q the [7/6]
/// Padé approximant of tanh(n / 8), e^(2n) is ((q + p) / (q - p))^8.
struct StoreLeakyTanh {
  template <int Count>
  HWY_INLINE void operator()(Index first, hn::Vec<GroupTag> (&net)[Count]) const {
    const GroupTag d;
    hn::Vec<GroupTag> up[Count];
    hn::Vec<GroupTag> down[Count];
    WIDROW_UNROLL(v, Count) {
      const auto n = hn::Min(hn::Max(net[v], hn::Set(d, -19)), hn::Set(d, 19));
      const auto s = hn::Mul(n, n);
      auto p = hn::Add(s, hn::Set(d, 378 * 0x1p6));
      p = hn::MulAdd(hn::MulAdd(p, s, hn::Set(d, 17325 * 0x1p12)), s, hn::Set(d, 135135 * 0x1p18));
      auto q = hn::MulAdd(s, hn::Set(d, 28 * 0x1p3), hn::Set(d, 3150 * 0x1p9));
      q = hn::MulAdd(hn::MulAdd(q, s, hn::Set(d, 62370 * 0x1p15)), s, hn::Set(d, 135135 * 0x1p21));
      up[v] = hn::MulAdd(p, n, q);
      down[v] = hn::NegMulAdd(p, n, q);
    }
    WIDROW_UNROLL(squaring, 3) WIDROW_UNROLL(v, Count) {
      up[v] = hn::Mul(up[v], up[v]);
      down[v] = hn::Mul(down[v], down[v]);
    }
    WIDROW_UNROLL(v, Count) {
      const Index at = first + Index{v} * group_lanes;
      const auto old = hn::LoadU(d, state + at);
      const auto goal = hn::Div(hn::Sub(up[v], down[v]), hn::Add(up[v], down[v]));
      hn::StoreU(hn::MulAdd(hn::Set(d, leak), hn::Sub(goal, old), old), d, out + at);
    }
  }
  double leak;
  const double* state;
  double* out;
};

inline void net_input(const NetInput& net, double* out, Index length) {
  for_each_net_input(net, length, StoreNet{out});
}

inline void echo_step(const NetInput& net, double leak, double* state, double* out, Index length) {
  for_each_net_input(net, length, StoreLeakyTanh{leak, state, out});
  std::copy_n(out, length, state);
}

/// Moves the values at `place` a share `rate` of the way to `goal`.
template <class D, class V>
HWY_INLINE V approach(D d, double* place, V rate, V goal) {
  const V old = hn::LoadU(d, place);
  const V moved = hn::MulAdd(rate, hn::Sub(goal, old), old);
  hn::StoreU(moved, d, place);
  return moved;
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
