// The Compound File Binary format ([MS-CFB]): a small file system, in which a table gives the
// sector that follows each sector of a stream.
#include "data/formats/compound.h"

#include <algorithm>

#include "data/formats/binary.h"
#include "widrow/data/table.h"

namespace widrow::data {
namespace {

constexpr Index last_sector = 0xFFFFFFFA;  ///< Higher numbers end a chain, or mean none.
constexpr Index entry_bytes = 128;

Index word_at(std::string_view bytes, Index offset, Index size = 4) {
  ByteReader in(bytes);
  in.take(offset);
  return in.whole(size);
}

struct Sectors {
  std::string_view bytes;
  Index size = 0;
  std::string table;

  std::string_view operator[](Index sector) const {
    require_intact(sector * size < std::ssize(bytes));
    return bytes.substr(sector * size, size);
  }
  std::string chain(Index sector) const {
    std::string stream;
    for (; sector <= last_sector; sector = word_at(table, 4 * sector)) {
      stream += (*this)[sector];
      require_intact(stream.size() <= bytes.size());  // or the chain is a loop
    }
    return stream;
  }
};

Sectors main_sectors(std::string_view file) {
  const Index shift = word_at(file, 30, 2);
  require_intact((shift == 9 || shift == 12) && std::ssize(file) > Index{1} << shift);
  Sectors sectors{file.substr(Index{1} << shift), Index{1} << shift};
  // The header lists the table's first 109 sectors, and a chain of sectors lists the others.
  const Index count = word_at(file, 44);
  require_intact(count * sectors.size <= std::ssize(file));
  std::string list(file.substr(76, 436));
  for (Index next = word_at(file, 68); std::ssize(list) < 4 * count;) {
    list += sectors[next].substr(0, sectors.size - 4);
    next = word_at(sectors[next], sectors.size - 4);
  }
  for (Index i = 0; i < count; ++i) sectors.table += sectors[word_at(list, 4 * i)];
  return sectors;
}

/// Entries in a folder form a binary tree. Embedded documents have streams of the same names.
std::optional<std::string_view> find_entry(std::string_view directory, std::string_view name) {
  Rows waiting{word_at(directory, 76)};
  for (Index visits = 0; !waiting.empty();) {
    const Index position = waiting.back();
    waiting.pop_back();
    if (position > last_sector) continue;
    require_intact(std::max(++visits, position + 1) * entry_bytes <= std::ssize(directory));
    const std::string_view entry = directory.substr(position * entry_bytes, entry_bytes);
    std::u32string letters;
    append_characters(entry.substr(0, std::min<Index>(word_at(entry, 64, 2), 64)), {'u', 2},
                      letters);
    if (label_key(encode_utf8(letters)) == label_key(name)) return entry;
    waiting.insert(waiting.end(), {word_at(entry, 68), word_at(entry, 72)});
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> compound_stream(std::string_view file, std::string_view name) {
  const Sectors sectors = main_sectors(file);
  const std::string directory = sectors.chain(word_at(file, 48));
  const auto entry = find_entry(directory, name);
  if (!entry) return std::nullopt;
  const Index first = word_at(*entry, 116);
  const Index size = word_at(*entry, 120);
  std::string stream;
  if (size >= word_at(file, 56)) {
    stream = sectors.chain(first);
  } else {  // Short streams lie in sectors of 64 bytes within the root's own stream.
    const std::string pool = sectors.chain(word_at(directory, 116));
    stream = Sectors{pool, 64, sectors.chain(word_at(file, 60))}.chain(first);
  }
  require_intact(std::ssize(stream) >= size);
  stream.resize(size);
  return stream;
}

}  // namespace widrow::data
