#include "cli/output.h"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/signals.h"
#include "cli/text.h"
#include "widrow/core/error.h"
#include "widrow/core/system.h"

namespace widrow::cli {
namespace {

void write_standard_output(const Writer& write) {
  write(std::cout);
  if (std::cout.flush()) return;
  if (errno == EPIPE) throw ReaderLeft();
  throw Error("cannot write to standard output: " + std::generic_category().message(errno));
}

/// Either file may be yet to be made.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path full = fs::weakly_canonical(fs::absolute(a, error), error);
  return !error && full == fs::weakly_canonical(fs::absolute(b, error), error);
}

}  // namespace

void print(std::string_view text) {
  write_standard_output([&](std::ostream& out) { out << text; });
}

void print_json(const Json& tree) { print(json_text(tree, 2) + '\n'); }

void write_result(const std::string& path, const Writer& write) {
  const bool is_file = !path.empty() && path != "-";
  if (!is_file && !standard_output_is_terminal()) return write_standard_output(write);
  std::ostringstream bytes;
  bytes.exceptions(std::ios::badbit);  // or a lack of memory would cut the result short
  write(bytes);
  if (!is_file) return print(printable(bytes.view(), "\n\t"));
  const FinishFirst leaves_no_draft;
  replace_file(path, bytes.view());
}

void print_aside(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

std::string json_text(const Json& tree, int indent) {
  return tree.dump(indent, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace);
}

void check_output(const std::string& path, const std::vector<InputFile>& inputs,
                  std::string_view flag) {
  for (const auto& [input, role] : inputs)
    if (!input.empty() && is_same_file(path, input == "-" ? "/dev/stdin" : input))
      throw InvalidArgument(
          fmt::format("{} would overwrite the {}, '{}'; choose another name", flag, role, path));
  check_writable(path);
}

}  // namespace widrow::cli
