#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace widrow::data {

/// A stream at the top level of a Microsoft compound file, or nothing if it has none of that name.
std::optional<std::string> compound_stream(std::string_view file, std::string_view name);

}  // namespace widrow::data
