#include "data/scan.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "data/labels.h"
#include "data/records.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"
#include "widrow/core/threads.h"

namespace widrow::data {
namespace {

/// The values that the user has declared missing. -200 also matches -200.0 and -200,0.
class Sentinels {
 public:
  explicit Sentinels(const std::vector<std::string>& words) {
    for (const std::string& word : words) {
      words_.push_back(trim(word));
      if (double value = 0; parse_plain(word, '.', value) || parse_plain(word, ',', value))
        numbers_.push_back(value);
    }
  }
  bool has(std::string_view text) const { return std::ranges::find(words_, text) != words_.end(); }
  bool has(double value) const { return std::ranges::find(numbers_, value) != numbers_.end(); }

 private:
  std::vector<std::string_view> words_;
  std::vector<double> numbers_;
};

/// Reads one column of one chunk.
class CellReader {
 public:
  CellReader(Plan plan, const Sentinels& sentinels, std::optional<DateOrder> order)
      : plan_(plan),
        mark_(plan.convention == 0 ? '.' : ','),
        sentinels_(sentinels),
        order_(order) {}

  double read(std::string_view text, Index line) {
    double value = 0;
    if (plan_.as != Plan::As::number || !parse_plain(text, mark_, value) ||
        !tells_nothing(text, value))
      return read_with_care(trim(text), line);
    if (sentinels_.has(value)) return missing;
    ++tally.numbers;
    return value;
  }

  Tally tally;
  Dictionary levels;

 private:
  /// Whether a plain number adds nothing to the tally but one to its count.
  bool tells_nothing(std::string_view text, double value) const {
    if (value == 0 ? tally.numbers == 0 : !tally.bare) return false;
    if (tally.decimal.against[1 - plan_.convention]) return true;
    const std::size_t mark = std::ranges::find(text, mark_) - text.begin();
    if (mark == text.size()) return text.size() <= 15 && (text[0] != '0' || text.size() == 1);
    const std::size_t first = text[0] == '-' ? 1 : 0;
    return (mark_ == '.' ? tally.open_point : tally.open_comma) && mark + 4 == text.size() &&
           mark > first && mark <= first + 3 && text[first] != '0';
  }

  double read_with_care(std::string_view text, Index line) {
    if (text.empty() || sentinels_.has(text)) return missing;
    if (plan_.as == Plan::As::text) return read_label(text, line);
    const Cell cell = classify(text, order_);
    const double value = cell.readings[plan_.convention];
    if (cell.kind == Cell::Kind::number && sentinels_.has(value)) return missing;
    tally.add(cell, text, line);
    if (plan_.as == Plan::As::clock) return cell.hours;
    const auto wanted = plan_.as == Plan::As::date ? Cell::Kind::date : Cell::Kind::number;
    return cell.kind == wanted ? value : missing;
  }

  double read_label(std::string_view text, Index line) {
    if (is_missing_word(text)) return missing;
    const Index code = levels.code(without_apostrophe(text));
    if (code == std::ssize(is_word_)) is_word_.push_back(false);
    const Cell cell = is_word_[code] ? Cell{} : classify(text, order_);
    is_word_[code] = cell.kind == Cell::Kind::word;
    tally.add(cell, text, line);
    return code;
  }

  Plan plan_;
  char mark_;
  const Sentinels& sentinels_;
  std::optional<DateOrder> order_;
  std::vector<bool> is_word_;
};

struct ChunkResult {
  std::vector<CellReader> readers;
  Index rows = 0;
  Witness short_rows;
  std::string error;
};

/// A description of what is wrong with the number of cells in the record, or nothing.
std::string check_width(const RecordReader& record, const Layout& layout) {
  const auto& fields = record.fields();
  const std::size_t width = layout.names.size();
  const bool is_aligned = layout.delimiter == aligned_spaces;
  if (fields.size() < width ? !is_aligned
                            : std::all_of(fields.begin() + width, fields.end(),
                                          [](auto cell) { return cell.empty(); }))
    return "";
  return fmt::format(
      "line {} has {} cells but the table has {} columns (it begins '{}'); {}, or give --delimiter "
      "or --skip if the layout was misjudged",
      record.line(), fields.size(), width, excerpt(fields[0]),
      is_aligned ? "write NA for a missing cell and put text with spaces in quotation marks"
                 : "put cells that hold the delimiter in quotation marks");
}

/// Fills the columns from row `first_row` on, leaving text as the chunk's own codes.
void read_chunk(std::string_view bytes, const Layout& layout, const Chunk& chunk, Index first_row,
                std::vector<Scanned>& columns, ChunkResult& result) {
  RecordReader records(bytes, layout.delimiter, chunk.first_line);
  while (records.next() && result.rows < chunk.most_rows) {
    const auto& fields = records.fields();
    if (records.is_blank()) continue;
    if (fields.size() != layout.names.size()) {
      result.error = check_width(records, layout);
      if (!result.error.empty()) return;
      if (fields.size() < layout.names.size() && !layout.names[fields.size()].empty())
        result.short_rows.add(fields[0], records.line());
    }
    const Index row = first_row + result.rows++;
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const Index field = columns[j].plan.field;
      columns[j].values[row] = field < std::ssize(fields)
                                   ? result.readers[j].read(fields[field], records.line())
                                   : missing;
    }
  }
}

void check_memory(Index rows, Index columns) {
  const double bytes = 8.0 * rows * columns;
  if (bytes > 1e8 && bytes > memory_limit())
    throw InvalidArgument(
        fmt::format("{} rows of {} columns need {:.1f} GB, but there are {:.1f} GB of memory; use "
                    "fewer of them",
                    rows, columns, bytes / 1e9, memory_limit() / 1e9));
}

}  // namespace

std::vector<Chunk> split_into_chunks(const Text& text, const Layout& layout) {
  // The first chunk is read twice, to make the plans, so it is small. Wide tables need long chunks
  // to repay the setting up of each column.
  const Index usual = std::clamp<Index>(1024 * std::ssize(layout.names), 1 << 19, 1 << 24);
  std::vector<Chunk> chunks;
  std::string buffer;
  Index line = layout.first_line;
  Index wanted = 1 << 14;
  for (Index offset = layout.begin; offset < layout.end;) {
    std::string_view bytes = text.slice(offset, std::min(wanted, layout.end - offset), buffer);
    const bool is_last = offset + std::ssize(bytes) == layout.end;
    if (!is_last) {
      if (bytes.ends_with('\r')) bytes.remove_suffix(1);  // it may be half of a line end
      bytes = bytes.substr(0, bytes.find_last_of("\r\n") + 1);
    }
    RecordReader records(bytes, layout.delimiter, line);
    if (bytes.find('"') != std::string_view::npos)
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
    chunks.push_back({offset, std::ssize(bytes), line, lines + (is_last ? 1 : 0)});
    offset += std::ssize(bytes);
    line += lines;
    wanted = usual;
  }
  return chunks;
}

Scan scan(const Text& text, const Layout& layout, std::span<const Chunk> chunks,
          std::span<const Plan> plans, const ReadOptions& options) {
  Rows starts{0};
  for (const Chunk& chunk : chunks) starts.push_back(starts.back() + chunk.most_rows);
  const Index width = std::ssize(plans);
  check_memory(starts.back(), width);
  Scan all{.columns = std::vector<Scanned>(width)};
  parallel_for(width, 1.0 * width * starts.back(), [&](Index j) {
    all.columns[j].plan = plans[j];
    all.columns[j].values.resize(starts.back());
  });

  // Chunks are joined in order, each as soon as those before it are, by whichever thread is there.
  std::vector<Dictionary> dictionaries(width);
  Index rows = 0;
  const auto join = [&](const Index first_row, ChunkResult& result) {
    if (!result.error.empty()) throw InvalidArgument(result.error);
    all.short_rows.merge(result.short_rows);
    for (Index j = 0; j < width; ++j) {
      all.columns[j].tally.merge(result.readers[j].tally);
      const std::span values = std::span(all.columns[j].values).subspan(first_row, result.rows);
      if (plans[j].as == Plan::As::text) {
        Rows codes;
        for (const std::string& level : result.readers[j].levels.release())
          codes.push_back(dictionaries[j].code(level));
        for (double& value : values)
          if (!std::isnan(value)) value = codes[static_cast<Index>(value)];
      }
      if (rows < first_row) std::ranges::copy(values, all.columns[j].values.begin() + rows);
    }
    rows += result.rows;
  };

  const Sentinels sentinels(options.missing);
  std::vector<std::optional<ChunkResult>> finished(chunks.size());
  std::size_t joined = 0;
  std::mutex joining;
  parallel_for(std::ssize(chunks), [&](Index i) {
    ChunkResult result;
    result.readers.reserve(width);
    for (const Plan& plan : plans) result.readers.emplace_back(plan, sentinels, options.date_order);
    std::string buffer;
    read_chunk(text.slice(chunks[i].offset, chunks[i].size, buffer), layout, chunks[i], starts[i],
               all.columns, result);
    const std::lock_guard lock(joining);
    finished[i] = std::move(result);
    for (; joined < chunks.size() && finished[joined]; finished[joined++].reset())
      join(starts[joined], *finished[joined]);
  });

  for (Index j = 0; j < width; ++j) {
    all.columns[j].values.resize(rows);
    all.columns[j].levels = dictionaries[j].release();
  }
  return all;
}

}  // namespace widrow::data
