#pragma once

#include <array>
#include <span>

#include "bvh/box.h"
#include "kernel/traversal/wide_node.h"

namespace tessera {

/// A slot for each child, such that slots taken in a ray's octant order are roughly front to back.
std::array<uint8_t, kNodeSlots> assignSlots(std::span<const Box> children);

/// A grid and planes that enclose each child in its slot. The links are left zero.
WideBoxes quantiseBoxes(std::span<const Box> children, const std::array<uint8_t, kNodeSlots>& slots);

}  // namespace tessera
