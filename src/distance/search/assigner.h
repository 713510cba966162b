#pragma once

#include "distance/search/coder.h"

namespace widrow::search {

/// Finds the nearest centre for the same rows again and again. The rows are coded once, and where
/// the codes leave no doubt, nothing is measured directly.
class Assigner {
 public:
  /// It refers to `x`, which must be finite.
  explicit Assigner(MatrixView x);

  struct Centres {
    const Matrix& values;
    Panels panels;
    std::vector<Score> own;
  };
  Centres prepare(const Matrix& centres) const;

  struct Assignment {
    Index centre;  ///< As nearest_units would give.
    double gap;    ///< Every other centre is at least this much farther.
  };
  void assign(const Centres& centres, std::span<const Index> rows, Assignment* results) const;

 private:
  Assignment measure(const Centres& centres, Index row, const Scored& scored,
                     std::int32_t* places) const;

  MatrixView x_;
  Coder coder_;
  CodedRows coded_;
};

}  // namespace widrow::search
