#pragma once

#include <string>
#include <string_view>

#include "widrow/core/options.h"

namespace widrow {

/// An option's word of the form NAME=VALUE. Each function throws InvalidArgument, naming the
/// option, if the word is not of its form.
struct Setting {
  std::string option;
  std::string name;
  std::string value;

  /// Splits at the last '=', since names may hold one.
  static Setting parse(std::string option, std::string_view word);

  double number() const;
  /// LOW:HIGH, where either may be left out.
  Range range() const;
};

}  // namespace widrow
