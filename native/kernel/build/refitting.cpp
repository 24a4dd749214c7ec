// Fits a finished tree to moved vertices, from the leaves up.
#include "kernel/build/build_kernels.h"
#include "kernel/build/crew.h"
#include "kernel/build/node_encoder.h"

namespace tessera {
namespace {

HOST_DEVICE bool childrenAreFitted(const RefitKernel& job, uint32_t children) {
  for (uint32_t child = 0; child < countBits(children & 0xFFU); ++child) {
    const uint32_t round = loadShared(&job.refitted[(children >> 8) + child].round);
    if (round == 0 || round == job.round) return false;
  }
  return true;
}

/// Calls `visit(triangle, primitive)` for each that the leaves of some `slotBits` hold.
template <typename Visit>
HOST_DEVICE void forEachTriangle(const RefitKernel& job, const WideBoxes& boxes, uint32_t slots, Visit visit) {
  for (uint32_t bits = boxes.occupied & slots & ~0xFFU; bits != 0; bits &= bits - 1) {
    const uint32_t quad = boxes.firstShape + countBefore(countTrailingZeros(bits), boxes.occupied) * Triangle::kQuads;
    Triangle& triangle = job.triangles[quad / Triangle::kQuads];
    visit(triangle, triangle.rows[0].tag % kMaxMeshShapes);
  }
}

/// A leaf may hold only a piece of a triangle. No point of that has moved further than the corners have.
HOST_DEVICE Box movedPiece(const Box& leaf, const Triangle& old, const TriangleCorners& now) {
  const Vec3 x = old.rows[0].corners;
  const Vec3 y = old.rows[1].corners;
  const Vec3 z = old.rows[2].corners;
  const TriangleCorners before{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
  const Box shifts = TriangleCorners{now.a - before.a, now.b - before.b, now.c - before.c}.box();
  const Box whole = now.box();
  const float padding = largest(whole.reach()) * kBoxPadding;
  const Box moved =
      Box{leaf.low + shifts.low, leaf.high + shifts.high}.padded(padding + largest(before.box().reach()) * kBoxPadding);
  return moved.within(whole).padded(padding);
}

HOST_DEVICE Box boxOfSlot(const RefitKernel& job, const WideBoxes& old, uint32_t slot) {
  if (isAmong(slot, old.occupied)) return job.refitted[(old.children >> 8) + countBefore(slot, old.children)].box;
  const Box leaf = NodeEncoder::boxOf(old, slot);
  Box box;
  forEachTriangle(job, old, slotBits(slot), [&](const Triangle& triangle, uint32_t primitive) {
    box.grow(movedPiece(leaf, triangle, job.mesh.corners(primitive)));
  });
  return box;
}

HOST_DEVICE Box refitNode(const RefitKernel& job, WideBoxes& node) {
  const auto [boxes, all] = refittedBoxes(node, [&](uint32_t slot) INLINED { return boxOfSlot(job, node, slot); });
  node = boxes;
  forEachTriangle(job, boxes, kNone,
                  [&](Triangle& triangle, uint32_t primitive) { triangle = job.mesh.shape(primitive); });
  return all;
}

}  // namespace

KERNEL_BODY void RefitKernel::run(Thread thread) const {
  RefitAreas sums{};
  items.forEach(thread, nodeCount, [&](uint32_t index) INLINED {
    WideBoxes& node = nodes[index].boxes;
    if (refitted[index].round != 0 || !childrenAreFitted(*this, node.children)) return;
    if (index > 0) sums.before += NodeEncoder::gridAreaOf(node);
    refitted[index].box = refitNode(*this, node);
    if (index > 0) sums.after += NodeEncoder::gridAreaOf(node);
    storeShared(&refitted[index].round, round);
  });
  if (sums.before > 0) atomicSum(&areas->before, sums.before);
  if (sums.after > 0) atomicSum(&areas->after, sums.after);
}

}  // namespace tessera
