// How a GPU's warp traces a queue, with a ray in each lane.
#pragma once

#include "kernel/traversal/beam.h"
#include "kernel/traversal/trace_job.h"

namespace tessera {

template <typename Walker, typename Query, typename Counter>
class GpuLanes {
 public:
  __device__ GpuLanes(const TraceJob& job, const Walker& walker, const Query& query, const Counter& meter)
      : job_(job), traversal_(walker), query_(query), meter_(meter), steps_(job.stepsPerClockCheck) {}

  __device__ __forceinline__ void run(Thread thread) {
    if (job_.resuming) unpark(job_.parking[thread.index], traversal_, query_, feed_);
    while (true) {
      const uint32_t newCameraLanes = serve();
      const uint32_t lanesWithRays = countBits(lanesWhere(query_.index != kNone));
      if (lanesWithRays == 0) return;
      if (steps_ == 0 || newCameraLanes != 0) {
        if (lanesWhere(job_.clock->expired()) != 0) break;
        steps_ = job_.stepsPerClockCheck;
      }
      if constexpr (kUsesBeams) {
        if (newCameraLanes == kAllLanes) walkTogether();
      }
      if (newCameraLanes != 0) steps_ = lesser(job_.stepsPerClockCheck, kPatienceSteps);
      // With no border to cross, a patient warp has nothing to serve until all its rays have ended.
      const bool waitsForAll = !Walker::kTwoLevels && newCameraLanes != 0;
      walkApart(lanesWithRays, waitsForAll ? 0 : lanesWithRays * (32 - Query::kIdleLanesToRefill) / 32);
    }
    park(job_, thread.index, traversal_, query_, meter_, feed_);
  }

 private:
  /// Counts are of what each ray would do alone.
  static constexpr bool kUsesBeams = Query::kHasCameraRays && std::is_same_v<Counter, NoMeter>;
  /// What a beam meets in one node, where a shape counts 1 and a node 3. One that meets many goes on only if it is
  /// narrow beside the node, since each of its rays would then meet nearly as many.
  static constexpr uint32_t kManyBeamHits = 10, kMostBeamHits = 24;
  static constexpr float kNarrowBeamSteps = 32;
  /// Lanes whose camera rays have ended wait for the others, to start the next beam with them. But if so many are
  /// still busy after so many steps, rays are long here, and it is better to fill the idle lanes.
  static constexpr uint32_t kPatienceSteps = 28, kManyBusyLanes = 8;
  /// Shapes wait until one in so many of the walking lanes has some.
  static constexpr uint32_t kLanesPerShapeTest = 3;

  __device__ __forceinline__ bool isCameraRay(uint32_t index) const {
    return loadConstant(job_.rayCount) - 1 - index < loadConstant(job_.cameraRayCount);
  }

  /// Returns the lanes that have started camera rays.
  __device__ __forceinline__ uint32_t serve() {
    if constexpr (!Query::kHasCameraRays) {
      serveIdleLanes(job_, traversal_, query_, meter_, feed_);
      return 0;
    } else {
      const uint32_t busy = lanesWhere(!traversal_.finished());
      const bool raysAreLong = steps_ == 0 && countBits(busy) >= kManyBusyLanes;
      const bool patient = !raysAreLong && (busy & lanesWhere(isCameraRay(query_.index))) != 0;
      // A beam needs a whole batch, so an empty warp first uses up the one in hand.
      const bool mayStart = busy == 0 ? laneIndex() <= feed_.inHand() - 1 : !patient;
      const uint32_t fresh = serveIdleLanes(job_, traversal_, query_, meter_, feed_, mayStart);
      return lanesWhere(isCameraRay(fresh)) & lanesWhere(traversal_.walking());
    }
  }

  /// All lanes keep the same trail. If the beam grows too wide or lasts too long, each goes on alone from its own copy.
  __device__ __forceinline__ void walkTogether() {
    uint32_t steps = job_.stepsPerClockCheck;
    while (true) {
      const bool ended = walkTreeTogether(steps);
      if (!Walker::kTwoLevels || lanesWhere(ended && !traversal_.finished()) == 0) break;
      traversal_.cross();
      traversal_.aim(query_.ray());
    }
    // Made again rather than kept, which leaves the beam their registers.
    const bool goesOn = lanesWhere(traversal_.walking()) != 0;
    goesOn ? traversal_.aimAtNodes(traversal_.inTreeSpace(query_.ray())) : traversal_.forgetNodeProbe();
  }

  /// True if it reaches a border or the end.
  __device__ __forceinline__ bool walkTreeTogether(uint32_t& steps) {
    traversal_.forgetShapes();
    Beam beam(traversal_.inTreeSpace(query_.ray()), traversal_.nodeProbe().nearSlots);
    beam.endAt(traversal_.state().tMax);
    do {
      const uint32_t slotBit = beam.nearest(traversal_.state().trail.pendingSlots());
      const WideNode* node = traversal_.takeNode(slotBit);
      const NodeContents contents = NodeContents::of(node);
      const Beam::Meeting meeting = beam.meet(node, contents);
      const uint32_t hits = meeting.hits;
      const uint32_t work = countBits(hits) + 2 * countBits(hits & 0xFFU);
      if (steps-- == 0 || work > kMostBeamHits ||
          (work > kManyBeamHits && beam.isWiderThan(kNarrowBeamSteps, meeting))) {
        traversal_.putNodeBack(slotBit);
        return false;
      }
      traversal_.leaveNode(node, contents, hits);
      if (hits > 0xFFU) {
        while (traversal_.atShape()) traversal_.testShape(query_);
        beam.endAt(traversal_.state().tMax);
      }
    } while (lanesWhere(traversal_.walking()) != 0);
    return true;
  }

  /// Until many lanes stand idle. A step is one node and at most one shape, since a lane with many would hold the
  /// others up.
  __device__ __forceinline__ void walkApart(uint32_t lanesWithRays, uint32_t fewestWalking) {
    uint32_t walking = lanesWithRays;
    do {
      meter_.stepped();
      if (traversal_.atNode()) {
        meter_.visitedNode();
        traversal_.visitNode();
      }
      const bool shapesDue =
          !Walker::kPostpones || kLanesPerShapeTest * countBits(lanesWhere(traversal_.atShape())) >= walking;
      if (shapesDue && traversal_.atShape()) {
        meter_.testedShape();
        traversal_.testShape(query_);
      }
      walking = countBits(lanesWhere(traversal_.walking()));
    } while (--steps_ != 0 && walking > fewestWalking);
  }

  const TraceJob& job_;
  Walker traversal_;
  Query query_;
  Counter meter_;
  RayFeed feed_;
  /// Counts down to the next look at the clock.
  uint32_t steps_;
};

}  // namespace tessera
