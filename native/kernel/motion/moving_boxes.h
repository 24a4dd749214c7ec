// The box test of a node whose children move.
#pragma once

#include "kernel/traversal/wide_node.h"

namespace tessera {

/// One axis of the planes that lie part of the way from one node's to another's. The distance to a plane is linear in
/// its place, so the two grids are weighed and their distances added.
struct MovingAxis {
  const AxisPlanes &from, &to;
  /// It has the offsets of both.
  GridAxis early;
  float lateSlope;

  HOST_DEVICE MovingAxis(const GridAxis& a, const GridAxis& b, const AxisPlanes& planesA, const AxisPlanes& planesB,
                         float weight)
      : from(planesA),
        to(planesB),
        early{a.slope * (1.0F - weight), mix(a.entry, b.entry, weight), mix(a.exit, b.exit, weight), a.pick},
        lateSlope(b.slope * weight) {}

#ifdef TESSERA_AVX2
  AxisSpans spans() const { return AxisSpans::of(early, from).plus(to, lateSlope, early.pick); }
#endif

  /// Entry and exit.
  HOST_DEVICE Vec2 spanOf(uint32_t slot) const {
    const GridAxis late{lateSlope, early.entryOf(from, slot), early.exitOf(from, slot), early.pick};
    return {late.entryOf(to, slot), late.exitOf(to, slot)};
  }
};

/// As `hitSlots`, `weight` of the way from one node's boxes to the other's.
HOST_DEVICE uint32_t hitSlotsBetween(const WideBoxes& from, const WideBoxes& to, float weight,
                                     const WideNode::Probe& probe, float tMax) {
  const Grid first = Grid::of(from, probe);
  const Grid second = Grid::of(to, probe);
  const MovingAxis alongX(first.x, second.x, from.x, to.x, weight);
  const MovingAxis alongY(first.y, second.y, from.y, to.y, weight);
  const MovingAxis alongZ(first.z, second.z, from.z, to.z, weight);
#ifdef TESSERA_AVX2
  return AxisSpans::overlapping(alongX.spans(), alongY.spans(), alongZ.spans(), tMax) & from.occupied;
#else
  uint32_t hits = 0;
  UNROLL
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
    const Vec2 x = alongX.spanOf(slot);
    const Vec2 y = alongY.spanOf(slot);
    const Vec2 z = alongZ.spanOf(slot);
    if (slabsOverlap({x.x, y.x, z.x}, {x.y, y.y, z.y}, tMax)) hits += slotBits(slot);
  }
  return hits & from.occupied;
#endif
}

}  // namespace tessera
