#pragma once

#include <optional>
#include <string>

#include "cli/parse.h"
#include "widrow/data/read.h"

namespace widrow::cli {

/// Whether a table's rows are to be printed again, so that its cells must keep their form.
enum class Spelling { dropped, kept };

/// A file that can be read more than once, even if it is a pipe.
class DataFile {
 public:
  explicit DataFile(std::string path, Spelling spelling = Spelling::dropped);

  /// As read_table, but a name in --text or --number may have been split at its own commas.
  Table read_as_meant(ReadOptions options) const;
  /// For the table's names alone: no cell of the `unjudged` columns can be at fault.
  Table read_layout(ReadOptions options, const Words& unjudged) const;

 private:
  Table read(const ReadOptions& options) const;
  Table read_rejoining(ReadOptions& options) const;
  void add_spelling(Table& table, ReadOptions options) const;

  std::string path_;
  Spelling spelling_;
  std::optional<std::string> piped_;
};

/// Joins again the parts of any of these column names that was split at its own commas.
void rejoin_names(Words& names, const Table& table);

}  // namespace widrow::cli
