#include "widrow/core/system.h"

#include <iterator>

#include "support/support.h"

namespace widrow::test {
namespace {

namespace fs = std::filesystem;

Index entries(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST(ReplaceFile, KeepsPermissionsAndLeavesNoDraft) {
  const TemporaryFolder folder;
  const std::string bytes = std::string(200'000, '\0') + "\r\n";
  constexpr auto owner_only = fs::perms::owner_read | fs::perms::owner_write;
  replace_file(folder / "a", "old");
  fs::permissions(folder / "a", owner_only);
  replace_file(folder / "a", bytes);
  EXPECT_EQ(read_file(folder / "a"), bytes);
  EXPECT_EQ(fs::status(folder / "a").permissions(), owner_only);
  EXPECT_EQ(entries(folder / "."), 1);
}

TEST(ReplaceFile, NeverWritesIntoTheOldFile) {
  const TemporaryFolder folder;
  replace_file(folder / "a", "old");
  fs::create_hard_link(folder / "a", folder / "old");
  replace_file(folder / "a", "new");
  EXPECT_EQ(read_file(folder / "old"), "old");
}

TEST(ReplaceFile, WritesThroughALink) {
  const TemporaryFolder folder;
  fs::create_symlink("real", folder / "link");
  for (const char* bytes : {"before the file exists", "and after"}) {
    replace_file(folder / "link", bytes);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(read_file(folder / "real"), bytes);
  }
}

TEST(ReplaceFile, BadPathsAreRefusedBeforehand) {
  const TemporaryFolder folder;
  check_writable(folder / "fine");
  EXPECT_EQ(entries(folder / "."), 0);
  EXPECT_THAT([&] { check_writable(folder / "absent/a"); }, refuses("absent/a"));
  EXPECT_THAT([&] { check_writable(folder / "."); }, refuses("name of a file"));
  EXPECT_THAT([&] { check_writable(""); }, refuses("name of a file"));
  EXPECT_THAT([&] { check_writable(folder / std::string(300, 'x')); }, refuses("cannot write"));
}

TEST(ReadFile, NamesWhatItCannotRead) {
  const TemporaryFolder folder;
  EXPECT_THAT([&] { read_file(folder / "absent"); }, refuses("absent"));
  EXPECT_THAT([&] { read_file(folder / "."); }, refuses("cannot read"));
}

}  // namespace
}  // namespace widrow::test
