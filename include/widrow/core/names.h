#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace widrow {

/// The position of `name` in `choices`. Otherwise throws InvalidArgument, which names `what`, the
/// nearest choice and the others.
std::size_t find_name(std::string_view what, std::string_view name,
                      std::span<const std::string> choices);

/// An enumeration is named if `names(E{})` lists its values' names in order.
template <class E>
concept NamedEnum = requires(E value) { names(value)[0]; };

template <NamedEnum E>
std::vector<std::string> names_of() {
  const auto list = names(E{});
  return {list.begin(), list.end()};
}

template <NamedEnum E>
std::string name_of(E value) {
  return names(value)[static_cast<std::size_t>(value)];
}

template <NamedEnum E>
E from_name(std::string_view what, std::string_view name) {
  return static_cast<E>(find_name(what, name, names_of<E>()));
}

/// The value that a Json object names under `key`.
template <NamedEnum E, class Tree>
E named(const Tree& tree, const char* key) {
  return from_name<E>(key, tree.at(key).template get<std::string>());
}

}  // namespace widrow
