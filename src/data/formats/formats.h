// The formats other than delimited text. Each only tells cells apart; their meaning is decided in
// one place for all. Each throws InvalidArgument for a file that is damaged.
#pragma once

#include <optional>
#include <string_view>

#include "data/grid.h"

namespace widrow::data {

Grid read_xlsx(std::string_view bytes, const ReadOptions& options, Notes& notes);
Grid read_xls(std::string_view bytes, const ReadOptions& options, Notes& notes);
Grid read_npy(std::string_view bytes, const ReadOptions& options, Notes& notes);

/// Needs the first 128 bytes.
bool is_mat(std::string_view head);
Grid read_mat(std::string_view bytes, const ReadOptions& options, Notes& notes);

/// These return nothing if the text is not in their format.
std::optional<Grid> read_arff(const Text& text);
std::optional<Grid> read_fann(const Text& text, Notes& notes);
std::optional<Grid> read_som_pak(const Text& text, Notes& notes);

/// Throws InvalidArgument for text that passes under the name of a workbook or a MATLAB file, and
/// would be misread as a table.
void refuse_markup(const Text& text);

}  // namespace widrow::data
