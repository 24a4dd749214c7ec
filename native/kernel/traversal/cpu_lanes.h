// How a CPU thread traces a queue. One ray's steps each wait for the last, and end in a branch that cannot be foreseen.
// So it walks many rays, as a warp does, and takes the same step for all that need it: the core overlaps those.
#pragma once

#include <array>
#include <utility>

#include "kernel/traversal/cpu_vectors.h"
#include "kernel/traversal/trace_job.h"

namespace tessera {

template <typename Walker, typename Query, typename Counter>
class CpuLanes {
 public:
  CpuLanes(const TraceJob& job, const Walker& walker, const Query& query, const Counter& meter)
      : lanes_(copiesOf({walker, query, meter, nullptr, {}, 0, {}}, std::make_index_sequence<kLanesPerCpuThread>())),
        job_(job) {}

  void run(Thread thread) {
    const uint32_t firstPlace = thread.index * kLanesPerCpuThread;
    for (uint32_t index = 0; job_.resuming && index < kLanesPerCpuThread; ++index)
      unpark(job_.parking[firstPlace + index], lanes_[index].traversal, lanes_[index].query, feed_);

    for (uint32_t steps = 0;; ++steps) {
      // Rays are taken many at a time, so that those loops are long too.
      if (std::popcount(walking_) <= std::popcount(occupied_) * 5 / 8) serve();
      if (occupied_ == 0) return;
      if (steps == job_.stepsPerClockCheck) {
        if (job_.clock->expired()) break;
        steps = 0;
      }
      if constexpr (Walker::kHasEffects) {
        stepWithEffects();
      } else {
        step();
      }
    }
    for (uint32_t index = 0; index < kLanesPerCpuThread; ++index)
      park(job_, firstPlace + index, lanes_[index].traversal, lanes_[index].query, lanes_[index].meter, feed_);
  }

 private:
  /// A bit for each lane.
  using LaneSet = uint64_t;
  static_assert(kLanesPerCpuThread == 64);

  struct alignas(128) Lane {
    Walker traversal;
    Query query;
    Counter meter;
    const WideNode* node;
    ShapePlace shape;
    uint32_t hitSlots;
    ShapeHit found;
    const WideBoxes* boxes = nullptr;
  };

  template <size_t... Index>
  static std::array<Lane, sizeof...(Index)> copiesOf(const Lane& lane, std::index_sequence<Index...> /*indices*/) {
    return {(static_cast<void>(Index), lane)...};
  }

  template <typename Visit>
  void forEach(LaneSet set, Visit visit) {
    for (; set != 0; set &= set - 1) visit(lanes_[std::countr_zero(set)], set & -set);
  }

  /// The lanes of a set for which `test` is true.
  template <typename Test>
  LaneSet filter(LaneSet set, Test test) {
    LaneSet kept = 0;
    forEach(set, [&](Lane& lane, LaneSet bit) { kept |= bit & -LaneSet{asBit(test(lane))}; });
    return kept;
  }

  /// Notes what these lanes need next.
  void sort(LaneSet set) {
    LaneSet walking = walking_ & ~set;
    LaneSet atShape = atShape_ & ~set;
    forEach(set, [&](const Lane& lane, LaneSet bit) {
      walking |= bit & -LaneSet{asBit(lane.traversal.walking())};
      atShape |= bit & -LaneSet{asBit(lane.traversal.atShape())};
    });
    walking_ = walking;
    atShape_ = atShape;
  }

  HOST_DEVICE_LARGE void serve() {
    const LaneSet idle = occupied_ & ~walking_;
    const LaneSet finished = filter(idle, [](const Lane& lane) { return lane.traversal.finished(); });
    const LaneSet entering = filter(idle ^ finished, [](const Lane& lane) { return lane.traversal.atLink(); });
    for (const LaneSet alike : {finished, entering, idle ^ finished ^ entering}) {
      occupied_ ^= filter(alike, [&](Lane& lane) {
        serveIdleLanes(job_, lane.traversal, lane.query, lane.meter, feed_);
        return lane.query.index == kNone;
      });
    }
    sort(idle);
  }

  void testBoxes(LaneSet set) {
    forEach(set, [](Lane& lane, LaneSet /*bit*/) { lane.hitSlots = lane.traversal.slotsHitIn(lane.node->boxes); });
  }

  WITH_AVX512 HOST_DEVICE_LARGE void testBoxesByAvx512(LaneSet set) {
    for (; set != 0; set &= set - 1) {
      Lane& lane = lanes_[std::countr_zero(set)];
      lane.hitSlots = hitSlotsByAvx512(lane.node->boxes, lane.traversal.nodeProbe(), lane.traversal.state().tMax);
    }
  }

  /// Each loop is short, so that the core runs several turns at once, and memory has time to answer between them.
  HOST_DEVICE_LARGE void step() {
    const LaneSet atNode = walking_ & ~atShape_;
    forEach(atNode, [](Lane& lane, LaneSet /*bit*/) {
      lane.meter.stepped();
      lane.meter.visitedNode();
      lane.node = lane.traversal.takeNode();
      prefetch(lane.node);
    });
    forEach(atShape_, [](Lane& lane, LaneSet /*bit*/) {
      lane.meter.testedShape();
      lane.shape = lane.traversal.takeShape();
      Walker::LeafShape::fetchAhead(lane.shape);
    });
    vectors_ == Vectors::kAvx512 ? testBoxesByAvx512(atNode) : testBoxes(atNode);
    forEach(atNode,
            [](Lane& lane, LaneSet /*bit*/) { lane.traversal.leaveNode(lane.node, lane.node->boxes, lane.hitSlots); });
    const LaneSet hitting =
        filter(atShape_, [](Lane& lane) { return lane.traversal.probeShape(lane.shape, lane.found); });
    forEach(hitting, [](Lane& lane, LaneSet /*bit*/) { lane.traversal.offer(lane.query, lane.found); });
    sort(walking_);
  }

  /// The same with effects, whose tests of shapes do not come in parts.
  HOST_DEVICE_LARGE void stepWithEffects() {
    const LaneSet atNode = walking_ & ~atShape_;
    forEach(atShape_, [](Lane& lane, LaneSet /*bit*/) { lane.traversal.fetchShapeAhead(false); });
    forEach(atNode, [](Lane& lane, LaneSet /*bit*/) {
      lane.meter.stepped();
      lane.meter.visitedNode();
      lane.node = lane.traversal.takeNode();
      lane.boxes = lane.traversal.boxesOf(lane.node);
      prefetch(lane.boxes);
    });
    forEach(atShape_, [](Lane& lane, LaneSet /*bit*/) { lane.traversal.fetchShapeAhead(true); });
    forEach(atNode,
            [](Lane& lane, LaneSet /*bit*/) { lane.hitSlots = lane.traversal.slotsHitIn(*lane.boxes, lane.boxes); });
    forEach(atNode,
            [](Lane& lane, LaneSet /*bit*/) { lane.traversal.leaveNode(lane.node, *lane.boxes, lane.hitSlots); });
    forEach(atShape_, [](Lane& lane, LaneSet /*bit*/) {
      lane.meter.testedShape();
      lane.traversal.testShape(lane.query);
    });
    sort(walking_);
  }

  std::array<Lane, kLanesPerCpuThread> lanes_;
  const TraceJob& job_;
  const Vectors vectors_ = activeVectors();
  RayFeed feed_;
  LaneSet occupied_ = ~LaneSet{}, walking_ = 0, atShape_ = 0;
};

}  // namespace tessera
