#pragma once

#include <string>
#include <vector>

#include "widrow/core/json.h"

namespace widrow::cli {

// A fit's record may come from any file, so a field may be absent or of another type. Each of these
// then gives nothing: null, "", NaN or an empty list.

const Json& field_at(const Json& tree, const char* key);
const Json& list_at(const Json& tree, const char* key);
std::string text_at(const Json& tree, const char* key);
double number_at(const Json& tree, const char* key);
std::vector<std::string> words_at(const Json& tree, const char* key);

}  // namespace widrow::cli
