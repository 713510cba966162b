// Compiled once for each instruction set, by stochastic.cpp. It has no include guard for that
// reason.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Columns from `first` on, in strips `Vectors` wide and then in narrower ones. A strip of b stays
/// in the cache while every row passes over it.
template <int Vectors>
void add_sparse_strips(const SparseRows& a, const float* b, Block<float> c, Index first,
                       Index length, float keep) {
  const hn::ScalableTag<float> d;
  const Index lanes = hn::Lanes(d);
  for (; first + Vectors * lanes <= length; first += Vectors * lanes) {
    const SparseRows::Entry* entry = a.entries.data();
    for (Index i = 0; i + 1 < std::ssize(a.starts); ++i) {
      float* out = c[i] + first;
      hn::Vec<decltype(d)> sum[Vectors];
      WIDROW_UNROLL(j, Vectors) sum[j] = hn::Zero(d);
      for (const auto* end = a.entries.data() + a.starts[i + 1]; entry != end; ++entry) {
        const auto value = hn::Set(d, entry->value);
        const float* row = b + first + entry->offset;
        WIDROW_UNROLL(j, Vectors) sum[j] = hn::MulAdd(value, hn::LoadU(d, row + j * lanes), sum[j]);
      }
      if (keep != 0) {
        WIDROW_UNROLL(j, Vectors) {
          sum[j] = hn::MulAdd(hn::Set(d, keep), hn::LoadU(d, out + j * lanes), sum[j]);
        }
      }
      WIDROW_UNROLL(j, Vectors) hn::StoreU(sum[j], d, out + j * lanes);
    }
  }
  if constexpr (Vectors > 1) add_sparse_strips<Vectors / 2>(a, b, c, first, length, keep);
}

inline void add_sparse_rows(const SparseRows& a, const float* b, Block<float> c, Index length,
                            float keep) {
  add_sparse_strips<8>(a, b, c, 0, length, keep);
}

inline void draw_bits(float* probabilities, const std::uint16_t* random, Index length) {
  const hn::ScalableTag<float> d;
  const hn::RebindToSigned<decltype(d)> whole;
  const hn::Rebind<std::uint16_t, decltype(d)> narrow;
  for (Index i = 0; i < length; i += hn::Lanes(d)) {
    const auto number = hn::ConvertTo(d, hn::PromoteTo(whole, hn::LoadU(narrow, random + i)));
    const auto uniform = hn::MulAdd(number, hn::Set(d, 0x1p-16F), hn::Set(d, 0x1p-17F));
    const auto is_on = hn::Lt(uniform, hn::LoadU(d, probabilities + i));
    hn::StoreU(hn::IfThenElseZero(is_on, hn::Set(d, 1)), d, probabilities + i);
  }
}

// With f = sum_j J_ij s_j + h_i and M the sum of the spins, flipping s_i adds
// -2 s_i (f + 2 balance (M - s_i)) to E.
inline void sweep_spins(const SpinSystem& system, float temperature, const float* noise,
                        const std::uint16_t* offsets, float* spins) {
  const hn::ScalableTag<float> d;
  constexpr Index lanes = hn::MaxLanes(d);
  constexpr int parts = replicas / lanes;
  hn::Vec<decltype(d)> total[parts];
  WIDROW_UNROLL(p, parts) total[p] = hn::Zero(d);
  const bool is_balanced = system.balance != 0;
  for (Index i = 0; i < system.size && is_balanced; ++i) {
    WIDROW_UNROLL(p, parts)
    total[p] = hn::Add(total[p], hn::Load(d, spins + i * replicas + p * lanes));
  }
  for (Index i = 0; i < system.size; ++i) {
    hn::Vec<decltype(d)> field[parts];
    WIDROW_UNROLL(p, parts) field[p] = hn::Set(d, system.fields[i]);
    for (Index k = system.starts[i]; k < system.starts[i + 1]; ++k) {
      const auto coupling = hn::Set(d, system.couplings[k]);
      const float* other = spins + system.neighbors[k] * replicas;
      WIDROW_UNROLL(p, parts)
      field[p] = hn::MulAdd(coupling, hn::Load(d, other + p * lanes), field[p]);
    }
    WIDROW_UNROLL(p, parts) {
      float* own = spins + i * replicas + p * lanes;
      const auto spin = hn::Load(d, own);
      const auto others = hn::Sub(total[p], spin);
      if (is_balanced) field[p] = hn::MulAdd(hn::Set(d, 2 * system.balance), others, field[p]);
      const auto allowed =
          hn::Mul(hn::Set(d, -temperature / 2), hn::LoadU(d, noise + offsets[i] + p * lanes));
      const auto next =
          hn::IfThenElse(hn::Gt(hn::Mul(spin, field[p]), allowed), hn::Neg(spin), spin);
      hn::Store(next, d, own);
      total[p] = hn::Add(others, next);
    }
  }
}

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
