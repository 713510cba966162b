// The machine's peak: multiply-adds that never leave the registers, on every thread.
#include <atomic>

#include "kernels/cpu/dispatch.h"
#include "widrow/core/threads.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fma_peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace widrow::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Returns the number of float32 multiply-adds done.
double spin() {
  // Enough independent chains to hide the latency, and few enough for 16 registers.
  constexpr int chains = 12;
  constexpr int turns = 1 << 20;
  const hn::ScalableTag<float> d;
  volatile float opaque = 0.5F;
  const auto factor = hn::Set(d, float{opaque});
  hn::Vec<decltype(d)> sums[chains];
  WIDROW_UNROLL(i, chains) sums[i] = hn::Set(d, float{opaque});
  for (int turn = 0; turn < turns; ++turn)
    WIDROW_UNROLL(i, chains) sums[i] = hn::MulAdd(sums[i], factor, factor);
  WIDROW_UNROLL(i, chains) opaque = hn::GetLane(sums[i]);
  return 1.0 * turns * chains * hn::Lanes(d);
}

}  // namespace widrow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace widrow {

HWY_EXPORT(spin);

/// Runs for some tens of milliseconds, and returns the number of float32 multiply-adds done.
extern "C" double spin_multiply_adds() {
  std::atomic<double> done = 0;
  parallel_for(Index{32} * thread_count(), [&](Index) { done += HWY_DYNAMIC_DISPATCH(spin)(); });
  return done;
}

}  // namespace widrow
#endif
