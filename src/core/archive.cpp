#include "widrow/core/archive.h"

#include <fmt/format.h>

#include <bit>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/zip.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"

namespace widrow {
namespace {

static_assert(std::endian::native == std::endian::little, "arrays are stored little-endian");

using Members = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view index_name = "model.json";
constexpr std::string_view npy_magic{"\x93NUMPY\x01\x00", 8};
constexpr std::string_view npy_type = "{'descr': '<f8', 'fortran_order': False, 'shape': (";
constexpr std::size_t npy_prefix = npy_magic.size() + 2;  // then the header's length, in two bytes

/// Replaces each array in the tree by {"npy": member name}.
void move_arrays_out(Json& tree, Members& members) {
  if (tree.is_binary()) {
    const auto& bytes = tree.get_binary();
    members.emplace_back(fmt::format("arrays/{}.npy", members.size()),
                         std::string(bytes.begin(), bytes.end()));
    tree = {{"npy", members.back().first}};
  } else if (tree.is_structured()) {
    for (Json& child : tree) move_arrays_out(child, members);
  }
}

void move_arrays_in(Json& tree, ZipReader& zip) {
  const bool names_array = tree.is_object() && tree.size() == 1 && tree.contains("npy") &&
                           tree["npy"].is_string() &&
                           tree["npy"].get<std::string>().starts_with("arrays/");
  if (names_array) {
    const std::string bytes = zip.read(tree["npy"].get<std::string>());
    tree = Json::binary({bytes.begin(), bytes.end()});
  } else if (tree.is_structured()) {
    for (Json& child : tree) move_arrays_in(child, zip);
  }
}

Json parse_index(const std::string& text) {
  constexpr int deepest = 32;  // walking a tree is recursive
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest) throw InvalidArgument("its JSON is nested too deeply");
    return true;
  });
}

/// Members are stored as they are. The allowance is for files that a zip tool has packed again.
std::size_t unpacked_limit(std::string_view bytes) { return 100 * bytes.size() + (16 << 20); }

}  // namespace

Json to_array(MatrixView values) {
  // NumPy's format 1.0: the header ends in a newline at a multiple of 64 bytes.
  std::string header = fmt::format("{}{}, {}), }}", npy_type, values.rows(), values.cols());
  header.resize(round_up(npy_prefix + header.size() + 1, 64) - npy_prefix - 1, ' ');
  header += '\n';
  header = std::string(npy_magic) + static_cast<char>(header.size()) + '\0' + header;

  std::vector<std::uint8_t> bytes(header.begin(), header.end());
  const Matrix dense = values;
  const auto* first = reinterpret_cast<const std::uint8_t*>(dense.data());
  bytes.insert(bytes.end(), first, first + dense.size() * sizeof(double));
  return Json::binary(std::move(bytes));
}

Matrix from_array(const Json& leaf, Index rows, Index columns) {
  if (!leaf.is_binary()) throw InvalidArgument("a field that must be an array is not one");
  const auto& stored = leaf.get_binary();
  const std::string_view bytes(reinterpret_cast<const char*>(stored.data()), stored.size());
  if (bytes.size() < npy_prefix || !bytes.starts_with(npy_magic))
    throw InvalidArgument("an array is not in .npy format 1.0");
  const std::size_t start = npy_prefix + stored[npy_prefix - 2] + 256UL * stored[npy_prefix - 1];
  const std::string header(bytes.substr(npy_prefix, start - npy_prefix));

  std::ptrdiff_t height = -1;
  std::ptrdiff_t width = -1;
  if (header.starts_with(npy_type))
    std::sscanf(header.c_str() + npy_type.size(), "%9td, %9td)", &height, &width);
  if (height < 0 || width < 0 || start + height * width * sizeof(double) != bytes.size())
    throw InvalidArgument("an array is not a whole row-major matrix of float64");
  if ((rows >= 0 && height != rows) || (columns >= 0 && width != columns))
    throw InvalidArgument(fmt::format("an array is {} x {} where {} x {} is needed", height, width,
                                      rows < 0 ? height : rows, columns < 0 ? width : columns));
  Matrix values(height, width);
  if (values.size() > 0) std::memcpy(values.data(), bytes.data() + start, bytes.size() - start);
  return values;
}

std::string pack_archive(std::string_view content, Json tree) {
  Members members{{std::string(index_name), ""}};
  move_arrays_out(tree, members);
  Json index{{"format_version", format_version}, {"written_by", version()}, {"content", content}};
  index.update(tree);
  members.front().second = index.dump(1, ' ', false, Json::error_handler_t::replace);
  return write_zip(members);
}

void unpack_archive(std::string_view bytes, std::string_view content, std::string_view source,
                    const std::function<void(const Json&)>& read) {
  const auto refusal = [&](const char* cause) {
    return InvalidArgument(
        fmt::format("cannot open {} as a widrow {}: {}", source, content, cause));
  };
  try {
    ZipReader zip(bytes, unpacked_limit(bytes));
    Json tree = parse_index(zip.read(std::string(index_name)));
    if (const auto found = tree.at("format_version").get<double>();
        found > format_version || found < 1)
      throw InvalidArgument(fmt::format(
          "its format version is {}, and widrow {} reads versions 1 to {}; upgrade widrow", found,
          version(), format_version));
    if (const auto found = tree.at("content").get<std::string>(); found != content)
      throw InvalidArgument(fmt::format("it holds a {}", found));
    move_arrays_in(tree, zip);
    read(tree);
  } catch (const InvalidArgument& error) {
    throw refusal(error.what());
  } catch (const Json::exception& error) {
    throw refusal(error.what());
  }
}

std::string archive_content(const std::filesystem::path& path) try {
  if (!is_archive(path)) return "";
  const std::string bytes = read_file(path);
  return parse_index(ZipReader(bytes, unpacked_limit(bytes)).read(std::string(index_name)))
      .at("content");
} catch (const InvalidArgument&) {
  return "";
} catch (const Json::exception&) {
  return "";
}

bool is_archive(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;  // a pipe reads only once
  constexpr std::size_t name_offset = 30;  // in a zip file's first local header
  std::string start(name_offset + index_name.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.starts_with("PK\x03\x04") && start.ends_with(index_name);
}

}  // namespace widrow
