#pragma once

#include <type_traits>

/// A loop of `count` turns that is written out in full, so that arrays it indexes become registers.
// NOLINTBEGIN(bugprone-macro-parentheses): i is being declared
#ifdef __GNUC__
#define WIDROW_UNROLL(i, count) _Pragma("GCC unroll 32") for (int i = 0; (i) < (count); ++(i))
#else
#define WIDROW_UNROLL(i, count) for (int i = 0; (i) < (count); ++(i))
#endif
// NOLINTEND(bugprone-macro-parentheses)

/// Calls NAME_float or NAME_double, whichever suits T, on the best instruction set.
#define WIDROW_DISPATCH(T, NAME, ...)                \
  if constexpr (std::is_same_v<T, float>)            \
    HWY_DYNAMIC_DISPATCH(NAME##_float)(__VA_ARGS__); \
  else                                               \
    HWY_DYNAMIC_DISPATCH(NAME##_double)(__VA_ARGS__)
