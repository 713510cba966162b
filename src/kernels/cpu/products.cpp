#include "kernels/products.h"

#include <algorithm>
#include <cmath>

#include "kernels/cpu/dispatch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/products.cpp"
#include <hwy/foreach_target.h>

#include "kernels/cpu/products-inl.h"

#if HWY_ONCE
namespace widrow::kernels {

HWY_EXPORT(multiply_float);
HWY_EXPORT(multiply_double);
HWY_EXPORT(add_dot_products_float);
HWY_EXPORT(add_dot_products_double);
HWY_EXPORT(add_pair_products_float);
HWY_EXPORT(add_pair_products_double);
HWY_EXPORT(eliminate);

template <class T>
void multiply(Strided<T> a, Block<const T> b, Block<T> c, Index rows, Index depth, Index length,
              Update update) {
  WIDROW_DISPATCH(T, multiply, a, b, c, rows, depth, length, update);
}

template <class T>
void add_dot_products(Block<const T> a, Index a_rows, Block<const T> b, Index b_rows, Index length,
                      Block<double> sums) {
  WIDROW_DISPATCH(T, add_dot_products, a, a_rows, b, b_rows, length, sums);
}

template <class T>
void add_pair_products(Block<const T> features, Index term_step, std::span<const Pair> left,
                       std::span<const Pair> right, Index length, Block<double> sums) {
  WIDROW_DISPATCH(T, add_pair_products, features, term_step, left, right, length, sums);
}

bool eliminate(const double* pivot, double* panel, Index depth) {
  return HWY_DYNAMIC_DISPATCH(eliminate)(pivot, panel, depth);
}

template void multiply(Strided<float>, Block<const float>, Block<float>, Index, Index, Index,
                       Update);
template void multiply(Strided<double>, Block<const double>, Block<double>, Index, Index, Index,
                       Update);
template void add_dot_products(Block<const float>, Index, Block<const float>, Index, Index,
                               Block<double>);
template void add_dot_products(Block<const double>, Index, Block<const double>, Index, Index,
                               Block<double>);
template void add_pair_products(Block<const float>, Index, std::span<const Pair>,
                                std::span<const Pair>, Index, Block<double>);
template void add_pair_products(Block<const double>, Index, std::span<const Pair>,
                                std::span<const Pair>, Index, Block<double>);

}  // namespace widrow::kernels
#endif
