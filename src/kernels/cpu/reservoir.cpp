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
HWY_EXPORT(echo_step);
HWY_EXPORT(fire);
HWY_EXPORT(rotate_into);

void net_input(const NetInput& net, double* out, Index length) {
  HWY_DYNAMIC_DISPATCH(net_input)(net, out, length);
}

void echo_step(const NetInput& net, double leak, double* state, double* out, Index length) {
  HWY_DYNAMIC_DISPATCH(echo_step)(net, leak, state, out, length);
}

void fire(const Neurons& neurons, double* currents, Index length) {
  HWY_DYNAMIC_DISPATCH(fire)(neurons, currents, length);
}

void rotate_into(double* factor, double keep, double* row, Index size, bool solve) {
  HWY_DYNAMIC_DISPATCH(rotate_into)(factor, keep, row, size, solve);
}

}  // namespace widrow::kernels
#endif
