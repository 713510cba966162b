// A folder in which to write exports and run the tools that read them.
#pragma once

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>

#include "support/support.h"
#include "widrow/core/system.h"

namespace widrow::test {

class Workbench : public testing::Test {
 protected:
  testing::AssertionResult runs(const std::string& command) const {
    const std::string line =
        fmt::format("cd '{}' && ({}) >log 2>&1", (folder / "").string(), command);
    if (std::system(line.c_str()) == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << command << '\n' << read("log").substr(0, 3000);
  }
  bool has(const std::string& tool) const { return runs("command -v " + tool); }

  std::string read(const std::string& name) const { return read_file(folder / name); }
  void write(const std::string& name, std::string_view bytes) const {
    replace_file(folder / name, bytes);
  }

  /// As bare doubles, row by row.
  void write_numbers(const std::string& name, const Matrix& numbers) const {
    write(name, {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)});
  }
  Matrix read_numbers(const std::string& name, Index columns) const {
    const std::string bytes = read(name);
    Matrix numbers(bytes.size() / sizeof(double) / columns, columns);
    std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(double));
    return numbers;
  }

  TemporaryFolder folder;
};

}  // namespace widrow::test
