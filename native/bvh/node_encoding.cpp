#include "bvh/node_encoding.h"

#include <stdexcept>

namespace tessera {
namespace {

constexpr double kLastPlane = 255;
/// The bias on the planes costs the box test up to 1/256 of a step in rounding.
constexpr double kSlackSteps = 1.0 / 64;
constexpr uint32_t kTopHalf = 0xFFFF0000U;

Box unionOf(std::span<const Box> boxes) {
  Box all;
  for (const Box& box : boxes) all.grow(box);
  return all;
}

struct AxisGrid {
  float origin, step;

  double planeAt(float coordinate) const { return (static_cast<double>(coordinate) - origin) / step - kPlaneBias; }
};

/// The finest grid over [low, high] whose step, as a float, has `lowHalf` as its low 16 bits.
AxisGrid fitGrid(float low, float high, uint32_t lowHalf) {
  const float leastStep = greater((high - low) / static_cast<float>(kLastPlane), 1e-30F);
  for (uint32_t bits = (bitCast<uint32_t>(leastStep) & kTopHalf) | lowHalf;; bits += 1U << 16) {
    const auto step = bitCast<float>(bits);
    const auto origin = static_cast<float>(low - (kPlaneBias + 2 * kSlackSteps) * step);
    const AxisGrid grid{std::nextafter(origin, -kLargestFloat), step};
    if (grid.planeAt(high) + kSlackSteps <= kLastPlane) return grid;
  }
}

void setPlanes(AxisPlanes& planes, uint32_t slot, AxisGrid grid, float low, float high) {
  const auto lowPlane = static_cast<uint32_t>(grid.planeAt(low) - kSlackSteps);
  const auto highPlane = static_cast<uint32_t>(std::ceil(grid.planeAt(high) + kSlackSteps));
  planes.pairs[slot / 2] |= (lowPlane | highPlane << 8) << (slot % 2 * 16);
}

}  // namespace

Slots assignSlots(std::span<const Box> children) {
  const Vec3 centre = unionOf(children).centre();
  std::array<std::array<float, kNodeSlots>, kNodeSlots> fit{};
  for (size_t child = 0; child < children.size(); ++child) {
    const Vec3 offset = children[child].centre() - centre;
    for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
      const auto side = [slot](uint32_t axis) { return (slot >> axis & 1U) != 0 ? 1.0F : -1.0F; };
      fit[child][slot] = dot(offset, {side(0), side(1), side(2)});
    }
  }

  // Swapping pairs until nothing gains comes close to the best assignment. Absent children fit anywhere.
  Slots slots = kSlotsInOrder;
  for (bool improved = true; improved;) {
    improved = false;
    for (size_t a = 0; a < children.size(); ++a) {
      for (size_t b = a + 1; b < kNodeSlots; ++b) {
        if (fit[a][slots[b]] + fit[b][slots[a]] <= fit[a][slots[a]] + fit[b][slots[b]]) continue;
        std::swap(slots[a], slots[b]);
        improved = true;
      }
    }
  }
  return slots;
}

WideBoxes quantiseBoxes(std::span<const Box> children, const Slots& slots) {
  const Box all = unionOf(children);
  const AxisGrid x = fitGrid(all.low.x, all.high.x, 0);
  const AxisGrid z = fitGrid(all.low.z, all.high.z, 0);
  const AxisGrid y = fitGrid(all.low.y, all.high.y, bitCast<uint32_t>(z.step) >> 16);
  WideBoxes boxes{};
  boxes.gridOrigin = {x.origin, y.origin, z.origin};
  boxes.stepX = x.step;
  boxes.stepYZ = bitCast<uint32_t>(y.step);
  for (size_t child = 0; child < children.size(); ++child) {
    const Box& box = children[child];
    setPlanes(boxes.x, slots[child], x, box.low.x, box.high.x);
    setPlanes(boxes.y, slots[child], y, box.low.y, box.high.y);
    setPlanes(boxes.z, slots[child], z, box.low.z, box.high.z);
  }
  return boxes;
}

void requireRoomForNodes(size_t count) {
  if (count >= kMaxTreeNodes)
    throw std::runtime_error("A mesh or scene has too many parts: its tree passes 16 million nodes");
}

}  // namespace tessera
