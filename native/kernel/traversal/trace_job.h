// What a traversal kernel is given, and how its lanes take rays, park them and take them up again.
#pragma once

#include "kernel/base/launch_clock.h"
#include "kernel/traversal/meter.h"
#include "kernel/traversal/queries.h"
#include "kernel/traversal/ray_feed.h"

namespace tessera {

/// A thread of the CPU has so many lanes, and one of the GPU is a lane itself.
constexpr uint32_t kLanesPerCpuThread = 64;

/// One lane's work between launches. All zero means that it has none.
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
  /// A place for each lane.
  ParkedRay* parking;
  uint32_t step;
  /// A warp takes this many traversal steps before each look at the clock, so every launch makes headway.
  uint32_t stepsPerClockCheck;
  /// The last launch halted in this kernel.
  bool resuming;
};

/// Takes lanes across their borders, and gives new rays to those that have finished and `mayStart`. Returns the
/// new ray's index, or kNone. With effects, a query may go on with another ray in the same place of the queue.
template <typename Walker, typename Query, typename Counter>
HOST_DEVICE uint32_t serveIdleLanes(const TraceJob& job, Walker& traversal, Query& query, Counter& meter, RayFeed& feed,
                                    bool mayStart = true) {
  const bool atBorder = !traversal.walking();
  const bool idle = traversal.finished();
  bool free = idle;
  if constexpr (Walker::kHasEffects) free = idle && !(query.index != kNone && query.goesOn(traversal.state().tMax));
  if (free && query.index != kNone) {
    meter.leftRay(query);
    query.end();
  }
  const uint32_t fresh = feed.take(free && mayStart, job.cursor, loadConstant(job.rayCount));
  if (free) query.index = fresh;
  if (atBorder && query.index != kNone) {
    const Ray ray = query.ray();
    if (idle) {
      meter.startedRay();
      query.begin();
      traversal.start(ray.tMax);
      if constexpr (Walker::kHasEffects) {
        if (free) traversal.takeOn(query);
        traversal.confineTo(query.onlyLink());
      }
    } else {
      traversal.cross();
    }
    traversal.aim(ray);
  }
  return fresh;
}

template <typename Walker, typename Query>
HOST_DEVICE void unpark(ParkedRay& place, Walker& traversal, Query& query, RayFeed& feed) {
  const ParkedRay parked = place;
  place = {};
  // Seeing that all lanes agree, the compiler drops its checks for a split warp.
  feed.next = fromFirstLane(parked.feed.next);
  query.index = parked.indexPlusOne - 1;
  if (query.index != kNone) {
    traversal.resume(parked.state);
    if constexpr (Walker::kHasEffects) traversal.takeOn(query);
    traversal.aim(query.ray());
  }
}

template <typename Walker, typename Query, typename Counter>
HOST_DEVICE void park(const TraceJob& job, uint32_t place, const Walker& traversal, const Query& query, Counter& meter,
                      RayFeed feed) {
  job.parking[place] = {traversal.state(), query.index + 1, feed};
  if (query.index != kNone) {
    meter.leftRay(query);
    fetchAdd(&job.clock->parkedRays, 1);
  }
  job.clock->halt(job.step);
}

}  // namespace tessera
