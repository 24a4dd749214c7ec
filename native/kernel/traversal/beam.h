// A warp's rays as one beam. Each lane tests one axis of one child, so a node costs a third of what it does ray by ray.
#pragma once

#include "kernel/traversal/across_lanes.h"
#include "kernel/traversal/wide_node.h"

namespace tessera {

/// The words of a node that say what it holds.
struct alignas(16) NodeContents {
  uint32_t stepYZ, children, firstShape, occupied;

  __device__ static NodeContents of(const WideNode* node) {
    return loadConstant(reinterpret_cast<const NodeContents*>(&node->boxes.stepYZ));
  }
};

/// Encloses all the lanes' rays, by the ranges of their origins and directions. All lanes must use it together.
class Beam {
 public:
  __device__ Beam(const Ray& ray, uint32_t nearSlots) : nearSlots_(fromFirstLane(nearSlots)) {
    const float margin = greatestInWarp(largest(absolute(ray.origin))) * kBoxPadding;
    const float least = greatestInWarp(largest(absolute(ray.direction))) * 0x1p-30F;
    const Range origins = rangeOnAxis(ray.origin);
    const Range directions = rangeOnAxis(ray.direction);
    front_ = Edge::of(origins.high + margin, directions.high, least);
    back_ = Edge::of(origins.low - margin, directions.low, -least);
  }

  __device__ void endAt(float tMax) { tMax_ = greatestInWarp(tMax); }
  __device__ uint32_t nearest(uint32_t slots) const { return nearestSlot(slots, nearSlots_); }

  struct Meeting {
    /// The `occupied` bits of the children that any of the rays may meet.
    uint32_t hits;
    /// On this lane's axis: where the beam enters its child, and the step of the node's grid.
    float entry, step;
  };

  /// Where it enters the farthest child. A node's longest side has about 255 `steps`.
  __device__ bool isWiderThan(float steps, const Meeting& meeting) const {
    const float t = greatestInWarp((meeting.hits & slotBits_) != 0 ? meeting.entry : 0.0F);
    return lanesWhere(front_.placeAt(t) - back_.placeAt(t) > steps * greatestInWarp(meeting.step)) != 0;
  }

  __device__ Meeting meet(const WideNode* node, const NodeContents& contents) const {
    const WideBoxes& boxes = node->boxes;
    const float origin = loadConstant(&boxes.gridOrigin.x + axis_);
    const auto stepYZ = bitCast<float>(axis_ == 2 ? contents.stepYZ << 16 : contents.stepYZ);
    const float step = axis_ == 0 ? loadConstant(&boxes.stepX) : stepYZ;
    const uint32_t pair = loadConstant(reinterpret_cast<const uint16_t*>(&boxes.x) + pair_);
    const auto plane = [&](uint32_t pick) { return GridAxis::biasedPlane({{pair}}, 0, pick); };

    // The front edge must be past the low plane, and the back edge short of the high one.
    const float atLow = front_.crossing(origin, step, plane(WideNode::Probe::kPickLow));
    const float atHigh = back_.crossing(origin, step, plane(WideNode::Probe::kPickHigh));
    float entry = 0.0F;
    float exit = tMax_;
    front_.inverse > 0.0F ? entry = greater(entry, atLow) : exit = lesser(exit, atLow);
    back_.inverse < 0.0F ? entry = greater(entry, atHigh) : exit = lesser(exit, atHigh);

    // Three ranges share a point if each overlaps the next.
    const bool met = greater(entry, fromLane(entry, nextLane_)) <= lesser(exit, fromLane(exit, nextLane_));
    return {~unionInWarp(~contents.occupied | (met ? 0 : slotBits_)), entry, step};
  }

 private:
  /// The farthest that any ray has got along this lane's axis, one way or the other: it is at p when t is
  /// p * inverse + offset.
  struct Edge {
    float inverse, offset;

    /// An edge that hardly moves is tilted outwards, so that no infinity arises.
    __device__ static Edge of(float origin, float direction, float leastOutwards) {
      const float inverse = 1.0F / (fabsf(direction) < fabsf(leastOutwards) ? leastOutwards : direction);
      return {inverse, -origin * inverse};
    }

    __device__ float placeAt(float t) const { return (t - offset) / inverse; }

    __device__ float crossing(float gridOrigin, float step, float plane) const {
      return fmaf(plane, step * inverse, fmaf(gridOrigin, inverse, offset));
    }
  };

  struct Range {
    float low, high;
  };

  __device__ Range rangeOnAxis(Vec3 v) const {
    const auto keyOf = [](float value) { return flippedIfNegative(bitCast<int32_t>(value)); };
    const auto greatest = [&](int32_t mirror) {
      const int32_t x = greatestInWarp(keyOf(v.x) ^ mirror);
      const int32_t y = greatestInWarp(keyOf(v.y) ^ mirror);
      const int32_t z = greatestInWarp(keyOf(v.z) ^ mirror);
      return bitCast<float>(flippedIfNegative(select(axis_ == 0, x, select(axis_ == 1, y, z)) ^ mirror));
    };
    return {greatest(~0), greatest(0)};
  }

  /// This lane's part, worked out once. The last eight lanes repeat the eight before them.
  uint32_t axis_ = unhoisted(lesser(laneIndex() / kNodeSlots, 2U));
  uint32_t pair_ = unhoisted(axis_ * kNodeSlots + laneIndex() % kNodeSlots);
  uint32_t nextLane_ = unhoisted(axis_ == 2 ? pair_ % kNodeSlots : pair_ + kNodeSlots);
  uint32_t slotBits_ = unhoisted(slotBits(pair_ % kNodeSlots));
  Edge front_, back_;
  float tMax_;
  uint32_t nearSlots_;
};

}  // namespace tessera
