#pragma once

#include <array>
#include <span>

#include "kernel/build/node_encoder.h"

namespace tessera {

/// A node's `children` word has 24 bits for an index.
constexpr size_t kMaxTreeNodes = 1U << 24;

/// Each child's slot.
using Slots = std::array<uint8_t, kNodeSlots>;
constexpr Slots kSlotsInOrder{0, 1, 2, 3, 4, 5, 6, 7};

/// Such that slots taken in a ray's octant order are roughly front to back.
Slots assignSlots(std::span<const Box> children);

/// A grid and planes that enclose each child in its slot. The links are left zero.
WideBoxes quantiseBoxes(std::span<const Box> children, const Slots& slots);

/// Throws if a tree cannot have so many.
void requireRoomForNodes(size_t count);

}  // namespace tessera
