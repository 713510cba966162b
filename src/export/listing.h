// What the writers of source code share: which steps become statements, and how maps are spelt.
#pragma once

#include <functional>

#include "export/subject.h"
#include "export/text.h"

namespace widrow::exporting {

/// `function` of the expressions a and b, with the brackets that they need.
std::string spell(Function function, Language language, const std::string& a,
                  const std::string& b = "");

/// The steps that some results need. One that only a single map reads may be *folded* into that
/// map's expression; each of the others is a statement, with a place of its own.
class Listing {
 public:
  using Leaf = std::function<std::string(Value)>;

  /// `folds` says whether a step can be written within an expression, and hold others so.
  Listing(const Program& program, const std::vector<Value>& results,
          const std::function<bool(const Program::Step&)>& folds);

  /// In order. Neither the input nor a constant is one.
  const std::vector<Value>& statements() const { return statements_; }
  bool is_folded(Value value) const { return folded_[value]; }
  /// The values with places, or constants, that a statement reads.
  std::vector<Value> leaves(Value statement) const;

  /// A map, with those folded into it. `leaf` writes each other operand.
  std::string expression(Value map, Language language, const Leaf& leaf) const;

 private:
  const Program& program_;
  std::vector<bool> folded_;
  std::vector<Value> statements_;
};

inline bool is_map(const Program::Step& step) { return step.operation == Operation::map; }

}  // namespace widrow::exporting
