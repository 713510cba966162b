#include <algorithm>

#include "support/support.h"
#include "widrow/data/wild_cells.h"

namespace widrow::test {
namespace {

// Long columns are sorted by their bits, of which these values differ in the first or the last.
TEST(LongColumns, HaveTheirWildCellsFound) {
  Random random(1);
  for (const double offset : {0.0, -40.0, 1e9}) {
    Column column{.name = "x", .values = std::vector<double>(5000)};
    for (double& value : column.values) value = offset + random.normal();
    EXPECT_THAT(find_wild_cells(column).rows, testing::IsEmpty());
    const auto [low, high] = std::ranges::minmax(column.values);
    column.values.insert(column.values.begin() + 7, {offset + 500, missing, offset - 500});
    const WildCells wild = find_wild_cells(column);
    EXPECT_THAT(wild.rows, testing::ElementsAre(7, 9));
    EXPECT_EQ(std::pair(wild.rest.low, wild.rest.high), std::pair(low, high));
  }
}

}  // namespace
}  // namespace widrow::test
