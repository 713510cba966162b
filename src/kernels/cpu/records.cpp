#include "kernels/records.h"

#include <bit>
#include <cmath>
#include <numbers>
#include <ranges>

#include "kernels/cpu/dispatch.h"
#include "kernels/elementwise.h"
#include "kernels/products.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/records.cpp"
#include <hwy/foreach_target.h>

// Each builds on those before it.
// clang-format off
#include "kernels/cpu/elementwise-inl.h"
#include "kernels/cpu/products-inl.h"
#include "kernels/cpu/record_products-inl.h"
#include "kernels/cpu/sensitivities-inl.h"
#include "kernels/cpu/record_cells-inl.h"
#include "kernels/cpu/records-inl.h"
// clang-format on

#if HWY_ONCE
namespace widrow::kernels {

HWY_EXPORT(run_forward_float);
HWY_EXPORT(run_forward_double);
HWY_EXPORT(run_backward_float);
HWY_EXPORT(run_backward_double);
HWY_EXPORT(add_weight_gradient_float);
HWY_EXPORT(add_weight_gradient_double);
HWY_EXPORT(advance_sensitivities);
HWY_EXPORT(weigh_row_float);
HWY_EXPORT(weigh_row_double);
HWY_EXPORT(add_gram_float);
HWY_EXPORT(add_gram_double);

template <class T>
void run_forward(const Schedule& schedule, const T* weights, T* values, const Batch& batch) {
  WIDROW_DISPATCH(T, run_forward, schedule, weights, values, batch);
}

template <class T>
void run_backward(const Schedule& schedule, const T* weights, const T* values, T* slopes,
                  const Batch& batch, bool through_time) {
  WIDROW_DISPATCH(T, run_backward, schedule, weights, values, slopes, batch, through_time);
}

template <class T>
void add_weight_gradient(const Schedule& schedule, const T* weights, const T* values,
                         const T* slopes, const Batch& batch, T* gradient) {
  WIDROW_DISPATCH(T, add_weight_gradient, schedule, weights, values, slopes, batch, gradient);
}

void advance_sensitivities(const Schedule& schedule, const Recursion& recursion,
                           const double* weights, const double* values, const double* slopes,
                           Index steps, double* sensitivities) {
  HWY_DYNAMIC_DISPATCH(advance_sensitivities)
  (schedule, recursion, weights, values, slopes, steps, sensitivities);
}

template <class T>
void weigh_row(const double* row, Index length, double slope, double* gradient, double root,
               T* scaled) {
  WIDROW_DISPATCH(T, weigh_row, row, length, slope, gradient, root, scaled);
}

template <class T>
void add_gram(Block<const T> rows, Index count, Index size, Index first, Block<double> sums) {
  WIDROW_DISPATCH(T, add_gram, rows, count, size, first, sums);
}

template void run_forward(const Schedule&, const float*, float*, const Batch&);
template void run_forward(const Schedule&, const double*, double*, const Batch&);
template void run_backward(const Schedule&, const float*, const float*, float*, const Batch&, bool);
template void run_backward(const Schedule&, const double*, const double*, double*, const Batch&,
                           bool);
template void add_weight_gradient(const Schedule&, const float*, const float*, const float*,
                                  const Batch&, float*);
template void add_weight_gradient(const Schedule&, const double*, const double*, const double*,
                                  const Batch&, double*);
template void weigh_row(const double*, Index, double, double*, double, float*);
template void weigh_row(const double*, Index, double, double*, double, double*);
template void add_gram(Block<const float>, Index, Index, Index, Block<double>);
template void add_gram(Block<const double>, Index, Index, Index, Block<double>);

}  // namespace widrow::kernels
#endif
