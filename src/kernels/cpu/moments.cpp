#include "kernels/moments.h"

#include "kernels/cpu/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/moments.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::ScalableTag<double>;
/// Independent sums, so that each need not wait for the one before.
inline constexpr int chains = HWY_MIN(4, 2 * row_multiple<double> / hn::MaxLanes(Doubles()));

inline void scaled_squares(Block<const double> x, const double* centre, const double* scale,
                           Index rows, Index length, double* out) {
  const Doubles d;
  const Index lanes = hn::Lanes(d);
  for (Index n = 0; n < length; n += chains * lanes) {
    hn::Vec<Doubles> sum[chains];
    WIDROW_UNROLL(i, chains) sum[i] = hn::Zero(d);
    for (Index j = 0; j < rows; ++j) {
      WIDROW_UNROLL(i, chains) {
        const auto offset = hn::Sub(hn::LoadU(d, x[j] + n + i * lanes), hn::Set(d, centre[j]));
        const auto scaled = hn::Mul(offset, hn::Set(d, scale[j]));
        sum[i] = hn::MulAdd(scaled, scaled, sum[i]);
      }
    }
    WIDROW_UNROLL(i, chains) hn::StoreU(sum[i], d, out + n + i * lanes);
  }
}

inline void weigh_offsets(Block<const double> x, const double* centre, const double* weight,
                          Index rows, Index length, Block<double> out) {
  const Doubles d;
  for (Index n = 0; n < length; n += hn::Lanes(d))
    hn::StoreU(hn::Sqrt(hn::LoadU(d, weight + n)), d, out[rows] + n);
  for (Index j = 0; j < rows; ++j) {
    const auto middle = hn::Set(d, centre[j]);
    for (Index n = 0; n < length; n += hn::Lanes(d))
      hn::StoreU(hn::Mul(hn::Sub(hn::LoadU(d, x[j] + n), middle), hn::LoadU(d, out[rows] + n)), d,
                 out[j] + n);
  }
}

inline void add_moments(Block<const double> x, const double* centre, const double* weight,
                        Index rows, Index length, double* first, double* second) {
  const Doubles d;
  const Index lanes = hn::Lanes(d);
  for (Index j = 0; j < rows; ++j) {
    hn::Vec<Doubles> sum[2][chains];
    WIDROW_UNROLL(i, chains) sum[0][i] = sum[1][i] = hn::Zero(d);
    for (Index n = 0; n < length; n += chains * lanes) {
      WIDROW_UNROLL(i, chains) {
        const auto offset = hn::Sub(hn::LoadU(d, x[j] + n + i * lanes), hn::Set(d, centre[j]));
        const auto weighed = hn::Mul(offset, hn::LoadU(d, weight + n + i * lanes));
        sum[0][i] = hn::Add(sum[0][i], weighed);
        sum[1][i] = hn::MulAdd(weighed, offset, sum[1][i]);
      }
    }
    WIDROW_UNROLL(m, 2) WIDROW_UNROLL(i, chains - 1) sum[m][0] = hn::Add(sum[m][0], sum[m][i + 1]);
    first[j] += hn::GetLane(hn::SumOfLanes(d, sum[0][0]));
    second[j] += hn::GetLane(hn::SumOfLanes(d, sum[1][0]));
  }
}

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace widrow::kernels {

HWY_EXPORT(scaled_squares);
HWY_EXPORT(weigh_offsets);
HWY_EXPORT(add_moments);

void scaled_squares(Block<const double> x, const double* centre, const double* scale, Index rows,
                    Index length, double* out) {
  HWY_DYNAMIC_DISPATCH(scaled_squares)(x, centre, scale, rows, length, out);
}

void weigh_offsets(Block<const double> x, const double* centre, const double* weight, Index rows,
                   Index length, Block<double> out) {
  HWY_DYNAMIC_DISPATCH(weigh_offsets)(x, centre, weight, rows, length, out);
}

void add_moments(Block<const double> x, const double* centre, const double* weight, Index rows,
                 Index length, double* first, double* second) {
  HWY_DYNAMIC_DISPATCH(add_moments)(x, centre, weight, rows, length, first, second);
}

}  // namespace widrow::kernels
#endif
