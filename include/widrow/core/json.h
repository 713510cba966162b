#pragma once

#include <nlohmann/json_fwd.hpp>

namespace widrow {

/// Everything that is saved or reported passes through this tree. Include <nlohmann/json.hpp> to
/// look inside one.
using Json = nlohmann::ordered_json;

}  // namespace widrow
