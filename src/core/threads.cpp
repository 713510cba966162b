#include "widrow/core/threads.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <optional>

namespace widrow {

void with_threads(int threads, const std::function<void()>& work) {
  if (threads == 0) return work();
  // The smallest live global_control wins for the whole process, so it is only used to raise.
  std::optional<tbb::global_control> raised;
  if (threads > tbb::info::default_concurrency())
    raised.emplace(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void parallel_for(Index count, const std::function<void(Index)>& task) {
  std::atomic<Index> next = 0;
  const auto take_tasks = [&](Index /*worker*/) {
    try {
      for (Index i = next++; i < count; i = next++) task(i);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const Index workers = count > 1 ? std::min<Index>(count, thread_count()) : 1;
  if (workers == 1) return take_tasks(0);
  // Without isolation, a thread that waits here could start an outer task, a whole training run
  // perhaps, and hold up this loop until that ends. With its own context, a failure elsewhere
  // cannot cancel the loop and let its caller go on with half a result.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(Index{0}, workers, take_tasks, tbb::simple_partitioner(), context);
  });
}

void parallel_for(Index count, double work, const std::function<void(Index)>& task) {
  constexpr double least_shared_work = 2e5;
  if (work >= least_shared_work) return parallel_for(count, task);
  for (Index i = 0; i < count; ++i) task(i);
}

}  // namespace widrow
