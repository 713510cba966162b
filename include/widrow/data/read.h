#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "widrow/core/options.h"
#include "widrow/data/table.h"

namespace widrow {

enum class DecimalMark { point, comma };
constexpr auto names(DecimalMark /*tag*/) { return std::array{"point", "comma"}; }

enum class DateOrder { dmy, mdy, ymd };
constexpr auto names(DateOrder /*tag*/) { return std::array{"dmy", "mdy", "ymd"}; }

enum class SampleAxis { rows, columns };
constexpr auto names(SampleAxis /*tag*/) { return std::array{"rows", "columns"}; }

/// Whatever is left unset is worked out from the file.
struct ReadOptions {
  std::vector<std::string> missing;
  std::vector<std::string> valid;
  std::optional<std::string> delimiter;
  std::optional<DecimalMark> decimal;
  std::optional<bool> header;
  int skip = 0;
  std::optional<DateOrder> date_order;
  std::optional<std::string> encoding;
  std::vector<std::string> text;
  std::vector<std::string> number;
  bool match_case = false;
  std::optional<std::string> sheet;
  std::vector<std::string> variables;
  std::optional<SampleAxis> samples;

  /// For prediction: as `text`, but names that the file lacks are ignored. Not a user's option.
  std::vector<std::string> known_text;

  void declare(OptionList& list);
};

inline constexpr Index most_columns = 1'000'000;
inline constexpr Index most_row_bytes = Index{64} << 20;
/// For the parts of a workbook that are read, and for the variables of a MATLAB file.
inline constexpr Index most_unpacked_bytes = 2'000'000'000;

/// Reads delimited text, .xlsx, .xls, .mat, .npy, ARFF, FANN or SOM_PAK, whatever the file's name;
/// the path "-" is standard input. Throws InvalidArgument, naming the cause and the cure, for a
/// file that is ambiguous, damaged, without rows or too large for memory.
Table read_table(const std::filesystem::path& path, const ReadOptions& options = {});

/// As read_table, from the bytes of a file.
Table parse_table(std::string_view bytes, const ReadOptions& options = {});

}  // namespace widrow
