#include "kernels/reservoir.h"

#include <algorithm>
#include <cmath>

#include "kernels/cpu/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/reservoir.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/reservoir-inl.h"

#if HWY_ONCE
namespace widrow::kernels {

HWY_EXPORT(net_input);
HWY_EXPORT(blend);
HWY_EXPORT(fire);
HWY_EXPORT(rotate_into);

void net_input(const GroupedLinks& links, const double* sources, Block<const double> dense,
               Index dense_rows, const double* inputs, double* net, Index length) {
  HWY_DYNAMIC_DISPATCH(net_input)(links, sources, dense, dense_rows, inputs, net, length);
}

void blend(double leak, double* values, double* state, Index length) {
  HWY_DYNAMIC_DISPATCH(blend)(leak, values, state, length);
}

void fire(const Neurons& neurons, double* currents, Index length) {
  HWY_DYNAMIC_DISPATCH(fire)(neurons, currents, length);
}

void rotate_into(double* factor, double keep, double* row, Index size, bool solve) {
  HWY_DYNAMIC_DISPATCH(rotate_into)(factor, keep, row, size, solve);
}

}  // namespace widrow::kernels
#endif
