#pragma once

#include <numeric>

#include "bvh/bunches.h"
#include "bvh/clusters.h"
#include "bvh/node_encoding.h"
#include "bvh/wide_tree.h"
#include "kernel/traversal/triangle.h"

namespace tessera {

/// Gathers shapes of like size into bunches, over which the heuristic then builds the rest of a quick tree.
template <typename BoxOf, typename Store>
class BunchLayer {
 public:
  /// `boxOf(id)` gives a PackedBox, and `store(place, id)` is told where each shape must lie. Many threads call both.
  BunchLayer(BoxOf boxOf, Store store, BuildJob& job) : boxOf_(boxOf), store_(store), job_(job) {}

  /// Stores the shapes from place 0 on, and returns a link for each bunch, patch by patch. It reorders `ids`.
  std::vector<std::vector<Primitive>> bunchUp(Cluster ids, const Box& bounds) {
    const auto centreOf = [this](uint32_t id) { return boxOf_(id).centre(); };
    const std::vector<Cluster> patches = ClusterFinder(kPatchShapes, centreOf, job_).find(ids, bounds);
    // Room for the worst case. What stays unwritten takes no memory.
    nodes_.resize(std::min<size_t>(ids.size(), kMaxTreeNodes));
    std::vector<std::vector<Primitive>> linksByPatch(patches.size());
    job_.pool.forEach(patches.size(), [&](size_t index) {
      job_.throwIfCancelled();
      const Cluster patch = patches[index];
      linksByPatch[index] = keep(storePatch(patch, static_cast<uint32_t>(patch.data() - ids.data())));
      // The rest is counted as the bunches are placed.
      job_.primitivesDone += patch.size() - linksByPatch[index].size();
    });
    return linksByPatch;
  }

  uint32_t count() const { return count_; }

  /// The whole tree, over those links and `others`. Its `shapes` are of the others alone, which lie from `firstOther`
  /// on, and whose ids have `count` added.
  WideTree buildOver(std::vector<std::vector<Primitive>> linksByPatch, HostVector<Primitive> others,
                     uint32_t firstOther) {
    for (Primitive& other : others) other.id += count_;
    others.reserve(others.size() + count_);
    for (const std::vector<Primitive>& links : std::exchange(linksByPatch, {}))
      others.insert(others.end(), links.begin(), links.end());
    WideTree tree = buildMixedTree(std::move(others), count_, job_);
    job_.pool.forEach(tree.nodes.size(), kNodesPerTask,
                      [&](size_t node) { addressShapes(tree.nodes[node].boxes, firstOther, Triangle::kQuads); });
    job_.pool.forEach(tree.links.size(), kNodesPerTask, [&](size_t bunch) {
      WideBoxes& boxes = tree.nodes[tree.links[bunch]].boxes = nodes_[bunch];
      addressShapes(boxes, 0, Triangle::kQuads);
    });
    return tree;
  }

 private:
  /// A patch is one thread's task, and its shapes fit in a core's cache.
  static constexpr size_t kPatchShapes = 8192;
  static constexpr size_t kNodesPerTask = 16384;

  /// Stores the patch's shapes from `firstShape` on, and returns their bunches.
  std::vector<Bunch> storePatch(Cluster patch, uint32_t firstShape) {
    std::vector<PackedBox> boxes;
    boxes.reserve(patch.size());
    PackedBox bounds;
    for (const uint32_t id : patch) bounds.grow(boxes.emplace_back(boxOf_(id).padded()));
    std::vector<uint32_t> order(patch.size());
    std::iota(order.begin(), order.end(), 0);
    const auto centreOf = [&](uint32_t index) { return boxes[index].centre(); };

    std::vector<Bunch> bunches;
    for (const Cluster cluster : ClusterFinder(kMostShapesToBunch, centreOf, job_).find(order, bounds.unpacked()))
      addBunches(boxes, cluster, firstShape + static_cast<uint32_t>(cluster.data() - order.data()), bunches);
    for (const uint32_t index : order) store_(firstShape++, patch[index]);
    return bunches;
  }

  /// Numbers the bunches as they come. The tree depends on the order of its links, and not on their ids.
  std::vector<Primitive> keep(const std::vector<Bunch>& bunches) {
    uint32_t id = count_.fetch_add(bunches.size());
    requireRoomForNodes(id + bunches.size());
    std::vector<Primitive> links;
    links.reserve(bunches.size());
    for (const Bunch& bunch : bunches) {
      nodes_[id] = bunch.node;
      links.push_back({bunch.bounds, id++});
    }
    return links;
  }

  BoxOf boxOf_;
  Store store_;
  BuildJob& job_;
  UnfilledVector<WideBoxes> nodes_;
  std::atomic<uint32_t> count_ = 0;
};

}  // namespace tessera
