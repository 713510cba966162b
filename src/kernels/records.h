// Arithmetic for networks that run step by step. T is float or double.
//
// A *record* holds all that one step of one sequence computes, in slots that are padded to whole
// vectors. Vectors lie along a layer's units, so one sequence runs as well as many, and lengths may
// differ freely. A sequence's records follow each other in memory, so a delay is a negative offset.
// Derivatives by the values of a record, its *slopes*, are a second record of the same shape.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kernels/block.h"
#include "widrow/kernels/transfer.h"

namespace widrow::kernels {

/// A matrix of `depth` rows and `width` columns, stored in panels one cache line wide.
struct Panels {
  Index start = 0;  ///< In the array of all weights.
  Index depth = 0;
  Index width = 0;
  Index line = 1;  ///< row_multiple<T>

  Index at(Index row, Index column) const {
    return start + (column / line * depth + row) * line + column % line;
  }
  Index size() const { return depth * round_up(width, line); }
};

/// Values that an operation reads from its own step or an earlier one.
struct Tap {
  Index slot = 0;
  Index size = 0;
  Index delay = 0;
  bool has_slope = false;  ///< Taps with slopes come after those without.
};

/// Below, u is what the taps read, end to end.
enum class Opcode {
  product,    ///< out = W u
  distance,   ///< out_i = sign |w_i - u|
  normalize,  ///< out = u / saved, where saved = sum(u), or 1 if that is 0
  add,        ///< out = a + b
  multiply,   ///< out = a b
  activate,   ///< out = transfer(a); saved = its slope, unless it is tanh
  blend,      ///< out = u + rate (a - u), with the rates as the one row of W
  force,      ///< out = b, or a where b is NaN
  lstm,       ///< a becomes the gates; b = the cell, whose past is u; saved = tanh(b)
  gru,        ///< a becomes the gates; b = the net inputs from the layer itself; u = its past
};

struct Operation {
  Opcode code = Opcode::product;
  Index size = 0;  ///< Of each block of results.
  Index blocks = 1;
  Index pitch = 0;  ///< The distance between blocks.
  Index out = 0;
  Index a = 0;
  Index b = 0;
  Index saved = 0;
  Transfer transfer = Transfer::linear;
  double sign = 1;
  bool shares_a = false;  ///< For activate: later steps read `a` too, and have added to its slopes.

  std::vector<Tap> taps;
  Rows reads;  ///< The offset of each element of u.
  /// The slopes by the last `sloped` elements of u go to this slot, and from there to their
  /// sources.
  Index entering = 0;
  Index sloped = 0;

  Panels weights;     ///< A row for each element of u, and a column for each place in `out`.
  Panels transposed;  ///< A row for each of `units`, and a column for each sloped element of u.
  Rows units;         ///< The places in `out` that are not padding.
  Rows learning;      ///< The elements of u whose weights learn.

  Index gradient = 0;  ///< Where that of `weights` starts. It is row-major, and not in panels.

  Index gradient_stride() const {
    return (divide_up(weights.width, weights.line) | 1) * weights.line;
  }
  Index gradient_at(Index k, Index place) const { return gradient + k * gradient_stride() + place; }
  Index extent() const { return (blocks - 1) * pitch + size; }
};

/// Operations that run in order: over many steps at once or, in a loop, a step at a time.
struct Stage {
  std::vector<Operation> operations;
  bool is_loop = false;
};

struct Schedule {
  std::vector<Stage> stages;
  Index width = 0;  ///< Of a record.
  /// All that taps read lies before this offset. Slopes there are sums, and must start at zero; the
  /// rest are written once.
  Index tapped = 0;
};

/// The offsets of some records, step by step.
struct Batch {
  Rows values;
  Rows slopes;  ///< Needed only for derivatives.
  Rows ends;    ///< Where each step's records end in the lists.
};

/// For a few whole cache lines, where a call to memset would cost more than the stores.
template <class T>
void clear_lines(T* values, Index size) {
  for (Index i = 0; i < size; i += row_multiple<T>) std::fill_n(values + i, row_multiple<T>, T{0});
}

template <class T>
void run_forward(const Schedule& schedule, const T* weights, T* values, const Batch& batch);

/// Finds the slopes by what each operation reads, last operation first. Unless `through_time`,
/// the slopes by delayed values stay in the `entering` slots.
template <class T>
void run_backward(const Schedule& schedule, const T* weights, const T* values, T* slopes,
                  const Batch& batch, bool through_time);

/// After run_backward.
template <class T>
void add_weight_gradient(const Schedule& schedule, const T* weights, const T* values,
                         const T* slopes, const Batch& batch, T* gradient);

/// Sensitivities, the derivatives of some values by the weights that learn, follow
///     S_r(t) = direct_r(t) + sum_c A_rc(t) S_c(t - delay_c).
/// Their columns go by operation, then by element of u, then by unit.
struct Recursion {
  Index rows = 0;
  Index stride =
      0;  ///< A multiple of row_multiple<float>, with room for a vector past the columns.
  Rows coefficients;  ///< Where A_rc is, in the slopes of value r.
  Rows sources;       ///< Where S_c is, from the step's first row.
};

/// Writes `steps` times `rows` rows. `values` is the first
/// step's record, and `slopes` has a record for each row, from run_backward not through time.
void advance_sensitivities(const Schedule& schedule, const Recursion& recursion,
                           const double* weights, const double* values, const double* slopes,
                           Index steps, double* sensitivities);

/// gradient += slope * row and, unless it is null, scaled = root * row.
template <class T>
void weigh_row(const double* row, Index length, double slope, double* gradient, double root,
               T* scaled);

/// The columns that add_gram takes at once.
inline constexpr Index gram_width = 48;

/// sums[i][j] += sum_{n < count} rows[n][i] rows[n][j], for i <= j < size, in the gram_width
/// columns from `first`. It may also change other entries of those columns, up to a whole vector.
template <class T>
void add_gram(Block<const T> rows, Index count, Index size, Index first, Block<double> sums);

}  // namespace widrow::kernels
