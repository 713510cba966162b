// The exponential of a negative number. Compiled once for each instruction set, by the files that
// include it, after <bit>, <numbers> and dispatch.h. It has no include guard for that reason.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// sum_{i < Count} r^i / (First + i)!, by Estrin's scheme, whose chain of dependent steps is short.
/// powers[k] is r^(2^k).
template <int First, int Count, class D, class V>
HWY_INLINE V exp_series(D d, const V (&powers)[4]) {
  if constexpr (Count == 1) {
    double factorial = 1;
    WIDROW_UNROLL(i, First) factorial *= i + 1;
    return hn::Set(d, static_cast<hn::TFromD<D>>(1 / factorial));
  } else {
    constexpr int level = std::bit_width(Count - 1U) - 1;
    constexpr int low = 1 << level;
    return hn::MulAdd(exp_series<First + low, Count - low>(d, powers), powers[level],
                      exp_series<First, low>(d, powers));
  }
}

/// Below this, e^x is taken to be constant.
template <class T>
inline constexpr T least_exponent = std::is_same_v<T, float> ? -60 : -690;

/// Splits e^x, for x <= 0, into scale * (1 + fraction), where the scale is a power of two. Results
/// stop short of the denormal range, where arithmetic is slow. It takes half the time of Highway's
/// Exp, which must serve every x, and transfer functions are most of a small network's forward
/// pass.
template <class D, class V>
HWY_INLINE V split_exp(D d, V x, V& scale) {
  using T = hn::TFromD<D>;
  constexpr bool single = std::is_same_v<T, float>;
  constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  x = hn::Max(x, hn::Set(d, least_exponent<T>));
  // Adding this rounds x / ln 2 to a whole number k, and leaves k's biased exponent in the low
  // bits.
  const V shifter = hn::Set(
      d, static_cast<T>(1.5 * (1ULL << fraction_bits) + std::numeric_limits<T>::max_exponent - 1));
  const V shifted = hn::MulAdd(x, hn::Set(d, std::numbers::log2e_v<T>), shifter);
  const V k = hn::Sub(shifted, shifter);
  scale =
      hn::BitCast(d, hn::ShiftLeft<fraction_bits>(hn::BitCast(hn::RebindToUnsigned<D>(), shifted)));
  // r = x - k ln 2, with ln 2 in two parts so that the first product is exact.
  constexpr double ln2_high = 355.0 / 512;
  constexpr double ln2_low = -2.121944400546905827679e-4;
  V powers[4] = {hn::NegMulAdd(k, hn::Set(d, static_cast<T>(ln2_low)),
                               hn::NegMulAdd(k, hn::Set(d, T{ln2_high}), x))};
  WIDROW_UNROLL(i, 3) powers[i + 1] = hn::Mul(powers[i], powers[i]);
  return hn::MulAdd(exp_series<2, single ? 6 : 12>(d, powers), powers[1], powers[0]);
}

template <class D, class V>
HWY_INLINE V exp_of_negative(D d, V x) {
  V scale;
  const V fraction = split_exp(d, x, scale);
  return hn::MulAdd(scale, fraction, scale);
}

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
