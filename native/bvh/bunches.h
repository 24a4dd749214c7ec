#pragma once

#include <span>
#include <vector>

#include "bvh/packed_box.h"
#include "kernel/traversal/wide_node.h"

namespace tessera {

/// A set of these is one 64-bit word.
constexpr uint32_t kMostShapesToBunch = 64;

/// A few shapes that lie close together, as one node of leaves.
struct Bunch {
  /// Its `firstShape` is a count of shapes, for `addressShapes`.
  WideBoxes node;
  Box bounds;
};

/// Divides 1 to kMostShapesToBunch of `boxes`, those that `ids` names, by halving space, and appends their bunches.
/// Puts `ids` in the order that the shapes must be stored, from place `firstShape` on.
void addBunches(std::span<const PackedBox> boxes, std::span<uint32_t> ids, uint32_t firstShape,
                std::vector<Bunch>& bunches);

}  // namespace tessera
