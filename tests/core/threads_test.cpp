#include "widrow/core/threads.h"

#include <atomic>
#include <vector>

#include "support/support.h"

namespace widrow::test {
namespace {

TEST(Threads, NestedLoopsRunEveryTaskOnce) {
  std::vector<std::atomic<int>> calls(400);
  with_threads(3, [&] {
    parallel_for(20, [&](Index i) { parallel_for(20, [&](Index j) { ++calls[20 * i + j]; }); });
  });
  for (const auto& count : calls) EXPECT_EQ(count, 1);
}

TEST(Threads, AnExceptionReachesTheCaller) {
  const auto fail_once = [](Index i) {
    if (i == 7) throw InvalidArgument("task 7");
  };
  EXPECT_THAT([&] { parallel_for(50, fail_once); }, refuses("task 7"));
}

TEST(Threads, ZeroInheritsTheCount) {
  with_threads(5, [] { with_threads(0, [] { EXPECT_EQ(thread_count(), 5); }); });
}

}  // namespace
}  // namespace widrow::test
