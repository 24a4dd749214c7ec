// How kernels keep to a launch's deadline.
#pragma once

#include "kernel/base/warp.h"

namespace tessera {

/// Shared by the kernels of one launch.
struct LaunchClock {
  uint64_t deadlineNs;
  /// What the host called the kernel that ran out of time, or kNone. Threads that start after that do nothing, and
  /// the next launch begins with the same kernel.
  uint32_t haltedStep;
  uint32_t parkedRays;

  HOST_DEVICE bool expired() const { return deviceClockNs() >= deadlineNs; }
  HOST_DEVICE bool halted() { return loadShared(&haltedStep) != kNone; }
  HOST_DEVICE void halt(uint32_t step) { storeShared(&haltedStep, step); }
};

/// Items that warps claim a few runs at a time. So the cursor alone says where the next launch goes on.
struct TimedItems {
  LaunchClock* clock;
  /// It starts at zero.
  uint32_t* cursor;
  uint32_t mostRunsPerClaim;
  uint32_t step;
  /// In whole warps. Fewer threads have less in hand at the deadline.
  uint32_t mostThreads = kNone;

  /// Calls `visit` with items of [0, count) until they or the time run out. A warp's first claim is always served.
  template <typename Visit>
  HOST_DEVICE void forEach(Thread thread, uint32_t count, Visit visit) const {
    if (count == 0 || thread.index >= mostThreads || lanesWhere(clock->halted()) != 0) return;
    // Long claims would leave most warps idle in a short queue.
    const uint32_t runs = lesser(mostRunsPerClaim, 1 + count / (8 * kItemsPerRun * thread.count));
    const uint32_t claim = runs * kItemsPerRun * kWarpLanes;
    do {
      const uint32_t first = fromFirstLane(laneIndex() == 0 ? fetchAdd(cursor, claim) : 0);
      const uint32_t end = lesser(first + claim, count);
      for (uint32_t item = first + laneIndex(); item < end; item += kWarpLanes) visit(item);
      if (end == count) return;
    } while (lanesWhere(clock->expired()) == 0);
    clock->halt(step);
  }
};

}  // namespace tessera
