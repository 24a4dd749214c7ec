// A compressed node with eight children (after Ylitie, Karras and Laine 2017), and its box test.
#pragma once

#include "kernel/traversal/slab_probe.h"

#if defined(__AVX2__) && !defined(__CUDACC__)
#include "kernel/base/intrinsics.h"
#define TESSERA_AVX2
#endif

namespace tessera {

constexpr uint32_t kNodeSlots = 8;
constexpr uint32_t kLeafCapacity = 3;
constexpr uint32_t kLinkedAncestors = 4;

/// Plane q of a grid lies at origin + (kPlaneBias + q) * step. As a float, kPlaneBias + q is kPlaneBiasBits with q in
/// its second byte, so no plane goes through the GPU's slow integer-to-float unit.
constexpr float kPlaneBias = 32768.0F;
constexpr uint32_t kPlaneBiasBits = 0x47000000U;

/// A slot's bits in `WideBoxes::occupied`: one for a child node, and three for a leaf's shapes.
HOST_DEVICE constexpr uint32_t slotBits(uint32_t slot) {
  return 1U << slot | 7U << (kNodeSlots + kLeafCapacity * slot);
}

/// The bit of the slot to visit first, out of a non-empty byte of slots. `nearSlots` has a byte for each axis: the
/// slots on the side that the ray comes from.
HOST_DEVICE uint32_t nearestSlot(uint32_t slots, uint32_t nearSlots) {
  const auto prefer = [](uint32_t all, uint32_t side) { return (all & side) != 0 ? all & side : all; };
  return prefer(prefer(prefer(slots, nearSlots >> 16), nearSlots >> 8), nearSlots);
}

/// Each child's planes on one axis: bytes 2 * slot and 2 * slot + 1 are its low and high plane.
struct alignas(16) AxisPlanes {
  uint32_t pairs[kNodeSlots / 2];
};

/// Bit 0, 1 or 2 of a slot's number is set if its child lies towards +x, +y or +z.
struct alignas(16) WideBoxes {
  Vec3 gridOrigin;
  float stepX;
  /// As a float this is the y step; its low half is the top half of the z step.
  uint32_t stepYZ;
  /// The child nodes lie side by side: the first one's index << 8 | the slots that hold one.
  uint32_t children;
  /// In 16-byte units, modulo 2^32. A shape lies one shape further on for each bit of `occupied` under its own.
  uint32_t firstShape;
  /// Which of the `slotBits` exist. Never zero.
  uint32_t occupied;
  AxisPlanes x, y, z;
};

/// In the top level, a node that stands for a mesh's tree. So instances are visited front to back, as nodes are.
struct alignas(16) InstanceLink {
  const void* meshTree;
  uint32_t instance;
  /// Bit (slot % 32) is set if a material slot may be see-through.
  uint32_t cutoutSlots;
  /// Apart from the nodes, so that they can lie in another memory.
  const Vec4* meshShapes;
  /// These two lie where `firstShape` and `occupied` do.
  uint32_t ownIndex, zero;
  Affine worldToMesh;
};

struct alignas(32) WideNode {
  using Boxes = WideBoxes;

  /// Or the bytes of an InstanceLink.
  WideBoxes boxes;
  /// The `children` words of the grandparent and the three nodes above it: the way back up.
  uint32_t ancestors[kLinkedAncestors];

  /// A ray, made ready for these nodes.
  struct Probe {
    SlabProbe slabs;
    /// For each axis, two 16-bit weights that pick the entry plane out of a (low, high) pair and shift it up a byte.
    uint32_t pickX, pickY, pickZ;
    uint32_t nearSlots;

    static constexpr uint32_t kPickLow = 0x00000100U;
    static constexpr uint32_t kPickHigh = 0x01000000U;

    HOST_DEVICE static Probe of(Vec3 origin, Vec3 direction) {
      const SlabProbe slabs = SlabProbe::of(origin, direction);
      const auto bySign = [](float inverse, uint32_t back, uint32_t forth) {
        return select(inverse < 0.0F, back, forth);
      };
      const Vec3 inverse = slabs.inverse;
      return {slabs, bySign(inverse.x, kPickHigh, kPickLow), bySign(inverse.y, kPickHigh, kPickLow),
              bySign(inverse.z, kPickHigh, kPickLow),
              bySign(inverse.x, 0xAAU, 0x55U) | bySign(inverse.y, 0xCCU, 0x33U) << 8 |
                  bySign(inverse.z, 0xF0U, 0x0FU) << 16};
    }

    HOST_DEVICE uint32_t nearest(uint32_t slots) const { return nearestSlot(slots, nearSlots); }
  };
};

template <typename Node>
struct TopLevel {
  const Node* nodes;
  /// A copy of the root if the scene has one instance. Otherwise its tree is null.
  InstanceLink onlyLink;
  bool empty = false;
  /// Some mesh is in the compact layout.
  bool compact = false;
  /// Some instance is a point cloud.
  bool mixed = false;
};

static_assert(sizeof(InstanceLink) == sizeof(WideBoxes) && sizeof(WideNode) == 96);

/// One axis of a node's grid as a ray sees it: t = (kPlaneBias + q) * slope + entry, or + exit.
struct GridAxis {
  float slope, entry, exit;
  uint32_t pick;

  HOST_DEVICE static GridAxis of(float origin, float step, float inverse, float entryOffset, float padding,
                                 uint32_t pick) {
    const float entry = fmaf(origin, inverse, entryOffset);
    return {step * inverse, entry, fmaf(padding, fabsf(inverse), entry), pick};
  }

  HOST_DEVICE float entryOf(const AxisPlanes& planes, uint32_t slot) const {
    return fmaf(biasedPlane(planes, slot, pick), slope, entry);
  }

  HOST_DEVICE float exitOf(const AxisPlanes& planes, uint32_t slot) const {
    return fmaf(biasedPlane(planes, slot, pick ^ (WideNode::Probe::kPickLow | WideNode::Probe::kPickHigh)), slope,
                exit);
  }

  /// On the GPU one dot product picks, shifts and biases, on the multiplier; the logic unit is the busy one.
  HOST_DEVICE static float biasedPlane(const AxisPlanes& planes, uint32_t slot, uint32_t weights) {
    const uint32_t word = planes.pairs[slot / 2];
#ifdef __CUDA_ARCH__
    return __uint_as_float(slot % 2 == 0 ? __dp2a_lo(weights, word, kPlaneBiasBits)
                                         : __dp2a_hi(weights, word, kPlaneBiasBits));
#else
    const uint32_t pair = word >> (slot % 2 * 16);
    return bitCast<float>((weights & 0xFFFFU) * (pair & 0xFFU) + (weights >> 16) * (pair >> 8 & 0xFFU) +
                          kPlaneBiasBits);
#endif
  }
};

struct Grid {
  GridAxis x, y, z;

  HOST_DEVICE static Grid of(const WideBoxes& boxes, const WideNode::Probe& probe) {
    const Vec3 origin = boxes.gridOrigin;
    const SlabProbe& ray = probe.slabs;
    const auto stepY = bitCast<float>(boxes.stepYZ);
    const auto stepZ = bitCast<float>(boxes.stepYZ << 16);
    return {GridAxis::of(origin.x, boxes.stepX, ray.inverse.x, ray.entryOffset.x, ray.padding, probe.pickX),
            GridAxis::of(origin.y, stepY, ray.inverse.y, ray.entryOffset.y, ray.padding, probe.pickY),
            GridAxis::of(origin.z, stepZ, ray.inverse.z, ray.entryOffset.z, ray.padding, probe.pickZ)};
  }
};

/// The occupied `slotBits` of the children that the ray meets within tMax, found one child at a time.
HOST_DEVICE uint32_t hitSlotsInTurn(const WideBoxes& boxes, const WideNode::Probe& probe, float tMax) {
  const Grid grid = Grid::of(boxes, probe);
  uint32_t hits = 0;
  UNROLL
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
    const Vec3 entry{grid.x.entryOf(boxes.x, slot), grid.y.entryOf(boxes.y, slot), grid.z.entryOf(boxes.z, slot)};
    const Vec3 exit{grid.x.exitOf(boxes.x, slot), grid.y.exitOf(boxes.y, slot), grid.z.exitOf(boxes.z, slot)};
    if (slabsOverlap(entry, exit, tMax)) hits += slotBits(slot);
  }
  return hits & boxes.occupied;
}

#ifdef TESSERA_AVX2

/// The `slotBits` of a byte of slots.
inline uint32_t bitsOfSlots(uint32_t slots) {
  struct Table {
    uint32_t bits[256] = {};
    constexpr Table() {
      for (uint32_t set = 1; set < 256; ++set) bits[set] = bits[set & (set - 1)] | slotBits(std::countr_zero(set));
    }
  };
  static constexpr Table kTable;
  return kTable.bits[slots];
}

/// Where a ray enters and leaves all eight children on one axis.
struct AxisSpans {
  __m256 entries, exits;

  static AxisSpans everywhere(float entry, float exit) { return {_mm256_set1_ps(entry), _mm256_set1_ps(exit)}; }

  /// As `GridAxis::entryOf` and `exitOf`, with these in place of its own offsets.
  AxisSpans plus(const AxisPlanes& planes, float slope, uint32_t pick) const {
    // These shuffle a pair's low or high plane into the second byte of each lane.
    alignas(32) static constexpr uint32_t kShuffles[2][kNodeSlots]{
        {0x80800080, 0x80800280, 0x80800480, 0x80800680, 0x80800880, 0x80800A80, 0x80800C80, 0x80800E80},
        {0x80800180, 0x80800380, 0x80800580, 0x80800780, 0x80800980, 0x80800B80, 0x80800D80, 0x80800F80}};
    const __m256i pairs = _mm256_broadcastsi128_si256(bitCast<__m128i>(planes));
    const auto cross = [&](uint32_t side, __m256 offsets) {
      const __m256i raised =
          _mm256_shuffle_epi8(pairs, _mm256_load_si256(reinterpret_cast<const __m256i*>(kShuffles[side])));
      const __m256i biased = raised | _mm256_set1_epi32(kPlaneBiasBits);
      return _mm256_fmadd_ps(_mm256_castsi256_ps(biased), _mm256_set1_ps(slope), offsets);
    };
    const uint32_t entrySide = pick / WideNode::Probe::kPickHigh;
    return {cross(entrySide, entries), cross(entrySide ^ 1U, exits)};
  }

  static AxisSpans of(const GridAxis& axis, const AxisPlanes& planes) {
    return everywhere(axis.entry, axis.exit).plus(planes, axis.slope, axis.pick);
  }

  /// The `slotBits` of the children whose three spans overlap each other and [0, tMax].
  static uint32_t overlapping(const AxisSpans& x, const AxisSpans& y, const AxisSpans& z, float tMax) {
    AxisSpans all = everywhere(0, tMax);
    for (const AxisSpans& axis : {x, y, z})
      all = {_mm256_max_ps(all.entries, axis.entries), _mm256_min_ps(all.exits, axis.exits)};
    return bitsOfSlots(_mm256_movemask_ps(_mm256_cmp_ps(all.entries, all.exits, _CMP_LE_OQ)));
  }
};

/// `hitSlotsInTurn`, with the same arithmetic, for all eight children at once.
inline uint32_t hitSlots(const WideBoxes& boxes, const WideNode::Probe& probe, float tMax) {
  const Grid grid = Grid::of(boxes, probe);
  return AxisSpans::overlapping(AxisSpans::of(grid.x, boxes.x), AxisSpans::of(grid.y, boxes.y),
                                AxisSpans::of(grid.z, boxes.z), tMax) &
         boxes.occupied;
}

#else

HOST_DEVICE uint32_t hitSlots(const WideBoxes& boxes, const WideNode::Probe& probe, float tMax) {
  return hitSlotsInTurn(boxes, probe, tMax);
}

#endif

}  // namespace tessera
