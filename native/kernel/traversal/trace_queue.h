// Traces a queue of rays until it is empty or the launch's time is up.
#pragma once

#include "kernel/traversal/trace_job.h"

#ifndef __CUDACC__
#include "kernel/traversal/cpu_lanes.h"
#endif

namespace tessera {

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
  if (cameraRays) {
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

template <Levels LevelCount, typename Query, typename Counter = NoMeter>
HOST_DEVICE void traceQueue(const TraceJob& job, Query query, Thread thread, Counter meter = {}) {
  if (lanesWhere(job.clock->halted()) != 0) return;
#ifdef __CUDACC__
  Traversal<WideNode, Triangle, LevelCount> traversal(job.top);
  RayFeed feed;
  if (job.resuming) unpark(job.parking[thread.index], traversal, query, feed);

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

  park(job, thread.index, traversal, query, meter, feed);
#else
  CpuLanes<LevelCount, Query, Counter>(job, query, meter).run(thread);
#endif
}

}  // namespace tessera
