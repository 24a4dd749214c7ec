// Makes a wide node from its children's boxes, for the builders on the host and on the device.
#pragma once

#include "kernel/build/box.h"
#include "kernel/traversal/wide_node.h"

namespace tessera {

/// A leaf's bits of `occupied`.
HOST_DEVICE uint32_t leafBits(uint32_t slot, uint32_t shapes) {
  return ((1U << shapes) - 1) << (kNodeSlots + kLeafCapacity * slot);
}

/// Turns `firstShape` from a count of shapes, less `shapesBefore`, into what traversal reads.
HOST_DEVICE void addressShapes(WideBoxes& boxes, uint32_t shapesBefore, uint32_t shapeQuads) {
  boxes.firstShape = (shapesBefore + boxes.firstShape - countBits(boxes.occupied & 0xFFU)) * shapeQuads;
}

/// Seats children such that slots taken in a ray's octant order are roughly front to back.
class SlotChooser {
 public:
  /// Children are numbered from 0 to 7, and may be left out.
  HOST_DEVICE void add(uint32_t child, const Box& box) {
    all_.grow(box);
    present_ |= 1U << child;
    UNROLL
    for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
      if (slot == child) offsets_[slot] = box.centre();
    }
  }

  HOST_DEVICE const Box& all() const { return all_; }

  /// Call it once. Gives each slot's child, in four bits a slot.
  HOST_DEVICE uint32_t choose() {
    UNROLL
    for (uint32_t slot = 0; slot < kNodeSlots; ++slot)
      offsets_[slot] = (present_ >> slot & 1U) != 0 ? offsets_[slot] - all_.centre() : Vec3{};
    // Swapping pairs until nothing gains comes close to the best assignment. Absent children fit anywhere.
    for (uint32_t round = 0; round < kNodeSlots; ++round) {
      const uint32_t before = seating_;
      UNROLL
      for (uint32_t pair = 0; pair < kNodeSlots * kNodeSlots; ++pair) {
        if (pair / kNodeSlots < pair % kNodeSlots) swapIfBetter(pair / kNodeSlots, pair % kNodeSlots);
      }
      if (seating_ == before) break;
    }
    return seating_;
  }

  HOST_DEVICE static uint32_t childIn(uint32_t seating, uint32_t slot) { return seating >> 4 * slot & 7U; }

 private:
  HOST_DEVICE void swapIfBetter(uint32_t a, uint32_t b) {
    const Vec3 inA = offsets_[a];
    const Vec3 inB = offsets_[b];
    float gain = 0;
    UNROLL
    for (uint32_t axis = 0; axis < 3; ++axis) {
      if (((a ^ b) >> axis & 1U) != 0) gain += (b >> axis & 1U) != 0 ? inA[axis] - inB[axis] : inB[axis] - inA[axis];
    }
    if (gain <= 0) return;
    offsets_[a] = inB;
    offsets_[b] = inA;
    seating_ ^= (childIn(seating_, a) ^ childIn(seating_, b)) * (1U << 4 * a | 1U << 4 * b);
  }

  Box all_;
  Vec3 offsets_[kNodeSlots]{};
  uint32_t present_ = 0;
  uint32_t seating_ = 0x76543210U;
};

/// Writes a grid over a node's box, and then planes that enclose each child. It leaves the links alone.
class NodeEncoder {
 public:
  HOST_DEVICE NodeEncoder(WideBoxes& boxes, const Box& all)
      : boxes_(boxes),
        x_(AxisGrid::over(all.low.x, all.high.x, 0)),
        z_(AxisGrid::over(all.low.z, all.high.z, 0)),
        y_(AxisGrid::over(all.low.y, all.high.y, bitCast<uint32_t>(z_.step) >> 16)) {
    boxes.gridOrigin = {x_.origin, y_.origin, z_.origin};
    boxes.stepX = x_.step;
    boxes.stepYZ = bitCast<uint32_t>(y_.step);
    boxes.x = boxes.y = boxes.z = {};
  }

  HOST_DEVICE void enclose(uint32_t slot, const Box& child) {
    x_.setPlanes(boxes_.x, slot, child.low.x, child.high.x);
    y_.setPlanes(boxes_.y, slot, child.low.y, child.high.y);
    z_.setPlanes(boxes_.z, slot, child.low.z, child.high.z);
  }

  /// In proportion to the area of a node's box, and so to how many rays visit it.
  HOST_DEVICE static float gridAreaOf(const WideBoxes& boxes) { return Box{{}, stepsOf(boxes)}.halfArea(); }

  /// What the whole grid spans: a hundredth more than the node's box, at most.
  HOST_DEVICE static Box gridBoxOf(const WideBoxes& boxes) {
    return {scaleAdd(stepsOf(boxes), kPlaneBias, boxes.gridOrigin),
            scaleAdd(stepsOf(boxes), kPlaneBias + AxisGrid::kLastPlane, boxes.gridOrigin)};
  }

  /// What a slot's planes enclose.
  HOST_DEVICE static Box boxOf(const WideBoxes& boxes, uint32_t slot) {
    const Vec3 step = stepsOf(boxes);
    const auto corner = [&](uint32_t weights) {
      return Vec3{fmaf(GridAxis::biasedPlane(boxes.x, slot, weights), step.x, boxes.gridOrigin.x),
                  fmaf(GridAxis::biasedPlane(boxes.y, slot, weights), step.y, boxes.gridOrigin.y),
                  fmaf(GridAxis::biasedPlane(boxes.z, slot, weights), step.z, boxes.gridOrigin.z)};
    };
    return {corner(WideNode::Probe::kPickLow), corner(WideNode::Probe::kPickHigh)};
  }

 private:
  HOST_DEVICE static Vec3 stepsOf(const WideBoxes& boxes) {
    return {boxes.stepX, bitCast<float>(boxes.stepYZ), bitCast<float>(boxes.stepYZ << 16)};
  }

  struct AxisGrid {
    static constexpr float kLastPlane = 255;
    /// The bias on the planes costs the box test up to 1/256 of a step in rounding.
    static constexpr double kSlackSteps = 1.0 / 64;

    float origin, step;
    double perStep;

    /// The finest grid over [low, high] whose step, as a float, has `lowHalf` as its low 16 bits.
    HOST_DEVICE static AxisGrid over(float low, float high, uint32_t lowHalf) {
      const uint32_t infinity = 0x7F800000U;
      const float leastStep = greater((high - low) / kLastPlane, 1e-30F);
      for (uint32_t bits = (bitCast<uint32_t>(leastStep) & 0xFFFF0000U) | lowHalf;; bits += 1U << 16) {
        const auto step = bitCast<float>(bits);
        const auto origin = static_cast<float>(low - (kPlaneBias + 2 * kSlackSteps) * step);
        const AxisGrid grid{nextafterf(origin, -kLargestFloat), step, 1.0 / step};
        if (grid.planeAt(high) + kSlackSteps <= kLastPlane || bits >= infinity) return grid;
      }
    }

    HOST_DEVICE double planeAt(float coordinate) const {
      return (static_cast<double>(coordinate) - origin) * perStep - kPlaneBias;
    }

    HOST_DEVICE void setPlanes(AxisPlanes& planes, uint32_t slot, float low, float high) const {
      const auto lowPlane = static_cast<uint32_t>(planeAt(low) - kSlackSteps);
      const auto highPlane = static_cast<uint32_t>(ceil(planeAt(high) + kSlackSteps));
      const uint32_t bits = (lowPlane | highPlane << 8) << (slot % 2 * 16);
      UNROLL
      for (uint32_t word = 0; word < kNodeSlots / 2; ++word) planes.pairs[word] |= word == slot / 2 ? bits : 0;
    }
  };

  WideBoxes& boxes_;
  AxisGrid x_, z_, y_;
};

struct FittedBoxes {
  WideBoxes boxes;
  Box all;
};

/// The same links, with planes around `boxOfSlot(slot)`. Each is asked for twice, since an array would need a frame.
template <typename BoxOfSlot>
HOST_DEVICE FittedBoxes refittedBoxes(const WideBoxes& links, BoxOfSlot boxOfSlot) {
  FittedBoxes fitted{links, {}};
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
    if ((links.occupied & slotBits(slot)) != 0) fitted.all.grow(boxOfSlot(slot));
  }
  NodeEncoder encoder(fitted.boxes, fitted.all);
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
    if ((links.occupied & slotBits(slot)) != 0) encoder.enclose(slot, boxOfSlot(slot));
  }
  return fitted;
}

/// A refitted tree is kept while the summed area of its nodes is near what it was when built. The root is left out,
/// since a floor would make it outweigh the rest. A tree that has shrunk much could hide any decay.
HOST_DEVICE bool isStillGood(double areaOverBuilt) { return areaOverBuilt >= 0.5 && areaOverBuilt <= 1.25; }

}  // namespace tessera
