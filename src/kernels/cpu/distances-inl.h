// Compiled once for each instruction set, by distances.cpp. It has no include guard for that
// reason.
#include <hwy/highway.h>

#include "kernels/cpu/exp-inl.h"

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {

/// Eight sums at a time keep the arithmetic units busy.
template <class T>
inline constexpr int pair_vectors =
    std::min<int>(8, pair_panel<T> / hn::MaxLanes(hn::ScalableTag<T>()));

template <Norm N, int Height, class T>
HWY_INLINE void pair_tile(Block<const T> a, const T* panel, Index depth, Block<T> out) {
  const hn::ScalableTag<T> d;
  const Index lanes = hn::Lanes(d);
  constexpr int vectors = pair_vectors<T>;
  hn::Vec<decltype(d)> sum[Height][vectors];
  WIDROW_UNROLL(i, Height) WIDROW_UNROLL(j, vectors) sum[i][j] = hn::Zero(d);
  for (Index k = 0; k < depth; ++k, panel += pair_panel<T>) {
    WIDROW_UNROLL(i, Height) {
      const auto left = hn::Set(d, a[i][k]);
      WIDROW_UNROLL(j, vectors) {
        const auto gap = hn::Sub(left, hn::LoadU(d, panel + j * lanes));
        sum[i][j] =
            N == Norm::squares ? hn::MulAdd(gap, gap, sum[i][j]) : hn::Add(hn::Abs(gap), sum[i][j]);
      }
    }
  }
  WIDROW_UNROLL(i, Height) WIDROW_UNROLL(j, vectors) hn::StoreU(sum[i][j], d, out[i] + j * lanes);
}

template <Norm N, int Height, class T>
void pair_strip(Block<const T> a, Index rows, const T* panels, Index count, Index depth,
                Block<T> out) {
  const Index step = pair_vectors<T> * hn::Lanes(hn::ScalableTag<T>());
  for (; rows >= Height; rows -= Height, a = a.from(Height), out = out.from(Height))
    for (Index p = 0; p < count; ++p)
      for (Index j = 0; j < pair_panel<T>; j += step)
        pair_tile<N, Height, T>(a, panels + p * depth * pair_panel<T> + j, depth,
                                {out.data + p * pair_panel<T> + j, out.stride});
  if constexpr (Height > 1)
    if (rows > 0) pair_strip<N, 1>(a, rows, panels, count, depth, out);
}

template <class T>
void pair_panels(Norm norm, Block<const T> a, Index rows, const T* panels, Index count, Index depth,
                 Block<T> out) {
  constexpr int height = 8 / pair_vectors<T>;
  if (norm == Norm::squares)
    pair_strip<Norm::squares, height>(a, rows, panels, count, depth, out);
  else
    pair_strip<Norm::manhattan, height>(a, rows, panels, count, depth, out);
}

template <Profile P, class D, class V>
HWY_INLINE V profile_of(D d, V distance) {
  using T = hn::TFromD<D>;
  if constexpr (P == Profile::none) return distance;
  const V r = hn::Min(P == Profile::exponential ? distance : hn::Sqrt(distance),
                      hn::Set(d, -least_exponent<T>));
  const V one = hn::Set(d, 1);
  V value = exp_of_negative(d, hn::Neg(r));
  if constexpr (P == Profile::matern32) value = hn::Mul(value, hn::Add(one, r));
  if constexpr (P == Profile::matern52)
    value = hn::Mul(value, hn::MulAdd(hn::MulAdd(hn::Set(d, T{1} / 3), r, one), r, one));
  return hn::IfThenElse(hn::IsNaN(distance), distance, value);
}

/// The last few values go through the same instructions as the rest, to get the same bits.
template <Profile P, class T>
void profile_each(T scale, T* values, Index size) {
  const hn::ScalableTag<T> d;
  const Index lanes = hn::Lanes(d);
  const Index whole = size / lanes * lanes;
  T rest[hn::MaxLanes(d)] = {};
  std::copy(values + whole, values + size, rest);
  for (Index n = 0; n < size; n += lanes) {
    T* const at = n < whole ? values + n : rest;
    hn::StoreU(profile_of<P>(d, hn::Mul(hn::LoadU(d, at), hn::Set(d, scale))), d, at);
  }
  std::copy_n(rest, size - whole, values + whole);
}

template <class T>
void profile_values(Profile profile, T scale, T* values, Index size) {
  using enum Profile;
  switch (profile) {
    case none: return scale == 1 ? void() : profile_each<none>(scale, values, size);
    case exponential: return profile_each<exponential>(scale, values, size);
    case matern12: return profile_each<matern12>(scale, values, size);
    case matern32: return profile_each<matern32>(scale, values, size);
    case matern52: return profile_each<matern52>(scale, values, size);
  }
}

// Highway dispatches on plain function names.
inline constexpr auto& pair_panels_float = pair_panels<float>;
inline constexpr auto& pair_panels_double = pair_panels<double>;
inline constexpr auto& profile_values_float = profile_values<float>;
inline constexpr auto& profile_values_double = profile_values<double>;

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
