// The cheapest way to merge a binary tree's nodes into wide ones (Ylitie, Karras and Laine 2017, section 3.2).
#pragma once

#include "kernel/traversal/wide_node.h"

namespace tessera {

/// The cost of testing a shape, where visiting a wide node costs 1.
constexpr float kShapeCost = 0.6F;

/// The least cost of a subtree, by how many slots of a wide node it is given.
struct SlotCosts {
  float bySlotsLessOne[kNodeSlots - 1];

  HOST_DEVICE float in(uint32_t slots) const { return bySlotsLessOne[slots - 1]; }

  HOST_DEVICE static SlotCosts ofLeaf(float cost) { return {{cost, cost, cost, cost, cost, cost, cost}}; }
};

struct SlotDivision {
  float cost;
  uint32_t leftSlots;
};

HOST_DEVICE SlotDivision divideSlots(const SlotCosts& left, const SlotCosts& right, uint32_t slots) {
  // Starting from an even share keeps the tree full where costs tie, as they do for coincident primitives.
  SlotDivision best{left.in(slots / 2) + right.in(slots - slots / 2), slots / 2};
  UNROLL
  for (uint32_t leftSlots = 1; leftSlots < kNodeSlots; ++leftSlots) {
    if (leftSlots >= slots) break;
    const float cost = left.in(leftSlots) + right.in(slots - leftSlots);
    if (cost < best.cost) best = {cost, leftSlots};
  }
  return best;
}

/// A binary node's costs, and the choices that lead to them.
struct SlotPlan {
  SlotCosts costs;
  /// Bit 0: in one slot it is a leaf. Then three bits for each number of slots: the left child's share, or 0 if
  /// fewer slots do better.
  uint32_t choices;

  /// `leafCost` is kLargestFloat if it cannot be a leaf.
  HOST_DEVICE static SlotPlan of(const SlotCosts& left, const SlotCosts& right, float halfArea, float leafCost) {
    const SlotDivision whole = divideSlots(left, right, kNodeSlots);
    const bool isLeaf = leafCost < kLargestFloat && leafCost <= halfArea + whole.cost;
    SlotPlan plan{{{isLeaf ? leafCost : halfArea + whole.cost}}, whole.leftSlots << 3 * kNodeSlots | (isLeaf ? 1 : 0)};
    UNROLL
    for (uint32_t slots = 2; slots < kNodeSlots; ++slots) {
      const SlotDivision division = divideSlots(left, right, slots);
      const float inFewer = plan.costs.in(slots - 1);
      plan.costs.bySlotsLessOne[slots - 1] = lesser(inFewer, division.cost);
      if (division.cost < inFewer || (division.cost == inFewer && !isLeaf))
        plan.choices |= division.leftSlots << 3 * slots;
    }
    return plan;
  }

  HOST_DEVICE static bool choosesLeaf(uint32_t choices) { return (choices & 1U) != 0; }
  HOST_DEVICE static uint32_t leftSlotsOf(uint32_t choices, uint32_t slots) { return choices >> 3 * slots & 7U; }
};

}  // namespace tessera
