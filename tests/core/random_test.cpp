#include "widrow/core/random.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "support/support.h"

namespace widrow::test {
namespace {

TEST(Random, MatchesPhiloxsKnownAnswer) {
  Random random(0);  // Random123's test vector for a key and a counter of zero
  EXPECT_EQ(random.bits(), 0x6627e8d5e169c58dU);
  EXPECT_EQ(random.bits(), 0xbc57ac4c9b00dbd8U);
}

TEST(Random, BranchesDifferAndIgnoreWhatWasDrawn) {
  Random random(7);
  std::set<std::uint64_t> seeds;
  for (int i = 0; i < 1000; ++i) seeds.insert({random.branch(i), random.bits()});
  EXPECT_EQ(seeds.size(), 2000);
  EXPECT_EQ(random.branch(3), Random(7).branch(3));
}

TEST(Random, DrawsFollowTheirDistributions) {
  constexpr int count = 10'000;
  Random random(2);
  // Kolmogorov-Smirnov, at the 0.1% level, of draws mapped through their distribution function.
  const auto expect_uniform = [](auto draw) {
    std::vector<double> values(count);
    std::ranges::generate(values, draw);
    std::ranges::sort(values);
    for (int i = 0; i < count; ++i) ASSERT_NEAR(values[i], (i + 0.5) / count, 0.0195);
  };
  expect_uniform([&] { return (random.uniform(-3, 5) + 3) / 8; });
  expect_uniform([&] { return std::erfc(-random.normal() / std::numbers::sqrt2) / 2; });
  expect_uniform([&] { return (random.below(7) + random.uniform()) / 7; });
}

TEST(Random, EveryOrderIsEquallyLikely) {
  Random random(3);
  std::map<Rows, int> seen;
  for (int i = 0; i < 6000; ++i) {
    Rows rows = all_rows(3);
    random.shuffle(rows);
    ++seen[rows];
  }
  EXPECT_EQ(seen.size(), 6);
  for (const auto& [order, times] : seen) EXPECT_NEAR(times, 1000, 120);
}

}  // namespace
}  // namespace widrow::test
