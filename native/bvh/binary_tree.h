#pragma once

#include "bvh/build_job.h"
#include "host/host_memory.h"
#include "kernel/build/box.h"

namespace tessera {

struct Primitive {
  Box box;
  uint32_t id = 0;
};

/// A binary tree with one primitive in each leaf. The node that splits its run of primitives before position p is
/// nodes[p - 1], so the layout does not depend on which thread built what.
struct BinaryTree {
  /// A node or a leaf: a run of `primitives`.
  struct Subtree {
    uint32_t first = 0, count = 0;
    /// Unused in a leaf.
    uint32_t node = 0;

    bool isLeaf() const { return count == 1; }
  };

  struct Node {
    Box box;
    uint32_t leftNode = 0, rightNode = 0;
    /// The most nodes on a way down to a leaf, this one included.
    uint32_t height = 0;
  };

  HostVector<Primitive> primitives;
  HostVector<Node> nodes;
  Subtree root;

  Subtree left(Subtree parent) const {
    return {parent.first, parent.node + 1 - parent.first, nodes[parent.node].leftNode};
  }
  Subtree right(Subtree parent) const {
    return {parent.node + 1, parent.first + parent.count - parent.node - 1, nodes[parent.node].rightNode};
  }
  const Box& box(Subtree tree) const { return tree.isLeaf() ? primitives[tree.first].box : nodes[tree.node].box; }
  uint32_t height(Subtree tree) const { return tree.isLeaf() ? 0 : nodes[tree.node].height; }
};

/// Splits by the binned surface area heuristic (Wald 2007), but at the median wherever that could leave the tree
/// higher than `maxHeight`. There must be 1 to 2^maxHeight primitives.
BinaryTree buildBinaryTree(HostVector<Primitive> primitives, uint32_t maxHeight, BuildJob& job);

}  // namespace tessera
