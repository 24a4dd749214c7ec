// The box test of a node whose children move.
#pragma once

#include "kernel/traversal/wide_node.h"

namespace tessera {

/// As `hitSlots`, for planes that lie `weight` of the way from those of `from` to those of `to`. The distance to a
/// plane is linear in its place, so the two grids are weighed and their distances added.
HOST_DEVICE uint32_t hitSlotsBetween(const WideBoxes& from, const WideBoxes& to, float weight,
                                     const WideNode::Probe& probe, float tMax) {
  const Grid first = Grid::of(from, probe);
  const Grid second = Grid::of(to, probe);
  const auto axis = [weight](const GridAxis& a, const GridAxis& b, const AxisPlanes& planesA,
                             const AxisPlanes& planesB) {
    const GridAxis early{a.slope * (1.0F - weight), mix(a.entry, b.entry, weight), mix(a.exit, b.exit, weight), a.pick};
    return [=, slope = b.slope * weight](uint32_t slot) {
      const GridAxis late{slope, early.entryOf(planesA, slot), early.exitOf(planesA, slot), early.pick};
      return Vec2{late.entryOf(planesB, slot), late.exitOf(planesB, slot)};
    };
  };
  const auto spanX = axis(first.x, second.x, from.x, to.x);
  const auto spanY = axis(first.y, second.y, from.y, to.y);
  const auto spanZ = axis(first.z, second.z, from.z, to.z);
  uint32_t hits = 0;
  UNROLL
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
    const Vec2 x = spanX(slot);
    const Vec2 y = spanY(slot);
    const Vec2 z = spanZ(slot);
    hits += select(slabsOverlap({x.x, y.x, z.x}, {x.y, y.y, z.y}, tMax), slotBits(slot), 0U);
  }
  return hits & from.occupied;
}

}  // namespace tessera
