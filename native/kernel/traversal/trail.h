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
  HOST_DEVICE bool finished() const { return low == 0; }
  HOST_DEVICE uint32_t pendingSlots() const { return low & 0xFFU; }

  /// Strikes one pending slot off and returns its node's index. Then `descend`, or `climb` if none is left.
  HOST_DEVICE uint32_t take(uint32_t slotBit) {
    low ^= slotBit;
    return (siblings >> 8) + countBits(siblings & (slotBit - 1));
  }

  HOST_DEVICE void descend(uint32_t children, uint32_t hitSlots) {
    siblings = children;
    high = shiftPairRight(middle, high, 24);
    middle = shiftPairRight(low, middle, 24);
    low = low << 8 | hitSlots;
  }

  /// Goes up from `node`, the one last taken, to the nearest level with work left: up to four levels for each read.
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
