#pragma once

#include <string>

#include "widrow/core/figure.h"

namespace widrow {

/// A whole SVG file, dark on white, that needs no style sheet or script. Throws InvalidArgument for
/// a Listing, and for a figure whose parts disagree.
std::string to_svg(const Figure& figure);

}  // namespace widrow
