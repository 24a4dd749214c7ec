// A cloud's tree, from the root down. Each node stands for a run of the curve, so no point moves.
#include "kernel/build/crew.h"
#include "kernel/points/cloud_kernels.h"

namespace tessera {
namespace {

constexpr uint32_t kBottomPoints = kNodeSlots * kLeafCapacity;
/// A run of up to so many is shared out evenly, which keeps the nodes full and so the tree small.
constexpr uint32_t kEvenPoints = kNodeSlots * kBottomPoints;

struct PointRun {
  uint32_t first, count;

  HOST_DEVICE PointRun share(uint32_t index, uint32_t shares) const {
    if (index >= shares) return {};
    return {first + count * index / shares, count * (index + 1) / shares - count * index / shares};
  }
};

/// What a node holds until its level is written.
struct alignas(16) Unbranched {
  PointRun run;
  /// Its parent's `children` word.
  uint32_t siblings;
  uint32_t unused[17];
};

/// How many of a run's points lie before the largest cell border that it crosses.
HOST_DEVICE uint32_t splitOf(const BranchCloudKernel& job, PointRun run) {
  const auto keyAt = [&](uint32_t rank) INLINED { return job.curve.keyOf(positionOf(job.points + run.first + rank)); };
  const uint64_t firstKey = keyAt(0);
  const uint64_t lastKey = keyAt(run.count - 1);
  if (firstKey == lastKey) return run.count / 2;
  uint32_t before = 0;
  uint32_t after = run.count - 1;
  while (after - before > 1) {
    const uint32_t middle = (before + after) / 2;
    const uint64_t key = keyAt(middle);
    const bool isPast = (key ^ lastKey) < (key ^ firstKey);
    after = isPast ? middle : after;
    before = isPast ? before : middle;
  }
  return after;
}

/// A node's children. An absent one has no points.
class ChildRuns {
 public:
  HOST_DEVICE ChildRuns(const BranchCloudKernel& job, PointRun whole) {
    runs_[0] = whole;
    for (uint32_t added = 1; added < kNodeSlots && (*this)[longest()].count > kEvenPoints; ++added) {
      const uint32_t child = longest();
      const PointRun run = (*this)[child];
      const uint32_t split = splitOf(job, run);
      set(child, {run.first, split});
      set(added, {run.first + split, run.count - split});
    }
    // The trail limits the depth, so a child may not have more points than the levels under it can hold.
    const uint64_t room = uint64_t{kLeafCapacity} << 3 * (kMaxTreeLevels - 1 - job.level);
    if (whole.count > kEvenPoints && (*this)[longest()].count <= room) return;
    const uint32_t shares = lesser((whole.count + kBottomPoints - 1) / kBottomPoints, uint32_t{kNodeSlots});
    UNROLL
    for (uint32_t child = 0; child < kNodeSlots; ++child) runs_[child] = whole.share(child, shares);
  }

  /// With no index into the array, which would need a stack frame.
  HOST_DEVICE PointRun operator[](uint32_t wanted) const {
    PointRun run{};
    UNROLL
    for (uint32_t child = 0; child < kNodeSlots; ++child) {
      run = {select(child == wanted, runs_[child].first, run.first),
             select(child == wanted, runs_[child].count, run.count)};
    }
    return run;
  }

 private:
  HOST_DEVICE void set(uint32_t wanted, PointRun run) {
    UNROLL
    for (uint32_t child = 0; child < kNodeSlots; ++child) {
      runs_[child] = {select(child == wanted, run.first, runs_[child].first),
                      select(child == wanted, run.count, runs_[child].count)};
    }
  }

  HOST_DEVICE uint32_t longest() const {
    uint32_t most = 0;
    UNROLL
    for (uint32_t child = 0; child < kNodeSlots; ++child) most = greater(most, runs_[child].count * kNodeSlots + child);
    return most % kNodeSlots;
  }

  PointRun runs_[kNodeSlots]{};
};

HOST_DEVICE WideBoxes bottomLinks(PointRun run) {
  WideBoxes boxes{};
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot)
    boxes.occupied |= leafBits(slot, run.share(slot, kNodeSlots).count);
  boxes.firstShape = run.first;
  addressShapes(boxes, 0, PointShape::kQuads);
  return boxes;
}

HOST_DEVICE void branchNode(const BranchCloudKernel& job, WideNode& node, const Unbranched& task, uint32_t nextLevel) {
  const ChildRuns children(job, task.run);
  SlotChooser chooser;
  uint32_t childCount = 0;
  for (; childCount < kNodeSlots && children[childCount].count > 0; ++childCount) {
    // Seating needs only a rough centre.
    const PointRun run = children[childCount];
    Box sampled;
    for (uint32_t eighth = 1; eighth < 8; eighth += 2)
      sampled.grow(positionOf(job.points + run.first + run.count * eighth / 8));
    chooser.add(childCount, sampled);
  }
  const uint32_t seating = chooser.choose();
  uint32_t next = nextLevel + fetchAdd(job.childCounts + job.level, childCount);
  if (next + childCount > job.mostNodes) return;

  WideBoxes boxes{};
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot)
    boxes.occupied |= (SlotChooser::childIn(seating, slot) < childCount ? 1U : 0U) << slot;
  boxes.children = next << 8 | boxes.occupied;
  for (uint32_t slot = 0; slot < kNodeSlots; ++slot) {
    if (!isAmong(slot, boxes.occupied)) continue;
    job.nodes[next++] = {
        bitCast<WideBoxes>(Unbranched{children[SlotChooser::childIn(seating, slot)], boxes.children, {}}),
        {task.siblings, node.ancestors[0], node.ancestors[1], node.ancestors[2]}};
  }
  node.boxes = boxes;
}

HOST_DEVICE Box boxOfCloudSlot(const FitCloudKernel& job, const WideBoxes& links, uint32_t slot) {
  if (isAmong(slot, links.children))
    return NodeEncoder::gridBoxOf(job.nodes[(links.children >> 8) + countBefore(slot, links.children)].boxes);
  Box box;
  for (ShapeGroup leaf = ShapeGroup::of(links, links.occupied & slotBits(slot)); leaf.pending != 0;) {
    const uint32_t point = PointShape::indexOf({nullptr, leaf.take(PointShape::kQuads)});
    box.grow(job.sizing.surfelOf(loadConstant(job.points + point)).box());
  }
  return box;
}

}  // namespace

KERNEL_BODY void BranchCloudKernel::run(Thread thread) const {
  const LevelSpan span = LevelSpan::of(childCounts, level);
  if (span.end > mostNodes) return;
  items.forEach(thread, span.end - span.first, [&](uint32_t index) INLINED {
    WideNode& node = nodes[span.first + index];
    if (level == 0) node = {bitCast<WideBoxes>(Unbranched{{0, count}, 0, {}}), {}};
    const auto task = bitCast<Unbranched>(node.boxes);
    if (task.run.count > kBottomPoints) return branchNode(*this, node, task, span.end);
    node.boxes = bottomLinks(task.run);
  });
}

KERNEL_BODY void FitCloudKernel::run(Thread thread) const {
  items.forEach(thread, endNode - firstNode, [&](uint32_t index) INLINED {
    WideBoxes& node = nodes[firstNode + index].boxes;
    const WideBoxes links = node;
    node = refittedBoxes(links, [&](uint32_t slot) INLINED { return boxOfCloudSlot(*this, links, slot); }).boxes;
  });
}

}  // namespace tessera
