#include "data/text.h"

#include <fmt/format.h>
#include <iconv.h>
#include <uchardet.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <memory>

#include "data/cell.h"
#include "data/labels.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"
#include "widrow/core/threads.h"

namespace widrow::data {
namespace {

constexpr Index slice_bytes = Index{1} << 18;
constexpr Index most_bytes_loaded = Index{4} << 20;

void refuse_known_formats(std::string_view head) {
  static constexpr std::array<std::array<std::string_view, 2>, 5> formats{{
      {"\x1F\x8B", "a gzip archive"},
      {"\x89HDF", "an HDF5 file"},
      {"PAR1\x15", "a Parquet file"},
      {"SQLite format 3", "an SQLite database"},
      {"%PDF-", "a PDF document"},
  }};
  for (const auto& [signature, name] : formats)
    if (head.starts_with(signature))
      throw InvalidArgument(fmt::format("this is {}, not text; save the table as CSV", name));
}

void refuse_control_codes(std::string_view head) {
  // Text may hold a few: NUL as padding, an escape code, DOS's end of file.
  const Index codes = std::ranges::count_if(
      head, [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r'); });
  if (codes > 2 && 16 * codes > std::ssize(head))
    throw InvalidArgument(
        "this is binary data, not text; save the table as CSV, or if it is text in UTF-16 give "
        "--encoding UTF-16LE");
}

/// Nothing if the bytes are not valid in that encoding.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
  iconv_t handle = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(handle) == -1)
    throw InvalidArgument(fmt::format(
        "the encoding '{}' is unknown; give --encoding a name such as WINDOWS-1252", encoding));
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> owner(handle,
                                                                                iconv_close);
  std::string text;
  text.reserve(bytes.size());
  std::array<char, 1 << 14> piece{};
  char* in = const_cast<char*>(bytes.data());
  for (std::size_t left = bytes.size(); left > 0;) {
    char* out = piece.data();
    std::size_t room = piece.size();
    if (iconv(handle, &in, &left, &out, &room) == SIZE_MAX && errno != E2BIG) return std::nullopt;
    text.append(piece.data(), out);
  }
  return text;
}

std::string detect_encoding(std::string_view bytes) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

}  // namespace

Text Text::open(const std::filesystem::path& path) {
  Text text;
  std::error_code no_size;
  const auto size = static_cast<Index>(std::filesystem::file_size(path, no_size));
  if (path != "-" && !no_size && size > most_bytes_loaded && std::ifstream(path).good()) {
    text.path_ = path;
    text.size_ = size;
  } else {
    text.owned_ = path == "-" ? read_standard_input() : read_file(path);
    text.size_ = std::ssize(text.owned_);
  }
  return text;
}

Text Text::view(std::string_view bytes) {
  Text text;
  text.borrowed_ = bytes;
  text.size_ = std::ssize(bytes);
  return text;
}

std::string_view Text::slice(Index offset, Index length, std::string& buffer) const {
  length = std::min(length, size_ - offset);
  if (path_.empty()) return in_memory().substr(offset, length);
  buffer.resize(length);
  if (!std::ifstream(path_, std::ios::binary).seekg(offset).read(buffer.data(), length))
    throw InvalidArgument("the file changed while it was being read; read a copy of it");
  return buffer;
}

bool Text::is_utf8() const {
  std::atomic<bool> is_valid = true;
  parallel_for(divide_up(size_, slice_bytes), [&](Index i) {
    if (!is_valid) return;
    std::string buffer;
    const std::string_view bytes = slice(i * slice_bytes, slice_bytes + 3, buffer);
    // A character belongs to the slice that holds its first byte.
    const auto next_start = [&](std::size_t at) {
      while (at < bytes.size() && (bytes[at] & 0xC0) == 0x80) ++at;
      return std::min(at, bytes.size());
    };
    const std::size_t first = i == 0 ? 0 : std::min<std::size_t>(next_start(0), 3);
    if (!is_ascii(bytes) && !to_utf8(bytes.substr(first, next_start(slice_bytes) - first), "UTF-8"))
      is_valid = false;
  });
  return is_valid;
}

void Text::decode(const Encoding& encoding) {
  constexpr Index head_bytes = 4096;
  std::string buffer;
  refuse_known_formats(slice(0, head_bytes, buffer));
  if (encoding || !is_utf8()) {
    if (size_ > most_bytes_loaded && 3.0 * size_ > memory_limit())
      throw InvalidArgument("the file is too large to convert in memory; save it as UTF-8");
    const std::string_view bytes = slice(0, size_, buffer);
    const std::string name = encoding ? *encoding : detect_encoding(bytes);
    auto converted = name.empty() ? std::nullopt : to_utf8(bytes, name);
    if (!converted) {
      refuse_control_codes(bytes.substr(0, head_bytes));
      throw InvalidArgument(fmt::format(
          "this is not text in {}; save the table as CSV in UTF-8, or give --encoding, such as "
          "--encoding WINDOWS-1252",
          encoding.value_or("an encoding that can be told")));
    }
    if (!encoding) guessed_encoding_ = name;
    owned_ = std::move(*converted);
    size_ = std::ssize(owned_);
    path_.clear();
  }
  refuse_control_codes(slice(0, head_bytes, buffer));
}

}  // namespace widrow::data
