// The stackless traversal, for the points near a place.
#pragma once

#include "kernel/build/node_encoder.h"
#include "kernel/points/point.h"
#include "kernel/traversal/traversal.h"

namespace tessera {

/// Every step rounds the same way for a box as for the points in it, so no box is further off than they are.
HOST_DEVICE float squaredDistance(Vec3 a, Vec3 b) { return dot(a - b, a - b); }
HOST_DEVICE float squaredDistance(Vec3 place, const Box& box) {
  return squaredDistance(place, clamp(place, box.low, box.high));
}

HOST_DEVICE TopLevel<WideNode> treeAlone(const WideNode* nodes) {
  return {nullptr, {nodes, 0, 0, nullptr, 0, 0, {}}, false, false, false};
}

class NearbyWalk {
 public:
  /// With the place and the reach, it is enough to go on in another launch.
  struct State {
    TraversalState traversal;
    uint32_t nearestChild;
  };

  /// It is finished until `start` or `resume`.
  HOST_DEVICE explicit NearbyWalk(const TopLevel<WideNode>& tree) : traversal_(tree) {}

  HOST_DEVICE void start() { traversal_.start(0.0F); }
  HOST_DEVICE State state() const { return {traversal_.state(), nearestChild_}; }
  HOST_DEVICE void resume(const State& state) {
    traversal_.resume(state.traversal);
    traversal_.forgetShapes();
    nearestChild_ = state.nearestChild;
  }

  HOST_DEVICE bool walking() const { return traversal_.walking(); }

  /// Only while `walking`. Takes one node, and calls `visit(index)` for the points of its leaves that are within reach.
  template <typename Visit>
  HOST_DEVICE void step(Vec3 place, float squaredReach, Visit visit) {
    const uint32_t pending = traversal_.state().trail.pendingSlots();
    const WideNode* node = traversal_.takeNode(nearestChild_ != 0 ? nearestChild_ : pending & (0U - pending));
    const WideBoxes boxes = loadConstant(&node->boxes);
    float distances[kNodeSlots];
    SIDE_BY_SIDE
    for (uint32_t slot = 0; slot < kNodeSlots; ++slot)
      distances[slot] = squaredDistance(place, NodeEncoder::boxOf(boxes, slot));

    uint32_t hits = 0;
    float least = squaredReach;
    nearestChild_ = 0;
    UNROLL
    for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
      hits |= select(distances[slot] < squaredReach, slotBits(slot), 0U);
      const float toChild = select((boxes.children >> slot & 1U) != 0, distances[slot], kLargestFloat);
      nearestChild_ = select(toChild < least, 1U << slot, nearestChild_);
      least = lesser(least, toChild);
    }
    traversal_.leaveNode(node, boxes, hits & boxes.occupied);
    while (traversal_.atShape()) visit(PointShape::indexOf(traversal_.takeShape()));
  }

 private:
  Traversal<WideNode, PointShape, Levels::kOne> traversal_;
  /// The slot to take next, if the last node had a child within reach. Its points shrink the reach soonest.
  uint32_t nearestChild_ = 0;
};

}  // namespace tessera
