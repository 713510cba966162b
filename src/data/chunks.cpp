#include "data/chunks.h"

#include <fmt/format.h>

#include <algorithm>

#include "data/records.h"
#include "widrow/core/error.h"
#include "widrow/core/threads.h"

namespace widrow::data {
namespace {

/// Splits a range that begins a record, numbering its lines as if it began the table.
std::vector<Chunk> split_range(const Text& text, const Layout& layout, Index begin, Index end) {
  // The first chunk is read twice, to make the plans, so it is small. Wide tables need long chunks
  // to repay the setting up of each column.
  const Index usual = std::clamp<Index>(1024 * std::ssize(layout.names), 1 << 19, 1 << 24);
  std::vector<Chunk> chunks;
  std::string buffer;
  Index line = layout.first_line;
  Index wanted = begin == layout.begin ? 1 << 14 : usual;
  for (Index offset = begin; offset < end;) {
    std::string_view bytes = text.slice(offset, std::min(wanted, end - offset), buffer);
    const bool is_last = offset + std::ssize(bytes) == end;
    if (!is_last) {
      if (bytes.ends_with('\r')) bytes.remove_suffix(1);  // it may be half of a line end
      bytes = bytes.substr(0, bytes.find_last_of("\r\n") + 1);
    }
    RecordReader records(bytes, layout.delimiter, line);
    if (bytes.find('"') != std::string_view::npos && may_end_in_quotation(bytes, layout.delimiter))
      while (records.next()) continue;
    if (records.is_unclosed()) bytes = bytes.substr(0, records.offset());
    if (records.is_unclosed() && (is_last || (bytes.empty() && wanted >= most_row_bytes)))
      throw InvalidArgument(fmt::format(
          "a quotation mark on line {} is never closed; close it or remove it", records.line()));
    if (bytes.empty() && wanted >= most_row_bytes)
      throw InvalidArgument(fmt::format("line {} is longer than {} MB, which is the limit", line,
                                        most_row_bytes >> 20));
    if (bytes.empty()) {
      wanted = std::min(2 * wanted, most_row_bytes);
      continue;
    }
    const Index lines = count_lines(bytes);
    chunks.push_back({offset, std::ssize(bytes), line, lines});
    offset += std::ssize(bytes);
    line += lines;
    wanted = usual;
  }
  return chunks;
}

/// The ends of the table, and between them the starts of some lines, megabytes apart.
Rows guess_boundaries(const Text& text, const Layout& layout) {
  constexpr Index spacing = Index{4} << 20;
  constexpr Index window = Index{1} << 14;
  Rows boundaries{layout.begin};
  std::string buffer;
  for (Index at = layout.begin + spacing; at + window < layout.end; at += spacing)
    if (const auto cut = text.slice(at, window, buffer).find('\n'); cut != std::string_view::npos)
      boundaries.push_back(at + static_cast<Index>(cut) + 1);
  boundaries.push_back(layout.end);
  return boundaries;
}

}  // namespace

std::vector<Chunk> split_into_chunks(const Text& text, const Layout& layout) {
  const Rows boundaries = guess_boundaries(text, layout);
  std::vector<std::vector<Chunk>> ranges(boundaries.size() - 1);
  try {
    parallel_for(std::ssize(ranges), [&](Index i) {
      ranges[i] = split_range(text, layout, boundaries[i], boundaries[i + 1]);
    });
  } catch (const InvalidArgument&) {
    // The first boundary that lies within quotation marks leaves them open in the range before it.
    ranges = {split_range(text, layout, layout.begin, layout.end)};
  }
  std::vector<Chunk> chunks;
  Index line = layout.first_line;
  for (const std::vector<Chunk>& range : ranges) {
    for (const Chunk& chunk : range) {
      chunks.push_back({chunk.offset, chunk.size, line, chunk.most_rows});
      line += chunk.most_rows;
    }
  }
  if (!chunks.empty()) ++chunks.back().most_rows;  // the last line may have no end
  return chunks;
}

}  // namespace widrow::data
