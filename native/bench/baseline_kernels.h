// Traversals to measure the product against. They have no deadline and no parking, and run at the settings that the
// benchmark finds best for each kind of ray. Only the benchmark's own process loads them.
#pragma once

#include "bench/baseline_walkers.h"

namespace tessera {

template <typename Walker>
HOST_DEVICE void walkBaseline(const BaselineJob& job, Walker& walker, uint32_t lanesWithRays) {
  const BaselineSettings& settings = job.settings;
  const uint32_t fewestWalking = lanesWithRays * (32 - settings.idleLanes) / 32;
  do {
    for (uint32_t visits = settings.nodesPerStep; visits > 0 && walker.atNode(); --visits) walker.visitNode(job);
    do {
      if (walker.atTriangle()) walker.testTriangle(job);
    } while (settings.triangleLanes <= kWarpLanes &&
             countBits(lanesWhere(walker.atTriangle())) >= settings.triangleLanes);
  } while (countBits(lanesWhere(walker.walking())) > fewestWalking);
}

template <typename Walker>
HOST_DEVICE void traceBaseline(const BaselineJob& job) {
  typename Walker::Pending::Memory memory;
  Walker walker{typename Walker::Pending(memory)};
  RayFeed feed;
  uint32_t index = kNone;
  while (true) {
    const bool idle = walker.finished();
    if (idle && index != kNone) walker.best.write(job, index);
    const uint32_t fresh = feed.take(idle, job.cursor, job.rayCount);
    if (idle) index = fresh;
    if (index != kNone && !walker.walking()) {
      const Ray ray = job.rays.load(index);
      if (idle) {
        walker.best = {{}, ray.tMax, {0, 0, kNone, kNone}};
        walker.start(job);
      } else {
        walker.cross(job);
      }
      walker.aim(job, ray);
    }
    const uint32_t lanesWithRays = countBits(lanesWhere(index != kNone));
    if (lanesWithRays == 0) return;
    walkBaseline(job, walker, lanesWithRays);
  }
}

/// In place of a depth in shared memory.
constexpr uint32_t kNoStack = kNone;

/// Each baseline as X(name, the tree's width, stack entries in shared memory).
#define TESSERA_BASELINES(X)  \
  X(binaryLocalStack, 2, 0)   \
  X(binarySharedStack, 2, 12) \
  X(wide4LocalStack, 4, 0)    \
  X(wide4SharedStack, 4, 12)  \
  X(wide8LocalStack, 8, 0)    \
  X(wide8SharedStack, 8, 6)   \
  X(binaryStackless, 2, kNoStack)

template <uint32_t Width, uint32_t SharedDepth, bool StopAtFirst, bool TwoLevels>
struct BaselineChoice {
  static constexpr uint32_t kTrees = TwoLevels ? 2 : 1;
  static constexpr uint32_t kShared = SharedDepth + (TwoLevels ? SharedDepth / 2 : 0);
  using Links = std::conditional_t<SharedDepth == kNoStack, LinkTrail,
                                   LinkStack<kTrees*(Width == 2 ? kGridTreeHeight : kGridStackDepth), kShared>>;
  using Walker = std::conditional_t<Width == kNodeSlots, WideWalker<kShared, StopAtFirst, TwoLevels>,
                                    GridWalker<Width, Links, StopAtFirst, TwoLevels>>;
};

/// The four kernels of a baseline, as X(name, BaselineChoice's arguments).
#define TESSERA_BASELINE_KERNELS(X, name, width, sharedDepth) \
  X(name##Closest, width, sharedDepth, false, false)          \
  X(name##Shadow, width, sharedDepth, true, false)            \
  X(name##ClosestTwoLevels, width, sharedDepth, false, true)  \
  X(name##ShadowTwoLevels, width, sharedDepth, true, true)

}  // namespace tessera
