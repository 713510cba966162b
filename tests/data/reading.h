#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "support/support.h"
#include "widrow/data/read.h"
#include "widrow/data/write.h"

namespace widrow::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsNan;

inline std::string to_csv(const Table& table) {
  std::ostringstream out;
  write_csv(out, table);
  return out.str();
}

/// The file as it is understood, in the form that we write.
inline std::string cleaned(std::string_view bytes, const ReadOptions& options = {}) {
  return to_csv(parse_table(bytes, options));
}

/// A call that reads the file, for EXPECT_THAT(..., refuses(...)).
inline auto reading(std::string bytes, ReadOptions options = {}) {
  return [bytes = std::move(bytes), options = std::move(options)] { parse_table(bytes, options); };
}

/// A file whose column x holds these cells.
inline std::string file_of(const std::vector<std::string>& cells) {
  std::string bytes = "id\tx\n";
  for (const std::string& cell : cells) bytes += "7\t" + cell + "\n";
  return bytes;
}

inline Column column_of(const std::vector<std::string>& cells, const ReadOptions& options = {}) {
  return parse_table(file_of(cells), options).at("x");
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

template <class T>
std::string bytes_of(T value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Cut short, or with a few bytes changed, the file must give a sound table or InvalidArgument.
inline void expect_damage_is_handled(const std::string& file) {
  int refusals = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    std::string bytes = file;
    for (Index n = random.below(4); n >= 0; --n)
      bytes[random.below(std::ssize(bytes))] = static_cast<char>(random.below(256));
    if (seed % 8 == 0) bytes.resize(random.below(std::ssize(bytes)));
    try {
      const Table table = parse_table(bytes);
      EXPECT_NO_THROW(table.check()) << seed;
    } catch (const InvalidArgument&) {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 0);
}

}  // namespace widrow::test
