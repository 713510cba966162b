// Reading the parts of a reservoir from a file that is not trusted.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "widrow/core/archive.h"
#include "widrow/core/error.h"
#include "widrow/core/options.h"

namespace widrow {

inline void require_stored(bool holds, const char* field) {
  if (!holds) throw InvalidArgument(fmt::format("the reservoir's {} is out of range", field));
}

inline Index stored_count(const Json& tree, const char* field, Index least, Index most) {
  const double count = tree.at(field).get<double>();
  require_stored(count >= least && count <= most, field);
  return static_cast<Index>(count);
}

inline Matrix stored_array(const Json& tree, const char* field, Index rows, Index columns) {
  Matrix values = from_array(tree.at(field), rows, columns);
  require_stored(values.allFinite(), field);
  return values;
}

inline Vector stored_vector(const Json& tree, const char* field, Index size) {
  return stored_array(tree, field, 1, size).transpose();
}

template <class Settings>
Json settings_tree(Settings settings) {
  Json tree = Json::object();
  const OptionList list = list_options(settings);
  for (const Option& option : list.all()) tree[option.name] = option.get().front();
  return tree;
}

template <class Settings>
Settings stored_settings(const Json& tree) {
  Settings settings;
  const OptionList list = list_options(settings);
  for (const Option& option : list.all())
    option.set({tree.at("settings").at(option.name).get<std::string>()});
  return settings;
}

}  // namespace widrow
