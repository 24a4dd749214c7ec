// Counts that a sample of the threads keep, for the statistics and the memory planner. They never touch the image.
#pragma once

#include "kernel/base/warp.h"

namespace tessera {

/// True for about one call in 64.
HOST_DEVICE bool isSampled() {
#ifdef __CUDA_ARCH__
  return blockIdx.x % 64 == 0;
#else
  // A prime, so that it falls in step with no loop.
  constexpr uint32_t kPeriod = 61;
  static thread_local uint32_t calls = 0;
  return ++calls % kPeriod == 0;
#endif
}

HOST_DEVICE void countRead(uint64_t* reads) {
#ifdef __CUDA_ARCH__
  // The compiler's own atomic first merges the lanes, with registers that traversal cannot spare.
  if (isSampled()) asm volatile("red.global.add.u64 [%0], 1;" ::"l"(__cvta_generic_to_global(reads)));
#else
  if (isSampled()) atomicSum(reads, 1);
#endif
}

/// How many lanes, in how many warps, have passed one place in a kernel.
struct LaneTally {
  uint64_t lanes, warps;

  HOST_DEVICE void note() {
    if (!isSampled()) return;
    const uint32_t active = activeLanes();
    if (laneIndex() == countTrailingZeros(active)) {
      atomicSum(&lanes, countBits(active));
      atomicSum(&warps, 1);
    }
    rejoin(active);
  }
};

struct TraversalTally {
  LaneTally rays, steps, nodes, shapes;
};

struct ShadingTally {
  LaneTally paths, misses, hits, scatterings;
};

}  // namespace tessera
