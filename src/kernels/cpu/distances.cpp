#include "kernels/distances.h"

#include <algorithm>
#include <bit>
#include <numbers>

#include "kernels/cpu/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/distances.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/distances-inl.h"

#if HWY_ONCE
namespace widrow::kernels {

HWY_EXPORT(pair_panels_float);
HWY_EXPORT(pair_panels_double);
HWY_EXPORT(profile_values_float);
HWY_EXPORT(profile_values_double);

template <class T>
void pair_panels(Norm norm, Block<const T> a, Index rows, const T* panels, Index count, Index depth,
                 Block<T> out) {
  WIDROW_DISPATCH(T, pair_panels, norm, a, rows, panels, count, depth, out);
}

template <class T>
void profile_values(Profile profile, T scale, T* values, Index size) {
  WIDROW_DISPATCH(T, profile_values, profile, scale, values, size);
}

template void pair_panels(Norm, Block<const float>, Index, const float*, Index, Index,
                          Block<float>);
template void pair_panels(Norm, Block<const double>, Index, const double*, Index, Index,
                          Block<double>);
template void profile_values(Profile, float, float*, Index);
template void profile_values(Profile, double, double*, Index);

}  // namespace widrow::kernels
#endif
