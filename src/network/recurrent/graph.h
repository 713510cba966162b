// What a network's graph implies: the order of its layers, its loops, and what it must remember.
#pragma once

#include <vector>

#include "widrow/network/network.h"
#include "widrow/network/sequence.h"

namespace widrow::recurrent {

/// Each layer comes after those that it reads without delay. Throws InvalidArgument for a network
/// that cannot run.
Rows layer_order(const Network& network);

/// Throws InvalidArgument for a network that needs sequences.
void refuse_dynamic(const Network& network);

/// One layer, or several that lie on a loop, each after those that it reads without delay.
struct LayerGroup {
  Rows layers;
  bool is_loop = false;
};

/// Each group comes after those that it reads.
std::vector<LayerGroup> layer_groups(const Network& network);

/// One matrix of a State.
struct Line {
  std::vector<Matrix> State::* list;
  Index number = 0;  ///< Of the input or layer.
  Index size = 0;
  Index depth = 0;  ///< How many steps are remembered. It may be 0.

  /// The values `back` steps ago, or null if `state` does not reach so far.
  const double* past(const State& state, Index back) const {
    const auto& matrices = state.*list;
    if (number >= std::ssize(matrices) || matrices[number].size() == 0) return nullptr;
    const Matrix& rows = matrices[number];
    return back <= rows.rows() ? &rows(rows.rows() - back, 0) : nullptr;
  }
  /// All of them, oldest first, end to end.
  Vector flat(const State& state) const;
};

/// A line for each input, then for each layer, then for each layer's cells.
class Memory {
 public:
  explicit Memory(const Network& network);

  const std::vector<Line>& lines() const { return lines_; }
  Index line_of(Source source) const { return source.number + (source.is_input ? 0 : inputs_); }
  Index cell_line(Index layer) const { return inputs_ + layers_ + layer; }
  /// The greatest depth.
  Index depth() const { return depth_; }
  /// How many numbers are remembered.
  Index size() const { return size_; }

  /// Throws InvalidArgument if `state` is of another network or, if `finite`, holds a NaN.
  void check(const State& state, bool finite = false) const;

 private:
  Index inputs_;
  Index layers_;
  Index depth_ = 0;
  Index size_ = 0;
  std::vector<Line> lines_;
};

}  // namespace widrow::recurrent
