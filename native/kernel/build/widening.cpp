// From the binary tree to wide nodes, from the root down.
#include "kernel/build/build_kernels.h"
#include "kernel/build/node_encoder.h"
#include "kernel/build/slot_costs.h"
#include "kernel/traversal/trail.h"

namespace tessera {
namespace {

/// Some of a cluster's pieces, counted from its left. All of them, but where the tree is being rebalanced.
struct Part {
  uint32_t cluster, first, count;
};

/// What a node holds until its level is written.
struct alignas(16) Unwritten {
  Part part;
  uint32_t firstShape;
  /// Its parent's `children` word.
  uint32_t siblings;
  uint32_t unused[15];
};

/// The same pieces, in the smallest cluster that holds them.
HOST_DEVICE Part narrowed(const ClusterTree& tree, Part part) {
  while (!tree.isPiece(part.cluster)) {
    const ClusterTree::Branch branch = tree.branch(part.cluster);
    const uint32_t left = tree.sizeOf(branch.left);
    if (part.first < left && part.first + part.count > left) break;
    part = part.first < left ? Part{branch.left, part.first, part.count}
                             : Part{branch.right, part.first - left, part.count};
  }
  return part;
}

/// Of so many pieces at one end of a cluster.
HOST_DEVICE Box boxOfEnd(const ClusterTree& tree, uint32_t cluster, uint32_t count, bool leftEnd) {
  Box box;
  while (count < tree.sizeOf(cluster)) {
    const ClusterTree::Branch branch = tree.branch(cluster);
    cluster = leftEnd ? branch.left : branch.right;
    if (count <= tree.sizeOf(cluster)) continue;
    box.grow(tree.boxes[cluster]);
    count -= tree.sizeOf(cluster);
    cluster = leftEnd ? branch.right : branch.left;
  }
  box.grow(tree.boxes[cluster]);
  return box;
}

/// Of a narrowed part.
HOST_DEVICE Box boxOfPart(const ClusterTree& tree, Part part) {
  if (part.count == tree.sizeOf(part.cluster)) return tree.boxes[part.cluster];
  const ClusterTree::Branch branch = tree.branch(part.cluster);
  const uint32_t inLeft = tree.sizeOf(branch.left) - part.first;
  Box box = boxOfEnd(tree, branch.left, inLeft, false);
  box.grow(boxOfEnd(tree, branch.right, part.count - inLeft, true));
  return box;
}

/// A wide node's children, each found anew when it is asked for, since an array of them would need a stack frame.
/// They are the cheapest, unless one would then have more pieces than the levels under it can hold. Then the pieces
/// are shared out evenly.
class Children {
 public:
  HOST_DEVICE Children(const ClusterTree& tree, Part parent, uint32_t levelsUnder)
      : tree_(tree),
        parent_(parent),
        isLastLevel_(levelsUnder == 0),
        even_(tree.isPiece(parent.cluster) || parent.count < tree.sizeOf(parent.cluster)) {
    const uint64_t room = uint64_t{kLeafCapacity} << 3 * levelsUnder;
    for (uint32_t child = 0; child < kNodeSlots && !even_ && parent.count > room; ++child)
      even_ = cheapest(child).count > room;
  }

  /// Its count is 0 if there is none.
  HOST_DEVICE Part operator[](uint32_t child) const { return even_ ? evenShare(child) : cheapest(child); }

  HOST_DEVICE bool isLeaf(Part child) const {
    if (child.count > kLeafCapacity) return false;
    return child.count == 1 || even_ || isLastLevel_ || SlotPlan::choosesLeaf(tree_.branch(child.cluster).choices);
  }

 private:
  HOST_DEVICE Part cheapest(uint32_t child) const {
    uint32_t cluster = parent_.cluster;
    for (uint32_t slots = kNodeSlots; slots > 1 && !tree_.isPiece(cluster);) {
      const ClusterTree::Branch branch = tree_.branch(cluster);
      const uint32_t leftSlots = SlotPlan::leftSlotsOf(branch.choices, slots);
      if (leftSlots == 0) {
        --slots;
      } else if (child < leftSlots) {
        cluster = branch.left;
        slots = leftSlots;
      } else {
        cluster = branch.right;
        child -= leftSlots;
        slots -= leftSlots;
      }
    }
    return {cluster, 0, child == 0 ? tree_.sizeOf(cluster) : 0};
  }

  HOST_DEVICE Part evenShare(uint32_t child) const {
    const uint32_t first = parent_.count * child / kNodeSlots;
    const uint32_t count = parent_.count * (child + 1) / kNodeSlots - first;
    return count == 0 ? Part{} : narrowed(tree_, {parent_.cluster, parent_.first + first, count});
  }

  const ClusterTree& tree_;
  Part parent_;
  bool isLastLevel_, even_;
};

/// A node's own triangles come first, and then those under each child in turn.
HOST_DEVICE void writeNode(const WidenKernel& job, WideNode& node, const Unwritten& task, uint32_t nextLevel) {
  const Children children(job.tree, task.part, kMaxTreeLevels - 1 - job.level);
  SlotChooser chooser;
  uint32_t innerChildren = 0;
  uint32_t shapeUnder = task.firstShape;
  for (uint32_t index = 0; index < kNodeSlots; ++index) {
    const Part child = children[index];
    if (child.count == 0) continue;
    chooser.add(index, boxOfPart(job.tree, child));
    innerChildren |= children.isLeaf(child) ? 0 : 1U << index;
    shapeUnder += children.isLeaf(child) ? child.count : 0;
  }
  const uint32_t seating = chooser.choose();
  const uint32_t innerCount = countBits(innerChildren);
  const uint32_t firstChild = nextLevel + fetchAdd(job.childCounts + job.level, innerCount);
  if (firstChild + innerCount > job.mostNodes) return;

  WideBoxes boxes{};
  NodeEncoder encoder(boxes, chooser.all());
  boxes.children = firstChild << 8;
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot)
    boxes.children |= (innerChildren >> SlotChooser::childIn(seating, slot) & 1U) << slot;
  uint32_t shape = boxes.firstShape = task.firstShape;
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
    const Part child = children[SlotChooser::childIn(seating, slot)];
    if (child.count == 0) continue;
    encoder.enclose(slot, boxOfPart(job.tree, child));
    if (children.isLeaf(child)) {
      boxes.occupied |= leafBits(slot, child.count);
      for (uint32_t rank = child.first; rank < child.first + child.count; ++rank) {
        const uint32_t piece = narrowed(job.tree, {child.cluster, rank, 1}).cluster;
        job.triangles[shape++] = job.mesh.shape(job.tree.triangleOfPiece[piece]);
      }
      continue;
    }
    job.nodes[firstChild + countBits(boxes.occupied & 0xFFU)] = {
        bitCast<WideBoxes>(Unwritten{child, shapeUnder, boxes.children, {}}),
        {task.siblings, node.ancestors[0], node.ancestors[1], node.ancestors[2]}};
    boxes.occupied |= 1U << slot;
    shapeUnder += child.count;
  }
  addressShapes(boxes, 0, Triangle::kQuads);
  node.boxes = boxes;
}

}  // namespace

KERNEL_BODY void WidenKernel::run(Thread thread) const {
  const LevelSpan span = LevelSpan::of(childCounts, level);
  if (span.end > mostNodes) return;
  items.forEach(thread, span.end - span.first, [&](uint32_t index) INLINED {
    WideNode& node = nodes[span.first + index];
    if (level == 0) node = {bitCast<WideBoxes>(Unwritten{{root, 0, tree.pieces}, 0, 0, {}}), {}};
    writeNode(*this, node, bitCast<Unwritten>(node.boxes), span.end);
  });
}

}  // namespace tessera
