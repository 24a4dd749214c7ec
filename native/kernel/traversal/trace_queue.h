// Traces a queue of rays until it is empty or the launch's time is up.
#pragma once

#include "kernel/base/launch_clock.h"
#include "kernel/traversal/meter.h"
#include "kernel/traversal/queries.h"
#include "kernel/traversal/ray_feed.h"

namespace tessera {

/// One thread's work between launches. All zero means that it has none.
struct ParkedRay {
  TraversalState state;
  uint32_t indexPlusOne;
  RayFeed feed;
};

struct TraceJob {
  TopLevel<WideNode> top;
  RayQueue rays;
  const uint32_t* rayCount;
  /// How many rays at the queue's end are to be walked as camera rays. Shadow kernels do not read it.
  const uint32_t* cameraRayCount;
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

/// Whether a warp's next rays come from the camera.
HOST_DEVICE bool feedsCameraRays(const TraceJob& job, RayFeed feed) {
  return !feed.exhausted() && feed.next + loadConstant(job.cameraRayCount) > loadConstant(job.rayCount);
}

/// Walks until many lanes stand idle, or `steps` runs out. Scattered rays test one shape for each node, since a lane
/// with many shapes would hold the others up. Camera rays do the same things at the same time for as long as no
/// strangers join them, so they test all their shapes at once and walk to the end.
template <typename Walker, typename Query, typename Counter>
HOST_DEVICE void walkWarp(Walker& traversal, Query& query, Counter& meter, bool cameraRays, uint32_t lanesWithRays,
                          uint32_t& steps) {
  const auto visitAnyNode = [&] {
    meter.stepped();
    if (!traversal.atNode()) return;
    meter.visitedNode();
    traversal.visitNode();
  };
  const auto testShape = [&] {
    meter.testedShape();
    traversal.testShape(query);
  };
  if (cameraRays || kWarpLanes == 1) {
    do {
      visitAnyNode();
      while (traversal.atShape()) testShape();
    } while (--steps != 0 && lanesWhere(traversal.walking()) != 0);
    return;
  }
  const uint32_t fewestWalking = lanesWithRays * (kWarpLanes - Query::kIdleLanesToRefill) / kWarpLanes;
  do {
    visitAnyNode();
    if (traversal.atShape()) testShape();
  } while (--steps != 0 && countBits(lanesWhere(traversal.walking())) > fewestWalking);
}

/// Takes lanes across their borders, and gives new rays to those that have finished.
template <typename Walker, typename Query, typename Counter>
HOST_DEVICE void serveIdleLanes(const TraceJob& job, Walker& traversal, Query& query, Counter& meter, RayFeed& feed) {
  const bool atBorder = !traversal.walking();
  const bool idle = traversal.finished();
  if (idle && query.index != kNone) {
    meter.leftRay(query);
    query.end();
  }
  const uint32_t fresh = feed.take(idle, job.cursor, loadConstant(job.rayCount));
  if (idle) query.index = fresh;
  if (atBorder && query.index != kNone) {
    const Ray ray = query.ray();
    if (idle) {
      meter.startedRay();
      query.begin();
      traversal.start(ray.tMax);
    } else {
      traversal.cross();
    }
    traversal.aim(ray);
  }
}

template <Levels LevelCount, typename Query, typename Counter = NoMeter>
HOST_DEVICE void traceQueue(const TraceJob& job, Query query, Thread thread, Counter meter = {}) {
  if (lanesWhere(job.clock->halted()) != 0) return;
  Traversal<WideNode, Triangle, LevelCount> traversal(job.top);
  RayFeed feed;
  if (job.resuming) {
    const ParkedRay parked = job.parking[thread.index];
    job.parking[thread.index] = {};
    // Seeing that all lanes agree, the compiler drops its checks for a split warp.
    feed.next = fromFirstLane(parked.feed.next);
    query.index = parked.indexPlusOne - 1;
    if (query.index != kNone) {
      traversal.resume(parked.state);
      traversal.aim(query.ray());
    }
  }

  uint32_t stepsToCheck = job.stepsPerClockCheck;
  while (true) {
    serveIdleLanes(job, traversal, query, meter, feed);
    const uint32_t lanesWithRays = countBits(lanesWhere(query.index != kNone));
    if (lanesWithRays == 0) return;

    if (stepsToCheck == 0) {
      if (lanesWhere(job.clock->expired()) != 0) break;
      stepsToCheck = job.stepsPerClockCheck;
    }
    walkWarp(traversal, query, meter, Query::kHasCameraRays && feedsCameraRays(job, feed), lanesWithRays, stepsToCheck);
  }

  job.parking[thread.index] = {traversal.state(), query.index + 1, feed};
  if (query.index != kNone) {
    meter.leftRay(query);
    fetchAdd(&job.clock->parkedRays, 1);
  }
  job.clock->halt(job.step);
}

}  // namespace tessera
