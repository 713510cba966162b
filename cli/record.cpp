#include "cli/record.h"

#include <nlohmann/json.hpp>

#include "widrow/core/index.h"

namespace widrow::cli {

const Json& field_at(const Json& tree, const char* key) {
  static const Json nothing;
  const auto found = tree.find(key);
  return found == tree.end() ? nothing : *found;
}

const Json& list_at(const Json& tree, const char* key) {
  static const Json empty = Json::array();
  const Json& field = field_at(tree, key);
  return field.is_array() ? field : empty;
}

std::string text_at(const Json& tree, const char* key) {
  const Json& field = field_at(tree, key);
  return field.is_string() ? field.get<std::string>() : "";
}

double number_at(const Json& tree, const char* key) {
  const Json& field = field_at(tree, key);
  return field.is_number() ? field.get<double>() : missing;
}

std::vector<std::string> words_at(const Json& tree, const char* key) {
  std::vector<std::string> words;
  for (const Json& word : list_at(tree, key))
    if (word.is_string()) words.push_back(word.get<std::string>());
  return words;
}

}  // namespace widrow::cli
