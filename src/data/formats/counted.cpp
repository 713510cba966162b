// Two formats of numbers between blanks, below a line that counts them: FANN's training files, and
// the data and codebook files of SOM_PAK and the SOM Toolbox.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "data/cell.h"
#include "data/formats/formats.h"
#include "data/formats/lines.h"
#include "data/labels.h"
#include "widrow/core/error.h"

namespace widrow::data {
namespace {

/// A whole number from 1 up, or 0 if the word is not one.
Index count_in(std::string_view word) {
  int value = 0;
  const char* const first = word.data();
  const char* const end = first + word.size();
  return std::from_chars(first, end, value).ptr == end ? std::max(value, 0) : 0;
}

bool is_number_or_gap(std::string_view word) {
  double value = 0;
  return parse_plain(word, '.', value) || word == "x" || is_missing_word(word);
}

struct FannCounts {
  Index samples = 0;
  Index inputs = 0;
  Index outputs = 0;
};

/// Whether the lines after the counts hold inputs and outputs in turn, or a sample each.
bool has_fann_rows(const Text& text, const FannCounts& counts) {
  LineReader in(text);
  in.next();
  if (!in.next() || !std::ranges::all_of(in.words(), is_number_or_gap)) return false;
  const Index first = std::ssize(in.words());
  const bool is_one_line = first == counts.inputs + counts.outputs;
  const Index second = in.next() ? std::ssize(in.words()) : 0;
  if (!is_one_line && (first != counts.inputs || second != counts.outputs)) return false;
  if (first != 3 || (!is_one_line && second != 3)) return true;
  // It may be a plain table of three columns, unless the count is exactly right.
  const Index expected = counts.samples * (is_one_line ? 1 : 2);
  Index lines = second > 0 ? 2 : 1;
  while (lines <= expected && in.next()) ++lines;
  return lines == expected;
}

/// The dimension on the first line, or 0 if this is not SOM_PAK's format.
Index som_pak_dimension(const Text& text) {
  constexpr Index most_words = 5;  // dimension, topology, width, height, neighbourhood
  LineReader in(text);
  if (!in.next_but('#') || std::ssize(in.words()) > most_words) return 0;
  const std::vector<std::string> first(in.words().begin(), in.words().end());
  const Index dimension = count_in(first[0]);
  const bool has_topology =
      first.size() > 1 && (first[1] == "hexa" || first[1] == "rect" || first[1] == "lvq");
  if (dimension == 0 || (first.size() > 1 && !has_topology) || !in.next_but('#')) return 0;
  const auto& words = in.words();
  // A column of whole numbers may begin with a 1.
  if (std::ssize(words) < dimension || (dimension == 1 && first.size() < most_words)) return 0;
  const auto labels = words.begin() + dimension;
  // A label may be one number, but several are columns, below a count of rows.
  const bool has_more_numbers = !has_topology && words.end() - labels > 1 &&
                                std::all_of(labels, words.end(), is_number_or_gap);
  return std::all_of(words.begin(), labels, is_number_or_gap) && !has_more_numbers ? dimension : 0;
}

}  // namespace

std::optional<Grid> read_fann(const Text& text, Notes& notes) {
  LineReader in(text);
  if (!in.next() || in.words().size() != 3) return std::nullopt;
  const FannCounts counts{count_in(in.words()[0]), count_in(in.words()[1]),
                          count_in(in.words()[2])};
  if (std::min({counts.samples, counts.inputs, counts.outputs}) == 0 ||
      !has_fann_rows(text, counts))
    return std::nullopt;

  Grid grid;
  grid.row_word = "line";
  const Index width = counts.inputs + counts.outputs;
  Index field = 0;
  while (in.next()) {
    if (field == 0) grid.add_row(in.number());
    for (const std::string_view word : in.words()) set_number_or_text(grid, field++, word);
    if (field != counts.inputs && field != width)
      throw InvalidArgument(fmt::format(
          "line {} has {} values, but the first line of this FANN file promises {} inputs and {} "
          "outputs for each sample; correct one of them",
          in.number(), in.words().size(), counts.inputs, counts.outputs));
    field %= width;
  }
  if (field != 0 || grid.rows() != counts.samples)
    throw InvalidArgument(fmt::format(
        "the first line of this FANN file promises {} samples, but it holds {}; correct the count, "
        "or copy the file again",
        counts.samples, grid.rows() - (field != 0 ? 1 : 0)));
  grid.names.emplace();
  for (Index j = 0; j < counts.inputs; ++j)
    grid.names->push_back(numbered("input", j, counts.inputs));
  for (Index j = 0; j < counts.outputs; ++j)
    grid.targets.push_back(numbered("output", j, counts.outputs));
  grid.names->insert(grid.names->end(), grid.targets.begin(), grid.targets.end());
  notes.push_back(
      fmt::format("read as a FANN training file (inputs: {}, outputs: {}); --delimiter space reads "
                  "a plain table",
                  counts.inputs, counts.outputs));
  return grid;
}

std::optional<Grid> read_som_pak(const Text& text, Notes& notes) {
  const Index dimension = som_pak_dimension(text);
  if (dimension == 0) return std::nullopt;
  Grid grid;
  grid.row_word = "line";
  std::vector<std::string> names;
  std::vector<std::string> label_names;
  bool has_settings = false;
  LineReader in(text);
  for (bool has_begun = false; in.next();) {
    const auto& words = in.words();
    if (words[0] == "#n") names.assign(words.begin() + 1, words.end());
    if (words[0] == "#l") label_names.assign(words.begin() + 1, words.end());
    if (words[0].starts_with('#') || !std::exchange(has_begun, true)) continue;
    if (std::ssize(words) < dimension)
      throw InvalidArgument(fmt::format(
          "line {} has {} values, but the first line of this SOM_PAK file promises {}; write x for "
          "a missing one",
          in.number(), words.size(), dimension));
    grid.add_row(in.number());
    for (Index field = 0; const std::string_view word : words) {
      if (field < dimension)
        set_number_or_text(grid, field++, word == "x" ? "" : word);
      else if (word.starts_with("weight=") || word.starts_with("fixed="))
        has_settings = true;
      else
        grid.set_text(field++, word);
    }
  }

  const Index labels = std::ssize(grid.fields) - dimension;
  if (std::ssize(names) != dimension) names.clear();
  for (Index j = std::ssize(names); j < dimension; ++j)
    names.push_back(numbered("x", j, dimension));
  for (Index j = 0; j < labels; ++j)
    grid.labels.push_back(j < std::ssize(label_names) ? label_names[j]
                                                      : numbered("label", j, labels));
  names.insert(names.end(), grid.labels.begin(), grid.labels.end());
  grid.names = std::move(names);
  notes.push_back(fmt::format(
      "read as a SOM_PAK file of dimension {}; --skip 1 reads a plain table", dimension));
  if (has_settings) notes.emplace_back("left out the settings weight= and fixed=");
  return grid;
}

}  // namespace widrow::data
