#pragma once

#include <array>

#include "bvh/binary_tree.h"
#include "kernel/build/slot_costs.h"

namespace tessera {

/// A wide node can always swallow this many levels of a binary tree.
constexpr uint32_t kBinaryLevelsPerNode = 3;

/// A wide node's children, in no order.
struct ChildSet {
  struct Child {
    BinaryTree::Subtree tree;
    bool leaf = false;
  };
  std::array<Child, kNodeSlots> children;
  uint32_t count = 0;
};

/// Finds the cheapest way to merge a binary tree's nodes into wide ones.
class Collapse {
 public:
  /// Primitives with ids under `linkCount` are links, each a leaf by itself. The others are shapes.
  Collapse(const BinaryTree& tree, uint32_t linkCount, BuildJob& job);

  bool isLink(BinaryTree::Subtree tree) const { return tree.isLeaf() && tree_.primitives[tree.first].id < linkCount_; }

  /// The children of the wide node made from `parent`. If `parent` fits in `levels` wide levels when each swallows
  /// kBinaryLevelsPerNode, then each child fits in one level fewer.
  ChildSet childrenOf(BinaryTree::Subtree parent, uint32_t levels) const;

 private:
  bool fitsInLeaf(BinaryTree::Subtree tree) const;
  float leafCost(BinaryTree::Subtree tree) const;
  SlotCosts costsOf(BinaryTree::Subtree tree) const;
  void price(BinaryTree::Subtree tree, uint32_t pricedUpToCount);
  void addCheapest(BinaryTree::Subtree tree, uint32_t slots, ChildSet& set) const;
  void addHalves(BinaryTree::Subtree tree, uint32_t slots, ChildSet& set) const;
  void addLevels(BinaryTree::Subtree tree, uint32_t levels, ChildSet& set) const;

  const BinaryTree& tree_;
  uint32_t linkCount_;
  HostVector<SlotCosts> table_;
};

}  // namespace tessera
