#include "bvh/box_tree.h"

#include "bvh/bunch_layer.h"

namespace tessera {

WideTree buildTreeOfBoxes(uint32_t count, const std::function<Box(uint32_t)>& boxOf, BuildJob& job,
                          uint32_t fewestForQuick) {
  constexpr size_t kBoxesPerTask = 16384;
  const auto packedBoxOf = [&](uint32_t id) { return PackedBox(boxOf(id)); };
  if (count < fewestForQuick) {
    HostVector<Primitive> primitives(count);
    job.pool.forEach(count, kBoxesPerTask, [&](uint32_t id) {
      primitives[id] = {packedBoxOf(id).padded().unpacked(), id};
    });
    return buildTreeOfShapes(std::move(primitives), Triangle::kQuads, job);
  }
  UnfilledVector<uint32_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  // The bounds only lay a grid out, so a sample of the boxes will do.
  Box bounds;
  for (uint32_t id = 0; id < count; id += 1 + count / 65536) bounds.grow(boxOf(id));
  HostVector<uint32_t> order(count);
  BunchLayer layer(
      packedBoxOf, [&](uint32_t place, uint32_t id) { order[place] = id; }, job);
  WideTree tree = layer.buildOver(layer.bunchUp(ids, bounds), {}, count);
  tree.shapes = std::move(order);
  return tree;
}

UnfilledVector<WideBoxes> fitKeyedBoxes(std::span<const WideNode> nodes, uint32_t keyCount,
                                        const std::function<Box(uint32_t, uint32_t)>& boxOf, BuildJob& job) {
  UnfilledVector<WideBoxes> keyed(nodes.size() * keyCount);
  job.pool.forEach(keyCount, [&](size_t key) {
    job.throwIfCancelled();
    HostVector<Box> boxes(nodes.size());
    // Children come after their parents.
    for (auto node = static_cast<uint32_t>(nodes.size()); node-- > 0;) {
      const WideBoxes& links = nodes[node].boxes;
      WideBoxes& fitted = keyed[size_t{node} * keyCount + key];
      if (links.occupied == 0) {
        fitted = {};
        fitted.firstShape = node;
        boxes[node] = boxOf(key, node);
        continue;
      }
      std::array<Box, kNodeSlots> slots;
      for (uint32_t bits = links.occupied; bits != 0; bits &= bits - 1) {
        const uint32_t bit = countTrailingZeros(bits);
        const uint32_t rank = countBits(links.occupied & ~bits);
        if (bit < kNodeSlots) {
          slots[bit] = boxes[(links.children >> 8) + rank];
        } else {
          const uint32_t quad = links.firstShape + rank * Triangle::kQuads;
          slots[(bit - kNodeSlots) / kLeafCapacity].grow(boxOf(key, quad / Triangle::kQuads));
        }
      }
      const FittedBoxes fit = refittedBoxes(links, [&](uint32_t slot) { return slots[slot]; });
      fitted = fit.boxes;
      boxes[node] = fit.all;
    }
  });
  return keyed;
}

}  // namespace tessera
