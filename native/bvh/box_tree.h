#pragma once

#include <functional>

#include "bvh/wide_tree.h"

namespace tessera {

/// From this many shapes on, a tree is a quick one.
constexpr uint32_t kQuickTreeShapes = 1'000'000;

/// A tree over the boxes 0 to count - 1, which it pads. Shapes are addressed as triangles are. Many threads call
/// `boxOf`.
WideTree buildTreeOfBoxes(uint32_t count, const std::function<Box(uint32_t)>& boxOf, BuildJob& job,
                          uint32_t fewestForQuick = kQuickTreeShapes);

/// For each node in turn, its links with the boxes of each key. `boxOf(key, leaf)` is padded, and is that of the shape
/// at a place of the tree; or, in a tree of links, that of the link at a node.
UnfilledVector<WideBoxes> fitKeyedBoxes(std::span<const WideNode> nodes, uint32_t keyCount,
                                        const std::function<Box(uint32_t, uint32_t)>& boxOf, BuildJob& job);

}  // namespace tessera
