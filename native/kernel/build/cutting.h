// Covers a large triangle with several boxes (Karras and Aila 2013, section 4).
#pragma once

#include "kernel/build/box.h"

namespace tessera {

constexpr float kMostCuts = 256;

struct TriangleCorners {
  Vec3 a, b, c;

  HOST_DEVICE Box box() const { return {lesser(lesser(a, b), c), greater(greater(a, b), c)}; }
};

/// The planes that halve a mesh's bounds again and again. A tree is likely to split near the first ones.
class CuttingGrid {
 public:
  CuttingGrid() = default;
  HOST_DEVICE explicit CuttingGrid(const Box& bounds) : bounds_(bounds) {
    for (uint32_t axis = 0; axis < 3; ++axis)
      cellsPerUnit_[axis] = bounds.size()[axis] > 0 ? kCells / bounds.size()[axis] : 0;
  }

  /// Grows with the area that cutting could save, and with how early a tree would want to split there.
  HOST_DEVICE float claimOf(const TriangleCorners& corners) const {
    const Box box = corners.box();
    if (box.halfArea() > kLargestShareCut * bounds_.halfArea()) return 0;
    const Vec3 shadows = absolute(cross(corners.b - corners.a, corners.c - corners.a));
    const float waste = greater(box.halfArea() - 0.5F * (shadows.x + shadows.y + shadows.z), 0.0F);
    return cbrtf(waste) * cbrtf(firstPlaneThrough(box).spacing);
  }

  /// One of `pieces` padded boxes that together cover a triangle. Each side of a cut gets a share by its length.
  HOST_DEVICE Box pieceOf(const TriangleCorners& corners, uint32_t piece, uint32_t pieces) const {
    Box box = corners.box();
    while (pieces > 1) {
      const Plane plane = firstPlaneThrough(box);
      if (plane.spacing == 0) break;
      const Sides sides = cut(corners, box, plane);
      const float below = largest(sides.below.size());
      const float share = below / greater(below + largest(sides.above.size()), 1e-30F);
      const uint32_t belowCount =
          clamp(static_cast<uint32_t>(rintf(share * static_cast<float>(pieces))), 1U, pieces - 1);
      const bool isBelow = piece < belowCount;
      box = isBelow ? sides.below : sides.above;
      pieces = isBelow ? belowCount : pieces - belowCount;
      if (!isBelow) piece -= belowCount;
    }
    // The ray test's rounding follows the whole triangle's size, however small the piece.
    return box.padded(largest(corners.box().reach()) * kBoxPadding);
  }

 private:
  static constexpr double kCells = 1U << 20;
  /// A triangle with this share of the mesh's box, such as a floor under a model, does best whole and near the root.
  static constexpr float kLargestShareCut = 0.5F;

  struct Plane {
    /// The width of the cells that it bounds; 0 if there is no such plane.
    float spacing;
    uint32_t axis;
    float position;
  };

  struct Sides {
    Box below, above;
  };

  HOST_DEVICE Plane firstPlaneThrough(const Box& box) const {
    Plane first{};
    UNROLL
    for (uint32_t axis = 0; axis < 3; ++axis) {
      const auto cellOf = [&](Vec3 corner, double inwards) {
        const double place = (corner[axis] - bounds_.low[axis]) * cellsPerUnit_[axis] + inwards;
        return static_cast<uint32_t>(clamp(place, 0.0, kCells - 1));
      };
      const uint32_t low = cellOf(box.low, 0.5);
      const uint32_t high = cellOf(box.high, -0.5);
      if (low >= high) continue;
      // A float holds the highest bit that differs in its exponent.
      const auto cells = bitCast<float>(bitCast<uint32_t>(static_cast<float>(low ^ high)) & 0x7F800000U);
      const double cell = bounds_.size()[axis] / kCells;
      const Plane plane{static_cast<float>(cells * cell), axis,
                        static_cast<float>(bounds_.low[axis] + (high & ~(static_cast<uint32_t>(cells) - 1)) * cell)};
      if (plane.spacing > first.spacing && plane.position > box.low[axis] && plane.position < box.high[axis])
        first = plane;
    }
    return first;
  }

  HOST_DEVICE static void addEdge(Vec3 from, Vec3 to, Plane plane, Sides& sides) {
    const bool beyond = from[plane.axis] > plane.position;
    if (beyond) sides.above.grow(from);
    if (!beyond) sides.below.grow(from);
    if (beyond == (to[plane.axis] > plane.position)) return;
    const double share = (double{plane.position} - from[plane.axis]) / (double{to[plane.axis]} - from[plane.axis]);
    const auto along = [share](double start, double end) { return static_cast<float>(start + (end - start) * share); };
    const Vec3 crossing{along(from.x, to.x), along(from.y, to.y), along(from.z, to.z)};
    sides.below.grow(crossing);
    sides.above.grow(crossing);
  }

  /// The bounds of the triangle on each side of a plane, within `box`. A side may come out empty through rounding.
  HOST_DEVICE static Sides cut(const TriangleCorners& corners, const Box& box, Plane plane) {
    Sides sides;
    addEdge(corners.a, corners.b, plane, sides);
    addEdge(corners.b, corners.c, plane, sides);
    addEdge(corners.c, corners.a, plane, sides);
    return {sides.below.within(box), sides.above.within(box)};
  }

  Box bounds_;
  double cellsPerUnit_[3]{};
};

}  // namespace tessera
