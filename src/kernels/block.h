#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

#include "widrow/core/index.h"

namespace widrow::kernels {

/// The widest vector that any kernel uses, which is also a cache line.
inline constexpr Index vector_bytes = 64;

/// Kernels work on whole vectors: the length of each row that they are given is a multiple of this.
template <class T>
inline constexpr Index row_multiple = vector_bytes / sizeof(T);

/// A distance between rows of up to `length` values, float or double. It is an odd multiple of a
/// cache line of floats, so that a column does not crowd into a few cache sets.
constexpr Index row_stride(Index length) {
  return (divide_up(length, row_multiple<float>) | 1) * row_multiple<float>;
}

/// Rows of numbers in someone else's memory. In a network's passes a row is one unit's values for
/// a run of samples, so that vectors lie along the samples and no layer size needs padding.
template <class T>
struct Block {
  T* data;
  Index stride;

  T* operator[](Index row) const { return data + row * stride; }
  Block from(Index row) const { return {(*this)[row], stride}; }
  operator Block<const T>() const  // NOLINT(google-explicit-constructor)
    requires(!std::is_const_v<T>)
  {
    return {data, stride};
  }
};

/// Uninitialised memory, aligned for the kernels, that grows when it must.
template <class T>
class Buffer {
 public:
  /// Room for `size` values. The contents are lost if that is more than before.
  T* reserve(Index size) {
    if (size > capacity_) {
      data_.reset(static_cast<T*>(::operator new(size * sizeof(T), alignment)));
      capacity_ = size;
    }
    return data_.get();
  }
  Block<T> block(Index rows, Index stride) { return {reserve(rows * stride), stride}; }
  T* data() const { return data_.get(); }

 private:
  static constexpr std::align_val_t alignment{vector_bytes};
  struct Release {
    void operator()(T* memory) const { ::operator delete(memory, alignment); }
  };
  std::unique_ptr<T, Release> data_;
  Index capacity_ = 0;
};

}  // namespace widrow::kernels
