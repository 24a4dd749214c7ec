// Traces a queue of rays until it is empty or the launch's time is up.
#pragma once

#include "kernel/traversal/queries.h"
#include "kernel/traversal/ray_feed.h"

namespace tessera {

/// Shared by the kernels of one launch, which are numbered as steps from 0.
struct LaunchClock {
  uint64_t deadlineNs;
  /// The step that ran out of time, or kNone. Later steps do nothing, and the next launch starts with this one.
  uint32_t haltedStep;
  uint32_t parkedRays;

  HOST_DEVICE bool expired() const { return deviceClockNs() >= deadlineNs; }
  HOST_DEVICE bool haltedBefore(uint32_t step) { return loadShared(&haltedStep) < step; }
};

/// One thread's work between launches. All zero means that it has none.
struct alignas(16) ParkedRay {
  TraversalState state;
  uint32_t indexPlusOne;
  RayFeed feed;
  uint32_t unused;
};

struct TraceJob {
  const WideNode* top;
  RayQueue rays;
  const uint32_t* rayCount;
  /// How many rays the warps have claimed. It starts at zero.
  uint32_t* cursor;
  LaunchClock* clock;
  /// A place for each thread.
  ParkedRay* parking;
  uint32_t step;
  /// A warp takes this many traversal steps before each look at the clock, so every launch makes headway.
  uint32_t stepsPerClockCheck;
  /// The last launch halted in this kernel.
  bool resuming;
};

template <typename Query>
HOST_DEVICE void traceQueue(const TraceJob& job, Query query, Thread thread) {
  if (job.clock->haltedBefore(job.step)) return;
  Traversal<WideNode, Triangle> traversal(job.top);
  RayFeed feed;
  if (job.resuming) {
    const ParkedRay parked = job.parking[thread.index];
    job.parking[thread.index] = {};
    feed = parked.feed;
    query.index = parked.indexPlusOne - 1;
    if (query.index != kNone) traversal.resume(query.ray(), parked.state);
  }

  uint32_t stepsToCheck = job.stepsPerClockCheck;
  while (true) {
    const bool idle = traversal.finished();
    if (idle && query.index != kNone) query.end();
    const uint32_t fresh = feed.take(idle, job.cursor, loadConstant(job.rayCount));
    if (idle) query.index = fresh;
    if (fresh != kNone) {
      query.begin();
      traversal.start(query.ray());
    }
    if (lanesWhere(query.index != kNone) == 0) return;

    if (stepsToCheck == 0) {
      if (lanesWhere(job.clock->expired()) != 0) break;
      stepsToCheck = job.stepsPerClockCheck;
    }
    const uint32_t fewestBusy = feed.busyLanesToRefill();
    do {
      traversal.step(query);
    } while (--stepsToCheck != 0 && countBits(lanesWhere(!traversal.finished())) > fewestBusy);
  }

  job.parking[thread.index] = {traversal.state(), query.index + 1, feed, 0};
  if (query.index != kNone) fetchAdd(&job.clock->parkedRays, 1);
  storeShared(&job.clock->haltedStep, job.step);
}

}  // namespace tessera
