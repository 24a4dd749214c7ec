#pragma once

#include "bvh/binary_tree.h"
#include "kernel/traversal/trail.h"

namespace tessera {

/// Nodes level by level, the root first, in at most kMaxTreeLevels levels.
struct WideTree {
  HostVector<WideNode> nodes;
  /// In a tree of shapes, the primitives' ids in the order that the shapes must be stored, straight after the nodes.
  /// In a tree of links, the node that stands for each primitive, by id: the caller fills its `boxes` in.
  HostVector<uint32_t> placement;
  Box bounds;
  uint32_t levels = 0;
};

/// There is at least one primitive, and boxes are padded as kBoxPadding asks. A shape takes `shapeQuads` 16-byte
/// units, and may come more than once. Links have the ids 0 to n - 1.
WideTree buildTreeOfShapes(HostVector<Primitive> primitives, uint32_t shapeQuads, BuildJob& job);
WideTree buildTreeOfLinks(HostVector<Primitive> primitives, BuildJob& job);

}  // namespace tessera
