#include "data/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "data/labels.h"
#include "data/records.h"
#include "data/sample.h"
#include "widrow/core/error.h"

namespace widrow::data {
namespace {

char delimiter_named(const std::string& word) {
  if (word.size() == 1 && word != "\"" && is_ascii(word)) return word[0];
  if (word == "\\t") return '\t';
  const std::vector<std::string> words{"comma", "semicolon", "tab", "space", "bar", "none"};
  return ",;\t |\n"[find_name("--delimiter", word, words)];
}

/// Enough whole lines to judge the file by.
std::string_view read_head(const Text& text, int skip, std::string& buffer) {
  for (Index size = 1 << 16;; size *= 4) {
    const std::string_view head = text.slice(0, size, buffer);
    if (std::ssize(head) == text.size()) return head;
    const Index lines = count_lines(head) - skip;
    if (lines >= 16 || (size >= most_row_bytes && lines > 0))
      return head.substr(0, head.find_last_of("\r\n") + 1);
    if (size >= most_row_bytes)
      throw InvalidArgument(
          fmt::format("no line ends in the first {} MB, which is the limit", most_row_bytes >> 20));
  }
}

/// Tells headers from data by the columns that are mostly numbers or dates further down.
class HeaderFinder {
 public:
  explicit HeaderFinder(const Sample& sample) : rows_(sample.rows), width_(sample.width()) {
    for (Index j = 0; j < width_; ++j) {
      Index balance = 0;
      for (const SampleRow& row : sample.body())
        balance += Index{row.has_value(j)} - Index{row.has_word(j)};
      if (balance > 0) typed_.push_back(j);
    }
  }

  bool is_typed(Index field) const { return std::ranges::binary_search(typed_, field); }

  /// The first row that can only be data.
  Index first_data() const {
    const auto found = std::ranges::find_if(rows_, [&](const SampleRow& row) {
      return 2 * row.width() > width_ && values(row) > 0 && words(row) == 0;
    });
    return found - rows_.begin();
  }

  /// The position of the header, or -1.
  Index header() const {
    const Index data = first_data();
    if (data + 1 < std::ssize(rows_) && is_scale(rows_[data]) && !is_scale(rows_[data + 1]) &&
        (data == 0 || name_count(rows_[data - 1]) <= 1))
      return data;
    // Without numbers to go by, the header is the first row that is not a title.
    Index best = -1;
    for (Index i = 0; i < data; ++i) {
      const SampleRow& row = rows_[i];
      if (typed_.empty() && best >= 0 && 2 * name_count(rows_[best]) > width_) break;
      if (best >= 0 && name_count(rows_[best]) > 1 && is_units(row)) continue;
      const bool best_is_title = best >= 0 && !typed_.empty() && values(row) == 0 &&
                                 (row.follows_blank || is_remark(rows_[best]));
      if (best < 0 || name_count(row) + (best_is_title ? 1 : 0) > name_count(rows_[best]) ||
          (is_remark(rows_[best]) && rows_[best].width() != width_))
        best = i;
    }
    if (best < 0) return -1;
    const SampleRow& row = rows_[best];
    const bool is_title = (name_count(row) <= 1 && width_ > 2) ||
                          (row.width() == 1 && width_ > 1) ||
                          (is_remark(row) && std::abs(row.width() - width_) > 1);
    return is_title ? -1 : best;
  }

  /// Whether a row below the header gives units. A stray word in the only number column does not.
  bool is_units(const SampleRow& row) const {
    const auto is_unit = [](const std::string& cell) {
      return cell.starts_with('(') || cell.starts_with('[') || cell.starts_with("--");
    };
    Index labels = 0;
    for (Index j = 0; j < row.width(); ++j) {
      if (row.has_value(j)) return false;
      if (row.has_word(j) && !is_typed(j) && !is_unit(row.fields[j])) ++labels;
    }
    if (words(row) == 0) return false;
    const bool is_short = std::ranges::all_of(typed_, [&](Index j) {
      return j >= row.width() || is_unit(row.fields[j]) || row.fields[j].size() <= 8;
    });
    return std::ranges::any_of(row.fields, is_unit) || (is_short && labels == 0 && width_ > 1) ||
           (words(row) > 2 && is_short);
  }

 private:
  Index values(const SampleRow& row) const {
    return std::ranges::count_if(typed_, [&](Index j) { return row.has_value(j); });
  }
  Index words(const SampleRow& row) const {
    return std::ranges::count_if(typed_, [&](Index j) { return row.has_word(j); });
  }
  static bool is_remark(const SampleRow& row) {
    const std::string& first = row.fields[0];
    return first.starts_with('#') || first.starts_with('%') || first.ends_with(':');
  }
  /// The cells that could name distinct columns. A row that is not of the table's width loses one.
  Index name_count(const SampleRow& row) const {
    std::set<std::string_view> distinct;
    for (Index j = 0; j < std::min(row.width(), width_); ++j)
      if (!row.fields[j].empty()) distinct.insert(row.fields[j]);
    const bool is_plain_data = !typed_.empty() && values(row) > 0 && &row != rows_.data() &&
                               !row.follows_blank && row.width() == (&row - 1)->width();
    if (is_plain_data && 2 * values(row) >= words(row)) return 0;
    return std::ssize(distinct) - (row.width() > width_ + 1 && !row.fields[width_].empty() ? 1 : 0);
  }
  /// Names such as 0, 1, 2, 3 or wavelengths: whole numbers in even steps.
  bool is_scale(const SampleRow& row) const {
    std::vector<double> marks;
    for (const Index j : typed_) {
      if (j >= row.width() || row.fields[j].empty()) continue;
      if (!std::ranges::all_of(row.fields[j], is_digit)) return false;
      parse_plain(row.fields[j], '.', marks.emplace_back());
    }
    if (marks.size() < (!marks.empty() && marks[0] == 0 ? 3U : 8U)) return false;
    const double step = marks[1] - marks[0];
    if (step <= 0 || (marks[0] == 0 && step != 1)) return false;
    const auto is_uneven = [&](double a, double b) { return b - a != step; };
    // Among whole numbers such a row may well be data.
    const auto has_decimals = [&](Index j) {
      return j < rows_.back().width() && rows_.back().fields[j].find('.') != std::string::npos;
    };
    return std::ranges::adjacent_find(marks, is_uneven) == marks.end() &&
           (marks.size() >= 8 ||
            std::ranges::all_of(typed_.begin() + 1, typed_.end(), has_decimals));
  }

  const std::vector<SampleRow>& rows_;
  Index width_;
  Rows typed_;
};

std::vector<std::string> names_from(const Sample& sample, Index header, Index first_row) {
  std::vector<std::string> names = sample.rows[header].fields;
  const Index width = sample.width();
  // NumPy and gnuplot write the header as a comment.
  if (names[0] == "#" && sample.delimiter == aligned_spaces && std::ssize(names) == width + 1)
    names.erase(names.begin());
  else if (names[0].starts_with("# ") && !names[0].starts_with("# of"))
    names[0].erase(0, 2);
  for (std::string& name : names) {
    // A stray delimiter of another kind names nothing.
    name = name.find_first_not_of(",;") == std::string::npos ? "" : tidy(without_apostrophe(name));
    std::ranges::replace_if(name, is_blank, ' ');
  }
  // R gives no name to its row numbers.
  bool is_numbered = std::ssize(names) + 1 == width && first_row + 2 < std::ssize(sample.rows);
  for (Index i = first_row; is_numbered && i < std::ssize(sample.rows); ++i)
    is_numbered = sample.rows[i].fields[0] == std::to_string(i - first_row + 1) &&
                  sample.delimiter != ',' && !sample.rows[i].fields.back().empty();
  if (is_numbered) names.insert(names.begin(), "row");
  return names;
}

/// Moves the end of the layout above a code fence, and above a last row that sums up the others.
void drop_footer(const Text& text, const Sample& sample, const HeaderFinder& finder, Layout& layout,
                 Notes& notes) {
  static const std::set<std::string> totals{"total", "totals", "grand total", "sum",
                                            "summe", "gesamt", "totaal",      "totale"};
  static const std::set<std::string> averages{"mean", "average", "avg"};
  std::string buffer;
  const Index start = std::max(layout.begin, layout.end - (1 << 16));
  std::string_view tail = text.slice(start, layout.end - start, buffer);
  if (tail.ends_with('\x1A')) --layout.end, tail.remove_suffix(1);  // DOS's end of file
  for (std::size_t cut = 0; (cut = tail.find_last_of("\r\n")) != std::string_view::npos;) {
    RecordReader last(tail.substr(cut + 1), layout.delimiter);
    const bool has_record = last.next();
    if (last.is_unclosed()) return;
    tail = tail.substr(0, cut);
    if (!has_record || last.is_blank()) continue;
    const auto label = std::ranges::find_if_not(last.fields(), &std::string_view::empty);
    const Index field = label - last.fields().begin();
    std::string key = label_key(*label);
    if (key.ends_with(':')) key.pop_back();
    const Index uses = std::ranges::count_if(sample.rows, [&](const SampleRow& row) {
      return field < row.width() && row.offset <= start + static_cast<Index>(cut) &&
             row.line >= layout.first_line && label_key(row.fields[field]) == key;
    });
    const bool sums_up =
        uses == 0 && layout.names.size() > 1 &&
        (totals.contains(key) || (averages.contains(key) && finder.is_typed(field)));
    if (!sums_up && key != "```") return;
    if (sums_up) notes.push_back(fmt::format("left out the row '{}' at the end", *label));
    layout.end = start + static_cast<Index>(cut);
  }
}

}  // namespace

Layout find_layout(const Text& text, const ReadOptions& options, Notes& notes) {
  std::string buffer;
  std::string_view head = read_head(text, options.skip, buffer);
  const char* const origin = head.data();
  if (head.starts_with("\xEF\xBB\xBF")) head.remove_prefix(3);

  std::optional<char> delimiter;
  Index line = 1;
  for (; !head.empty(); ++line) {
    const std::string_view first = head.substr(0, head.find_first_of("\r\n"));
    if (first.starts_with("sep=") && first.size() == 5)  // Excel's hint
      delimiter = first[4];
    else if (line > options.skip && !first.starts_with("```"))
      break;
    head.remove_prefix(first.size());
    head.remove_prefix(head.starts_with("\r\n") ? 2 : std::min<std::size_t>(head.size(), 1));
  }
  if (options.delimiter) delimiter = delimiter_named(*options.delimiter);
  Sample sample = delimiter ? take_sample(head, *delimiter, line) : find_delimiter(head, line);
  if (!sample.rows.empty() && sample.rows.back().fields[0] == "```") sample.rows.pop_back();
  Layout layout{sample.delimiter, {""}, head.data() - origin, text.size(), line};
  if (sample.rows.empty()) return layout;
  for (SampleRow& row : sample.rows) row.offset += layout.begin;

  const HeaderFinder finder(sample);
  const Index count = std::ssize(sample.rows);
  Index header = options.header == false ? -1 : finder.header();
  if ((header < 0 && options.header == true) || (header > 0 && options.skip > 0)) header = 0;
  Index first_row = header + 1;
  if (header < 0 && !options.header && finder.first_data() < count) first_row = finder.first_data();
  if (const Index top = header < 0 ? first_row : header; top > 0)
    notes.push_back(fmt::format("skipped the title above line {}: '{}'", sample.rows[top].line,
                                excerpt(sample.rows[0].fields[0])));
  for (; header >= 0 && first_row < std::min(count - 1, header + 3) &&
         finder.is_units(sample.rows[first_row]);
       ++first_row)
    notes.push_back(fmt::format("skipped line {}, which holds units or more names and no numbers",
                                sample.rows[first_row].line));

  if (header >= 0) {
    layout.names = names_from(sample, header, first_row);
  } else {
    layout.names.resize(sample.width());
    if (!options.header)
      notes.emplace_back(
          "found no header, so the columns are column1, column2, ...; if the first row holds their "
          "names, give --header true");
  }
  if (first_row < count) {
    layout.begin = sample.rows[first_row].offset;
    layout.first_line = sample.rows[first_row].line;
  } else {  // Only blank lines or an open quotation follow the header.
    RecordReader rest(head, layout.delimiter, line);
    while (rest.next() && rest.line() <= sample.rows.back().line) continue;
    layout.begin += rest.offset();
    layout.first_line = rest.line();
  }
  drop_footer(text, sample, finder, layout, notes);
  return layout;
}

}  // namespace widrow::data
