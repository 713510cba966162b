#pragma once

#include <optional>

#include "distance/search/coder.h"

namespace widrow::search {

/// Coded rows along their leading principal directions. The map stretches no vector, so short
/// projections bound long rows' distances from below; only speed depends on the directions.
class Projection {
 public:
  /// Nothing unless a few directions hold nearly all of the variance.
  static std::optional<Projection> learn(Block<const Code> codes, Index rows, Index length);

  /// A multiple of code_panel.
  Index length() const { return length_; }
  /// The most that its rounding adds to the length between two rows.
  double slack() const { return 1.001 * std::sqrt(length_); }

  void apply(Block<const Code> codes, Index rows, Code* projected, Score* own) const;

 private:
  Panels directions_;
  Index length_ = 0;
  double shrink_ = 1;  ///< At most the reciprocal of the coded directions' spectral norm.
};

}  // namespace widrow::search
