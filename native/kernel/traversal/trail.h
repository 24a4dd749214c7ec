#pragma once

#include "kernel/traversal/wide_node.h"

namespace tessera {

/// A trail has a byte for each level under the root. Builders keep to this many levels, the root's included.
constexpr uint32_t kMaxTreeLevels = 13;

/// A ray's place in one tree, in four words. It takes the place of a stack.
struct Trail {
  /// The `children` word of the node whose children are being visited.
  uint32_t siblings;
  /// A 96-bit number. Its lowest byte holds the siblings still to visit, the next those of the level above, and so on.
  /// Between steps it is either zero or has a lowest byte that is not.
  uint32_t low, middle, high;

  HOST_DEVICE static Trail atRoot() { return {1, 1, 0, 0}; }
  HOST_DEVICE uint32_t pendingSlots() const { return low & 0xFFU; }

  /// Strikes one pending slot off and returns its node's index. `moveOn` must follow.
  HOST_DEVICE uint32_t take(uint32_t slotBit) {
    low ^= slotBit;
    return (siblings >> 8) + countBits(siblings & (slotBit - 1));
  }

  /// Goes down to the slots that the ray hit in `node`, the one last taken, or else to the nearest level with work
  /// left.
  template <typename Node>
  HOST_DEVICE void moveOn(const Node* tree, const Node* node, uint32_t children, uint32_t hitSlots) {
#ifdef __CUDA_ARCH__
    if (hitSlots != 0) descend(children, hitSlots);
    if (pendingSlots() == 0) climb(tree, node);
#else
    // A CPU cannot foresee those branches. So it always goes down, and then up by no levels or more.
    const uint64_t under = (uint64_t{middle} << 32 | low) << 8 | hitSlots;
    const uint64_t over = (uint64_t{high} << 32 | middle) >> 24;
    const uint32_t levels = std::countr_zero(under | uint64_t{1} << 8 * (kLinkedAncestors + 1)) / 8;
    const uint32_t groups[]{children,           siblings,           node->ancestors[0],
                            node->ancestors[1], node->ancestors[2], node->ancestors[3]};
    siblings = groups[levels];
    const uint64_t risen = under >> 8 * levels | over << 1 << (63 - 8 * levels);
    low = static_cast<uint32_t>(risen);
    middle = static_cast<uint32_t>(risen >> 32);
    high = static_cast<uint32_t>(over >> 8 * levels);
    if (((pendingSlots() - 1) >> 31) * (low | middle | high) != 0) climb(tree, tree + (siblings >> 8));
#endif
  }

  HOST_DEVICE void descend(uint32_t children, uint32_t hitSlots) {
    siblings = children;
    high = shiftPairRight(middle, high, 24);
    middle = shiftPairRight(low, middle, 24);
    low = low << 8 | hitSlots;
  }

  /// Goes up from `node`, one of the siblings, by up to four levels for each read.
  template <typename Node>
  HOST_DEVICE void climb(const Node* tree, const Node* node) {
    climbOnce(node);
    while (pendingSlots() == 0 && (low | middle | high) != 0) climbOnce(tree + (siblings >> 8));
  }

  template <typename Node>
  HOST_DEVICE void climbOnce(const Node* node) {
    const uint32_t shift = countTrailingZeros(low) & ~7U;
    siblings = loadConstant(&node->ancestors[shift / 8 - 1]);
    low = shiftPairRight(low, middle, shift);
    middle = shiftPairRight(middle, high, shift);
    high = shiftPairRight(high, 0, shift);
  }
};

}  // namespace tessera
