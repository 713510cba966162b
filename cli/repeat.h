#pragma once

#include <string>

#include "cli/parse.h"
#include "widrow/fit/predictor.h"

namespace widrow::cli {

/// The command that fits this predictor again: `start`, which names the data and how to read it,
/// and then the options in its record that are not defaults. Empty if the record has none.
std::string repeat_command(const Predictor& predictor, const std::string& kind, Words start);

}  // namespace widrow::cli
