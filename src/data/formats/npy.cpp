// NumPy's .npy format, versions 1 to 3: a Python dictionary as text, then the array's bytes.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "data/cell.h"
#include "data/formats/binary.h"
#include "data/formats/formats.h"
#include "data/labels.h"
#include "data/scan.h"
#include "widrow/core/error.h"

namespace widrow::data {
namespace {

/// Takes the parts of Python literals from the front of a text.
struct LiteralCursor {
  std::string_view rest;

  /// Moves to the value under a key. The keys are sorted, so only a field's name precedes one.
  LiteralCursor(std::string_view header, std::string_view key) {
    const std::size_t at = header.rfind(fmt::format("'{}':", key));
    require_intact(at != std::string_view::npos);
    rest = header.substr(at + key.size() + 3);
  }
  bool accept(char c) {
    rest = trim(rest);
    if (!rest.starts_with(c)) return false;
    rest.remove_prefix(1);
    return true;
  }
  std::optional<std::string_view> quoted() {
    const char mark = accept('\'') ? '\'' : accept('"') ? '"' : '\0';
    const std::size_t end = rest.find(mark);
    if (mark == '\0' || end == std::string_view::npos) return std::nullopt;
    const std::string_view text = rest.substr(0, end);
    rest.remove_prefix(end + 1);
    return text;
  }
  Index count() {
    rest = trim(rest);
    Index value = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
    require_intact(error == std::errc() && value >= 0);
    rest.remove_prefix(end - rest.data());
    accept('L');
    return value;
  }
};

/// One item of an array, or one field of its records.
struct NpyField {
  std::string name;
  char kind = 'f';
  NumberType unit;     ///< Of the number, or of one character.
  Index size = 0;      ///< In bytes.
  double seconds = 0;  ///< In a tick of a date; below a second, minus the ticks in one.
};

[[noreturn]] void refuse_npy_type(std::string_view type) {
  throw InvalidArgument(
      fmt::format("the array's type, {}, is not one of real numbers, text or dates; convert it "
                  "with astype(float), or save the table as CSV",
                  excerpt(type)));
}

/// From a type such as <f8, |S12 or <M8[ns].
NpyField npy_field(std::string name, std::string_view type) {
  static constexpr std::array<std::pair<std::string_view, double>, 7> ticks{{{"[D]", 86400},
                                                                             {"[h]", 3600},
                                                                             {"[m]", 60},
                                                                             {"[s]", 1},
                                                                             {"[ms]", -1e3},
                                                                             {"[us]", -1e6},
                                                                             {"[ns]", -1e9}}};
  require_intact(type.size() > 1);
  int count = 0;
  std::from_chars(type.data() + 2, type.data() + type.size(), count);
  const char kind = type[1];
  NpyField field{std::move(name), kind, {kind == 'b' ? 'u' : kind, count, type[0] == '>'}, count};
  if ((kind == 'U' || kind == 'S') && count > 0) {
    field.unit.size = kind == 'U' ? 4 : 1;
    field.size *= field.unit.size;
    return field;
  }
  for (const auto& [suffix, seconds] : ticks)
    if (kind == 'M' && count == 8 && type.ends_with(suffix)) field.seconds = seconds;
  const bool is_real = std::string_view("fiub").find(kind) != std::string_view::npos &&
                       (count == 2 || count == 4 || count == 8 || (count == 1 && kind != 'f'));
  if (!is_real && field.seconds == 0) refuse_npy_type(kind == 'O' ? "object" : type);
  return field;
}

std::vector<NpyField> npy_fields(std::string_view header) {
  LiteralCursor in(header, "descr");
  if (const auto type = in.quoted()) return {npy_field("", *type)};
  const std::string_view whole = trim(in.rest);
  std::vector<NpyField> fields;
  for (require_intact(in.accept('[')); in.accept('('); in.accept(',')) {
    const auto name = in.quoted();
    in.accept(',');
    const auto type = in.quoted();
    if (!name || name->empty() || !type || !in.accept(')')) refuse_npy_type(whole);
    fields.push_back(npy_field(std::string(*name), *type));
  }
  require_intact(!fields.empty());
  return fields;
}

std::string npy_text(const NpyField& field, const char* item) {
  if (field.kind == 'U' || field.kind == 'S') {
    std::u32string characters;
    append_characters({item, static_cast<std::size_t>(field.size)}, field.unit, characters);
    return encode_utf8(characters.substr(0, characters.find(U'\0')));  // padded with NUL
  }
  const auto ticks = static_cast<std::int64_t>(field.unit.bits(item));
  if (ticks == std::numeric_limits<std::int64_t>::min()) return "";  // not a time
  const auto per_second = static_cast<std::int64_t>(-field.seconds);
  const std::int64_t whole = per_second > 0 ? ticks / per_second : 0;
  const double seconds =
      per_second > 0 ? whole + (ticks % per_second) / -field.seconds : ticks * field.seconds;
  return format_date(seconds, has_time_of_day(seconds));
}

void add_npy_column(const NpyField& field, const char* first, Index stride, Index rows,
                    Grid& grid) {
  if (field.kind == 'U' || field.kind == 'S' || field.kind == 'M') {
    std::vector<std::string> cells(rows);
    for (Index i = 0; i < rows; ++i) cells[i] = npy_text(field, first + i * stride);
    return grid.add_texts(field.name, cells);
  }
  std::vector<double> values(rows);
  for (Index i = 0; i < rows; ++i) values[i] = field.unit.load(first + i * stride);
  grid.add_numbers(field.name, std::move(values));
}

}  // namespace

Grid read_npy(std::string_view bytes, const ReadOptions& options, Notes& notes) {
  ByteReader in(bytes);
  in.take(6);
  const Index version = in.whole(2) & 0xFF;
  std::u32string latin;  // only version 3 is in UTF-8
  const std::string_view stored = in.take(in.whole(version == 1 ? 2 : 4));
  append_characters(stored, {'u', 1}, latin);
  const std::string header = version < 3 ? encode_utf8(latin) : std::string(stored);

  const std::vector<NpyField> fields = npy_fields(header);
  const bool has_records = !fields[0].name.empty();
  Rows shape;
  LiteralCursor sizes(header, "shape");
  for (require_intact(sizes.accept('(')); !sizes.accept(')'); sizes.accept(','))
    shape.push_back(sizes.count());
  if (std::ssize(shape) > (has_records ? 1 : 2))
    throw InvalidArgument(fmt::format(
        "the array's shape is ({}), which is not a table's; reshape it to a row for each sample",
        fmt::join(shape, ", ")));
  shape.resize(2, 1);
  Index item = 0;
  for (const NpyField& field : fields) item += field.size;
  require_intact(1.0 * shape[0] * shape[1] * item <= in.left());
  Grid grid;
  if (shape[0] == 0 || shape[1] == 0) return grid;
  const char* first = in.take(shape[0] * shape[1] * item).data();

  Rows strides = LiteralCursor(header, "fortran_order").accept('T') ? Rows{item, item * shape[0]}
                                                                    : Rows{item * shape[1], item};
  if (options.samples == SampleAxis::columns && !has_records) {
    std::ranges::reverse(shape);
    std::ranges::reverse(strides);
  }
  if (shape[1] > most_columns)
    throw InvalidArgument(
        fmt::format("the array has {} columns, and the limit is {}; if they are the samples, give "
                    "--samples columns",
                    shape[1], most_columns));
  check_memory(shape[0], shape[1] * std::ssize(fields));
  for (const NpyField& field : fields) {
    for (Index j = 0; j < shape[1]; ++j)
      add_npy_column(field, first + j * strides[1], strides[0], shape[0], grid);
    first += field.size;
  }
  if (has_records) return grid;
  if (options.header == true || fields[0].kind == 'U' || fields[0].kind == 'S')
    grid.names.reset();
  else if (!options.samples)
    notes.emplace_back(
        "the array's rows are taken as samples, and its columns named column1, column2, ...; "
        "--samples columns turns it");
  return grid;
}

}  // namespace widrow::data
