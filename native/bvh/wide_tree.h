#pragma once

#include "bvh/binary_tree.h"
#include "kernel/traversal/trail.h"

namespace tessera {

/// Nodes level by level, the root first, in at most kMaxTreeLevels levels.
struct WideTree {
  UnfilledVector<WideNode> nodes;
  /// The shapes' ids in the order that they must be stored.
  HostVector<uint32_t> shapes;
  /// The node that stands for each link, by id: the caller fills its `boxes` in.
  HostVector<uint32_t> links;
  Box bounds;
  uint32_t levels = 0;
};

/// There is at least one primitive, and boxes are padded as kBoxPadding asks. A shape takes `shapeQuads` 16-byte
/// units, and may come more than once. Links have the ids 0 to n - 1.
WideTree buildTreeOfShapes(HostVector<Primitive> primitives, uint32_t shapeQuads, BuildJob& job);
WideTree buildTreeOfLinks(HostVector<Primitive> primitives, BuildJob& job);

/// The ids under `linkCount` are links and the others shapes. Each `firstShape` is left as a place in `shapes`, for
/// `addressShapes`.
WideTree buildMixedTree(HostVector<Primitive> primitives, uint32_t linkCount, BuildJob& job);

}  // namespace tessera
