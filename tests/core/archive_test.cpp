#include "widrow/core/archive.h"

#include <nlohmann/json.hpp>

#include "core/zip.h"
#include "support/support.h"
#include "widrow/core/system.h"

namespace widrow::test {
namespace {

Matrix awkward_values() { return Matrix{{0.1, -0.0, missing}, {infinity, 5e-324, 1e308}}; }

std::string example_archive() {
  return pack_archive("predictor", {{"name", "café"}, {"layers", {to_array(awkward_values())}}});
}

void expect_example(const Json& tree) {
  EXPECT_EQ(tree.at("name"), "café");
  const Matrix values = from_array(tree.at("layers").at(0), 2, 3);
  EXPECT_EQ(to_array(values), to_array(awkward_values()));  // bit for bit
}

auto opening(const std::string& bytes, const char* content = "predictor") {
  return [=] { unpack_archive(bytes, content, "m.widrow", expect_example); };
}

TEST(Archive, KeepsEveryBitAndIsRepeatable) {
  EXPECT_NO_THROW(opening(example_archive())());
  EXPECT_EQ(example_archive(), example_archive());
  EXPECT_EQ(from_array(to_array(Matrix(0, 4))).cols(), 4);
  const Matrix wide{{1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(from_array(to_array(wide.rightCols(2))), (Matrix{{2, 3}, {5, 6}}));
}

TEST(Archive, ArraysAreNumpyFiles) {
  const std::string bytes = example_archive();
  const std::string npy = ZipReader(bytes, 1000).read("arrays/1.npy");
  EXPECT_EQ(npy.size(), 128 + 6 * 8);
  EXPECT_EQ(npy.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
  EXPECT_THAT(npy, testing::HasSubstr("'shape': (2, 3)"));
  EXPECT_EQ(npy[127], '\n');
}

TEST(Archive, AKeyNamedLikeAnArrayIsKept) {
  const Json tree{{"levels", {{"npy", 3}}}, {"format", {{"npy", "text"}}}};
  unpack_archive(pack_archive("predictor", tree), "predictor", "m", [&](const Json& found) {
    EXPECT_EQ(found.at("levels"), tree.at("levels"));
    EXPECT_EQ(found.at("format"), tree.at("format"));
  });
}

TEST(Archive, EveryTruncationIsRefused) {
  const std::string bytes = example_archive();
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THAT(opening(bytes.substr(0, size)), refuses("m.widrow")) << size;
}

TEST(Archive, ADamagedByteIsRefusedOrHarmless) {
  const std::string bytes = example_archive();
  std::size_t refused = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] ^= 0x55;
    try {
      opening(damaged)();  // checks the content
    } catch (const InvalidArgument&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, bytes.size() / 2);
}

TEST(Archive, OtherContentIsRefusedWithTheCause) {
  const auto with_index = [](const std::string& json) {
    return opening(write_zip({{"model.json", json}}));
  };
  EXPECT_THAT(opening(example_archive(), "checkpoint"), refuses("it holds a predictor"));
  EXPECT_THAT(opening(write_zip({{"other", ""}})), refuses("no member 'model.json'"));
  EXPECT_THAT(with_index(R"({"format_version": 99})"), refuses("upgrade widrow"));
  EXPECT_THAT(with_index(R"({"format_version": 1, "content": "predictor"})"), refuses("'name'"));
  EXPECT_THAT(with_index("{"), refuses("m.widrow"));
  EXPECT_THAT(with_index(std::string(100'000, '[')), refuses("nested too deeply"));
}

TEST(Archive, BadArraysAreRefused) {
  EXPECT_THAT([] { from_array(to_array(awkward_values()), 3); }, refuses("2 x 3 where 3 x 3"));
  EXPECT_THAT([] { from_array(Json(5)); }, refuses("array"));
  Json cut = to_array(awkward_values());
  cut.get_binary().pop_back();
  EXPECT_THAT([&] { from_array(cut); }, refuses("not a whole"));
}

TEST(Archive, IsToldFromOtherFiles) {
  const TemporaryFolder folder;
  replace_file(folder / "model", example_archive());
  replace_file(folder / "workbook", write_zip({{"[Content_Types].xml", ""}}));
  EXPECT_TRUE(is_archive(folder / "model"));
  EXPECT_FALSE(is_archive(folder / "workbook"));
  EXPECT_FALSE(is_archive(folder / "absent"));
}

}  // namespace
}  // namespace widrow::test
