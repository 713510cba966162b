#include "data/footer.h"

#include <fmt/format.h>

#include <algorithm>

#include "data/labels.h"
#include "data/records.h"

namespace widrow::data {
namespace {

/// Whether the last cell is the sum or the mean of the others, to within rounding.
bool ends_in_summary(const Column& column) {
  if (column.type != ColumnType::number) return false;
  double sum = 0;
  double count = 0;
  for (const double value : std::span(column.values).first(column.values.size() - 1))
    if (!std::isnan(value)) sum += value, ++count;
  const double last = column.values.back();
  const auto is_near = [&](double exact) {
    return std::abs(last - exact) < 1e-3 * std::abs(exact);
  };
  return count > 1 && (is_near(sum) || (is_near(sum / count) && last != column.values[0]));
}

void drop_last_row(Column& column) {
  const double last = column.values.back();
  column.values.pop_back();
  if (column.type == ColumnType::text && !std::isnan(last) &&
      std::ranges::count(column.values, last) == 0)
    column.levels.pop_back();  // levels are in order of first appearance
  if (!column.as_typed) return;
  Column spelt = *column.as_typed;
  drop_last_row(spelt);
  column.as_typed = std::make_shared<Column>(std::move(spelt));
}

std::string left_out(std::string_view label) {
  return fmt::format("left out the row '{}' at the end", excerpt(label));
}

}  // namespace

bool leaves_out_summary(std::string_view label, Index field, const HeaderFinder& finder,
                        Notes& notes) {
  if (!is_summary_word(label) || !finder.is_typed(field)) return false;
  notes.push_back(left_out(label));
  return true;
}

void drop_footer(const Text& text, const HeaderFinder& finder, Layout& layout, Notes& notes) {
  std::string buffer;
  const Index start = std::max(layout.begin, layout.end - (1 << 16));
  std::string_view tail = text.slice(start, layout.end - start, buffer);
  if (tail.ends_with('\x1A')) {  // DOS's end of file
    --layout.end;
    tail.remove_suffix(1);
  }
  for (std::size_t cut = 0; (cut = tail.find_last_of("\r\n")) != std::string_view::npos;) {
    RecordReader last(tail.substr(cut + 1), layout.delimiter);
    const bool has_record = last.next();
    if (last.is_unclosed()) return;
    tail = tail.substr(0, cut);
    if (!has_record || last.is_blank()) continue;
    const auto label = std::ranges::find_if_not(last.fields(), &std::string_view::empty);
    if (*label != "```" &&
        !leaves_out_summary(*label, label - last.fields().begin(), finder, notes))
      return;
    layout.end = start + static_cast<Index>(cut);
  }
}

void drop_totals(std::vector<Column>& columns, Notes& notes) {
  const auto labels = std::ranges::find_if(
      columns, [](const Column& column) { return !std::isnan(column.values.back()); });
  if (labels == columns.end() || labels->type != ColumnType::text) return;
  const std::string label = labels->text(std::ssize(labels->values) - 1);
  if (!is_summary_word(label) || std::ranges::count(labels->values, labels->values.back()) > 1 ||
      !std::ranges::any_of(columns, ends_in_summary))
    return;
  for (Column& column : columns) drop_last_row(column);
  notes.push_back(left_out(label));
}

}  // namespace widrow::data
