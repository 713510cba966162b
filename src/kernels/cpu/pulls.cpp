#include "kernels/pulls.h"

#include "kernels/cpu/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/pulls.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <Norm N>
void add_pulls_by(const double* w, Index first, const double* z, double* pulls) {
  const hn::ScalableTag<double> d;
  const Index lanes = hn::Lanes(d);
  constexpr int vectors = panel_width / hn::MaxLanes(d);
  constexpr double factor = N == Norm::squares ? 2 : 1;
  hn::Vec<decltype(d)> columns[vectors];
  WIDROW_UNROLL(j, vectors) columns[j] = hn::Zero(d);
  for (Index i = 0; i < first + panel_width; ++i, w += panel_width) {
    const auto own = hn::Set(d, z[i]);
    auto row = hn::Zero(d);
    WIDROW_UNROLL(j, vectors) {
      const auto gap = hn::Sub(hn::LoadU(d, z + first + j * lanes), own);
      auto pull = hn::LoadU(d, w + j * lanes);
      if constexpr (N == Norm::squares)
        pull = hn::Mul(pull, gap);
      else
        pull = hn::IfThenZeroElse(hn::Eq(gap, hn::Zero(d)),
                                  hn::Xor(pull, hn::And(gap, hn::SignBit(d))));
      columns[j] = hn::Add(columns[j], pull);
      row = hn::Add(row, pull);
    }
    pulls[i] -= factor * hn::GetLane(hn::SumOfLanes(d, row));
  }
  WIDROW_UNROLL(j, vectors) {
    double* at = pulls + first + j * lanes;
    hn::StoreU(hn::MulAdd(hn::Set(d, factor), columns[j], hn::LoadU(d, at)), d, at);
  }
}

void add_pulls(Norm norm, const double* w, Index first, const double* z, double* pulls) {
  (norm == Norm::squares ? add_pulls_by<Norm::squares> : add_pulls_by<Norm::manhattan>)(w, first, z,
                                                                                        pulls);
}

}  // namespace widrow::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace widrow::kernels {

HWY_EXPORT(add_pulls);

void add_pulls(Norm norm, const double* w, Index first, const double* z, double* pulls) {
  HWY_DYNAMIC_DISPATCH(add_pulls)(norm, w, first, z, pulls);
}

}  // namespace widrow::kernels
#endif
