#pragma once

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "data/cell.h"
#include "data/formats/lines.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"
#include "widrow/data/read.h"

namespace widrow {

/// A file that is either in a format of its own, read line by line, or a table.
class ProblemFile {
 public:
  ProblemFile(const std::filesystem::path& path, const ReadOptions& options)
      : name_(path.string()),
        options_(options),
        bytes_(path == "-" ? read_standard_input() : read_file(path)),
        text_(data::Text::view(bytes_)) {
    try {
      text_.decode(options.encoding);
    } catch (const InvalidArgument&) {
      text_ = data::Text::view("");  // a workbook, say, which table() will read or refuse
    }
  }

  data::LineReader lines() const { return data::LineReader(text_); }
  /// `header` stands unless the options say otherwise.
  Table table(std::optional<bool> header = {}) const {
    ReadOptions options = options_;
    if (!options.header) options.header = header;
    return parse_table(bytes_, options);
  }
  Index size() const { return std::ssize(bytes_); }

  [[noreturn]] void refuse(const data::LineReader& at, const std::string& fault) const {
    throw InvalidArgument(fmt::format("'{}', line {}: {}", name_, at.number(), fault));
  }
  double number(const data::LineReader& at, std::string_view word) const {
    double value = 0;
    if (!data::parse_plain(word.substr(word.starts_with('+') ? 1 : 0), '.', value))
      refuse(at, fmt::format("'{}' is not a number", word.substr(0, 40)));
    return value;
  }
  Index whole(const data::LineReader& at, std::string_view word, Index least, Index most) const {
    const double value = number(at, word);
    if (value != std::floor(value) || value < least || value > most)
      refuse(at, fmt::format("{} must be a whole number from {} to {}", value, least, most));
    return static_cast<Index>(value);
  }

 private:
  std::string name_;
  ReadOptions options_;
  std::string bytes_;
  data::Text text_;
};

}  // namespace widrow
