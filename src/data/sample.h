// The first records of a file, from which its delimiter and its header are worked out.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/cell.h"

namespace widrow::data {

struct SampleRow {
  std::vector<std::string> fields;
  std::vector<Cell::Kind> kinds;
  Index line = 0;
  Index offset = 0;
  bool follows_blank = false;

  Index width() const { return std::ssize(fields); }
  bool has_value(Index field) const {
    return field < width() && Cell{.kind = kinds[field]}.is_value();
  }
  bool has_word(Index field) const { return field < width() && kinds[field] == Cell::Kind::word; }
};

struct Sample {
  char delimiter = ',';
  std::vector<SampleRow> rows;  ///< None is blank.
  Index cells = 0;

  /// The later half of the rows, which is clear of titles.
  std::span<const SampleRow> body() const { return std::span(rows).subspan(rows.size() / 2); }
  /// The commonest width in the body.
  Index width() const;

  /// Whether there are enough rows to judge by.
  bool is_full() const;
  void add(std::span<const std::string_view> fields, Index line, Index offset, bool follows_blank);
};

Sample take_sample(std::string_view head, char delimiter, Index first_line);

/// The sample under the delimiter that suits it best.
Sample find_delimiter(std::string_view head, Index first_line);

}  // namespace widrow::data
