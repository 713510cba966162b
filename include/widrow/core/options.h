#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "widrow/core/index.h"
#include "widrow/core/names.h"

namespace widrow {

/// The numbers that an option accepts, both ends included.
struct Range {
  double low = -infinity;
  double high = infinity;
};

/// One field of an options struct, as front ends see it. Values pass as words: one for a scalar,
/// any number for a list, and the word "auto" for an optional field that is left to the library.
struct Option {
  enum class Type { flag, integer, number, text };
  using Words = std::vector<std::string>;

  std::string name;
  std::string help;
  Type type = Type::text;
  bool is_list = false;
  bool is_optional = false;
  Range range;
  Words choices;  ///< Empty unless the field is an enumeration.
  std::function<Words()> get;
  std::function<void(const Words&)> set;  ///< Throws InvalidArgument for a bad value.
};

/// The fields of an options struct, declared once for flags, Python, the docs and range checks.
/// Each struct has a `declare(OptionList&)`; the list refers to that struct and must not outlive
/// it.
class OptionList {
 public:
  /// T is bool, an integer, double, std::string or a NamedEnum; a std::vector of one of these
  /// (the word "none" is an empty list of numbers); or a std::optional of either.
  template <class T>
  void add(std::string name, T& field, std::string help, Range range = {});

  const std::vector<Option>& all() const { return options_; }
  /// Throws InvalidArgument for an unknown name.
  const Option& at(std::string_view name) const;
  /// Throws InvalidArgument if a field holds a value outside its range.
  void check() const;

 private:
  std::vector<Option> options_;
};

/// The declarations of `options`, bound to it.
template <class Options>
OptionList list_options(Options& options) {
  OptionList list;
  options.declare(list);
  return list;
}

template <class Options>
void check_options(Options options) {
  list_options(options).check();
}

namespace detail {

bool parse_flag(const Option& option, const std::string& word);
std::int64_t parse_integer(const Option& option, const std::string& word, Range representable);
double parse_number(const Option& option, const std::string& word);
const std::string& only_word(const Option& option, const Option::Words& words);
std::string number_to_word(double value);

/// Converts between a field and its words.
template <class T>
struct Field {
  static void describe(Option& option) {
    if constexpr (std::is_same_v<T, bool>)
      option.type = Option::Type::flag;
    else if constexpr (std::is_integral_v<T>)
      option.type = Option::Type::integer;
    else if constexpr (std::is_floating_point_v<T>)
      option.type = Option::Type::number;
    else if constexpr (NamedEnum<T>)
      option.choices = names_of<T>();
  }
  static Option::Words write(const T& value) {
    if constexpr (std::is_same_v<T, bool>)
      return {value ? "true" : "false"};
    else if constexpr (std::is_integral_v<T>)
      return {std::to_string(value)};
    else if constexpr (std::is_floating_point_v<T>)
      return {number_to_word(value)};
    else if constexpr (NamedEnum<T>)
      return {name_of(value)};
    else
      return {value};
  }
  static T read(const Option& option, const Option::Words& words) {
    const std::string& word = only_word(option, words);
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_same_v<T, bool>)
      return parse_flag(option, word);
    else if constexpr (std::is_integral_v<T>)
      return static_cast<T>(parse_integer(
          option, word, {static_cast<double>(Limits::min()), static_cast<double>(Limits::max())}));
    else if constexpr (std::is_floating_point_v<T>)
      return parse_number(option, word);
    else if constexpr (NamedEnum<T>)
      return from_name<T>(option.name, word);
    else
      return word;
  }
};

template <class T>
struct Field<std::vector<T>> {
  static void describe(Option& option) {
    Field<T>::describe(option);
    option.is_list = true;
  }
  static Option::Words write(const std::vector<T>& values) {
    if (std::is_arithmetic_v<T> && values.empty()) return {"none"};
    Option::Words words;
    for (const T& value : values) words.push_back(Field<T>::write(value).front());
    return words;
  }
  static std::vector<T> read(const Option& option, const Option::Words& words) {
    std::vector<T> values;
    if (std::is_arithmetic_v<T> && words == Option::Words{"none"}) return values;
    for (const std::string& word : words) values.push_back(Field<T>::read(option, {word}));
    return values;
  }
};

template <class T>
struct Field<std::optional<T>> {
  static void describe(Option& option) {
    Field<T>::describe(option);
    option.is_optional = true;
  }
  static Option::Words write(const std::optional<T>& value) {
    return value ? Field<T>::write(*value) : Option::Words{"auto"};
  }
  static std::optional<T> read(const Option& option, const Option::Words& words) {
    if (words == Option::Words{"auto"}) return std::nullopt;
    return Field<T>::read(option, words);
  }
};

}  // namespace detail

template <class T>
void OptionList::add(std::string name, T& field, std::string help, Range range) {
  Option option{.name = std::move(name), .help = std::move(help), .range = range};
  detail::Field<T>::describe(option);
  option.set = [&field, declared = option](const Option::Words& words) {
    field = detail::Field<T>::read(declared, words);
  };
  option.get = [&field] { return detail::Field<T>::write(field); };
  options_.push_back(std::move(option));
}

}  // namespace widrow
