// Weka's attribute-relation file format, dense or sparse.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "data/cell.h"
#include "data/formats/formats.h"
#include "data/formats/lines.h"
#include "data/labels.h"
#include "widrow/core/error.h"

namespace widrow::data {
namespace {

/// The words of one line. Commas and blanks part them, either kind of quotation mark joins them,
/// and % begins a comment.
class ArffWords {
 public:
  explicit ArffWords(const LineReader& in) : rest_(in.line()), line_(in.number()) {}

  bool at_end() {
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_[0] == ',')) rest_.remove_prefix(1);
    return rest_.empty() || rest_[0] == '%';
  }
  bool accept(char brace) {
    if (at_end() || rest_[0] != brace) return false;
    rest_.remove_prefix(1);
    return true;
  }
  std::string take() {
    if (at_end() || rest_[0] == '{' || rest_[0] == '}')
      refuse("a name or a value is missing; correct the line");
    const char mark = rest_[0];
    is_quoted = mark == '\'' || mark == '"';
    std::string word;
    std::size_t at = is_quoted ? 1 : 0;
    const auto ends = [&](char c) {
      return is_quoted ? c == mark : is_blank(c) || c == ',' || c == '{' || c == '}' || c == '%';
    };
    for (; at < rest_.size() && !ends(rest_[at]); ++at) {
      const bool is_escape = is_quoted && rest_[at] == '\\' && at + 1 < rest_.size();
      const char c = rest_[is_escape ? ++at : at];
      word += !is_escape ? c : c == 'n' ? '\n' : c == 't' ? '\t' : c == 'r' ? '\r' : c;
    }
    if (is_quoted && at++ == rest_.size()) refuse("a quotation mark is never closed; close it");
    rest_.remove_prefix(at);
    return word;
  }
  [[noreturn]] void refuse(std::string_view why) const {
    throw InvalidArgument(fmt::format("line {}: {}", line_, why));
  }

  bool is_quoted = false;  ///< Of the word last taken.

 private:
  std::string_view rest_;
  Index line_;
};

struct Attribute {
  enum class Type { numeric, nominal, string, date };
  std::string name;
  Type type = Type::numeric;
  std::unordered_map<std::string, Index> text_ids;  ///< Of a nominal attribute's values.
  Index first_value = 0;
};

/// A declared label stays one, even if it is spelt like a missing value.
Index add_label(Grid& grid, const std::string& label) {
  return grid.add_text(needs_apostrophe(label) ? "'" + label : label);
}

/// From a pattern of Java's SimpleDateFormat.
std::optional<DateOrder> order_of_pattern(std::string_view pattern) {
  const std::size_t year = pattern.find('y');
  const std::size_t month = pattern.find('M');
  if (month == std::string_view::npos || year == std::string_view::npos) return std::nullopt;
  return year < month                ? DateOrder::ymd
         : pattern.find('d') < month ? DateOrder::dmy
                                     : DateOrder::mdy;
}

Attribute read_attribute(ArffWords& words, Grid& grid) {
  Attribute attribute{tidy(words.take())};
  if (words.accept('{')) {
    attribute.type = Attribute::Type::nominal;
    std::unordered_set<std::string> keys;
    while (!words.accept('}')) {
      const std::string value = words.take();
      const Index id = add_label(grid, value);
      if (keys.empty()) attribute.first_value = id;
      attribute.text_ids[value] = id;
      keys.insert(label_key(value));
    }
    if (keys.empty()) words.refuse("the list of values is empty; fill it in");
    grid.match_case = grid.match_case || keys.size() < attribute.text_ids.size();
  } else if (const std::string type = label_key(words.take()); type == "string") {
    attribute.type = Attribute::Type::string;
  } else if (type == "date") {
    attribute.type = Attribute::Type::date;
    if (!words.at_end()) grid.date_order = order_of_pattern(words.take());
  } else if (type != "numeric" && type != "real" && type != "integer") {
    words.refuse(fmt::format(
        "an attribute of type '{}' is not a column; use numeric, string, date or a list of values",
        excerpt(type)));
  }
  if (attribute.type == Attribute::Type::nominal || attribute.type == Attribute::Type::string)
    grid.labels.push_back(attribute.name);
  return attribute;
}

void read_value(ArffWords& words, const Attribute& attribute, Index field, Grid& grid) {
  const std::string value = words.take();
  if (value == "?" && !words.is_quoted) return grid.set_number(field, missing);
  switch (attribute.type) {
    case Attribute::Type::numeric: return set_number_or_text(grid, field, value);
    case Attribute::Type::date: return grid.set_text(field, value);
    case Attribute::Type::string: return grid.set_text_id(field, add_label(grid, value));
    case Attribute::Type::nominal: break;
  }
  const auto found = attribute.text_ids.find(value);
  if (found == attribute.text_ids.end())
    words.refuse(fmt::format(
        "'{}' is not among the values declared for '{}'; correct it, or add it to their list",
        excerpt(value), excerpt(attribute.name)));
  grid.set_text_id(field, found->second);
}

/// {1 5.2, 3 yes}. What is left out is zero, or a nominal attribute's first value.
void read_sparse_row(ArffWords& words, const std::vector<Attribute>& attributes, Grid& grid) {
  for (Index j = 0; j < std::ssize(attributes); ++j) {
    if (attributes[j].type == Attribute::Type::numeric) grid.set_number(j, 0);
    if (attributes[j].type == Attribute::Type::nominal)
      grid.set_text_id(j, attributes[j].first_value);
  }
  while (!words.accept('}')) {
    const std::string word = words.take();
    double position = 0;
    if (!parse_plain(word, '.', position) || position != std::floor(position) || position < 0 ||
        position >= std::ssize(attributes))
      words.refuse(fmt::format("'{}' is not the position of an attribute, from 0 to {}; correct it",
                               excerpt(word), attributes.size() - 1));
    const auto field = static_cast<Index>(position);
    read_value(words, attributes[field], field, grid);
  }
}

bool begins_with_keyword(std::string_view line, std::string_view keyword) {
  return std::ranges::equal(line.substr(0, keyword.size()), keyword, {}, to_lower) &&
         (line.size() == keyword.size() || is_blank(line[keyword.size()]));
}

}  // namespace

std::optional<Grid> read_arff(const Text& text) {
  LineReader in(text);
  if (!in.next_but('%') || !begins_with_keyword(in.line(), "@relation")) return std::nullopt;
  Grid grid;
  grid.row_word = "line";
  grid.names.emplace();
  std::vector<Attribute> attributes;
  while (in.next_but('%') && !begins_with_keyword(in.line(), "@data")) {
    ArffWords words(in);
    if (label_key(words.take()) != "@attribute")
      words.refuse("this should be @attribute or @data; correct it");
    grid.names->push_back(attributes.emplace_back(read_attribute(words, grid)).name);
  }
  while (!attributes.empty() && in.next_but('%')) {
    ArffWords words(in);
    grid.add_row(in.number());
    Index count = 0;
    if (words.accept('{')) {
      read_sparse_row(words, attributes, grid);
      count = std::ssize(attributes);
    }
    for (; count < std::ssize(attributes) && !words.at_end(); ++count)
      read_value(words, attributes[count], count, grid);
    if (words.accept('{'))
      words.refuse("weights in braces are not read; make them an attribute, and give --weight");
    if (count < std::ssize(attributes) || !words.at_end())
      words.refuse(
          fmt::format("there are {} values than the {} attributes; write ? for a missing one, and "
                      "put text with spaces in quotation marks",
                      words.at_end() ? "fewer" : "more", attributes.size()));
  }
  return grid;
}

}  // namespace widrow::data
