#include "bvh/wide_tree.h"

#include <algorithm>

#include "bvh/collapse.h"
#include "bvh/node_encoding.h"

namespace tessera {
namespace {

constexpr size_t kNodesPerTask = 256;

/// A node of the level being written.
struct Pending {
  BinaryTree::Subtree tree;
  uint32_t node = 0;
  /// Its parent's `children` word.
  uint32_t siblings = 0;
  ChildSet set;
  uint32_t firstChild = 0, firstShape = 0, firstPending = 0;
};

class NodeWriter {
 public:
  NodeWriter(HostVector<Primitive> primitives, uint32_t linkCount, BuildJob& job)
      : linkCount_(linkCount),
        boxLevels_(linkCount > 0 ? kMaxTreeLevels - 1 : kMaxTreeLevels),
        job_(job),
        binary_(buildBinaryTree(std::move(primitives), boxLevels_ * kBinaryLevelsPerNode, job)),
        collapse_(binary_, linkCount, job) {}

  WideTree emit() {
    tree_.bounds = binary_.box(binary_.root);
    tree_.shapes.resize(binary_.primitives.size() - linkCount_);
    tree_.links.resize(linkCount_);
    tree_.nodes.push_back({});
    HostVector<Pending> level;
    if (!collapse_.isLink(binary_.root)) level.emplace_back().tree = binary_.root;
    for (; !level.empty(); ++tree_.levels) {
      job_.throwIfCancelled();
      job_.pool.forEach(level.size(), kNodesPerTask, [&](size_t index) {
        level[index].set = collapse_.childrenOf(level[index].tree, boxLevels_ - tree_.levels);
      });
      HostVector<Pending> next(makeRoom(level));
      job_.pool.forEach(level.size(), kNodesPerTask, [&](size_t index) { write(level[index], next); });
      level = std::move(next);
    }
    if (linkCount_ > 0) ++tree_.levels;
    return std::move(tree_);
  }

 private:
  bool holdsShapes(const ChildSet::Child& child) const { return child.leaf && !collapse_.isLink(child.tree); }

  /// Gives each node of a level its place for children and shapes, and returns the size of the next level.
  uint32_t makeRoom(HostVector<Pending>& level) {
    auto nodes = static_cast<uint32_t>(tree_.nodes.size());
    uint32_t pending = 0;
    for (Pending& parent : level) {
      parent.firstChild = nodes;
      parent.firstShape = shapes_;
      parent.firstPending = pending;
      for (const ChildSet::Child& child : std::span(parent.set.children).first(parent.set.count)) {
        if (!child.leaf) ++pending;
        if (holdsShapes(child)) {
          shapes_ += child.tree.count;
        } else {
          ++nodes;
        }
      }
    }
    requireRoomForNodes(nodes);
    tree_.nodes.resize(nodes, {});
    return pending;
  }

  void write(const Pending& parent, HostVector<Pending>& next) {
    std::array<Box, kNodeSlots> boxes;
    for (uint32_t child = 0; child < parent.set.count; ++child)
      boxes[child] = binary_.box(parent.set.children[child].tree);
    const auto childBoxes = std::span(boxes).first(parent.set.count);
    const Slots slots = assignSlots(childBoxes);
    std::array<const ChildSet::Child*, kNodeSlots> bySlot{};
    WideNode& node = tree_.nodes[parent.node];
    node.boxes = quantiseBoxes(childBoxes, slots);
    for (uint32_t index = 0; index < parent.set.count; ++index) {
      const ChildSet::Child& child = parent.set.children[index];
      const uint32_t slot = slots[index];
      bySlot[slot] = &child;
      node.boxes.occupied |= holdsShapes(child) ? leafBits(slot, child.tree.count) : 1U << slot;
    }
    node.boxes.children = parent.firstChild << 8 | (node.boxes.occupied & 0xFFU);
    node.boxes.firstShape = parent.firstShape;
    placeChildren(parent, bySlot, next);
  }

  void placeChildren(const Pending& parent, const std::array<const ChildSet::Child*, kNodeSlots>& bySlot,
                     HostVector<Pending>& next) {
    const WideNode& node = tree_.nodes[parent.node];
    uint32_t childNode = parent.firstChild;
    uint32_t shape = parent.firstShape;
    uint32_t pending = parent.firstPending;
    for (const ChildSet::Child* child : bySlot) {
      if (child == nullptr) continue;
      const auto primitives = std::span(binary_.primitives).subspan(child->tree.first, child->tree.count);
      if (holdsShapes(*child)) {
        for (const Primitive& primitive : primitives) tree_.shapes[shape++] = primitive.id;
        continue;
      }
      uint32_t* ancestors = tree_.nodes[childNode].ancestors;
      ancestors[0] = parent.siblings;
      std::copy_n(node.ancestors, kLinkedAncestors - 1, ancestors + 1);
      if (child->leaf) {
        tree_.links[primitives[0].id] = childNode;
      } else {
        next[pending++] = {.tree = child->tree, .node = childNode, .siblings = node.boxes.children, .set = {}};
      }
      ++childNode;
    }
  }

  uint32_t linkCount_;
  uint32_t boxLevels_;
  BuildJob& job_;
  BinaryTree binary_;
  Collapse collapse_;
  WideTree tree_;
  uint32_t shapes_ = 0;
};

}  // namespace

WideTree buildTreeOfShapes(HostVector<Primitive> primitives, uint32_t shapeQuads, BuildJob& job) {
  WideTree tree = buildMixedTree(std::move(primitives), 0, job);
  for (WideNode& node : tree.nodes) addressShapes(node.boxes, 0, shapeQuads);
  return tree;
}

WideTree buildTreeOfLinks(HostVector<Primitive> primitives, BuildJob& job) {
  const auto linkCount = static_cast<uint32_t>(primitives.size());
  return buildMixedTree(std::move(primitives), linkCount, job);
}

WideTree buildMixedTree(HostVector<Primitive> primitives, uint32_t linkCount, BuildJob& job) {
  return NodeWriter(std::move(primitives), linkCount, job).emit();
}

}  // namespace tessera
