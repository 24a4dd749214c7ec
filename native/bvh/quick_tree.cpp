#include <numeric>

#include "bvh/bunches.h"
#include "bvh/clusters.h"
#include "bvh/mesh_tree.h"
#include "bvh/node_encoding.h"
#include "bvh/presplit.h"
#include "bvh/size_classes.h"
#include "bvh/wide_tree.h"

namespace tessera {
namespace {

/// A patch is one thread's task, and its triangles fit in a core's cache.
constexpr size_t kPatchTriangles = 8192;
constexpr size_t kItemsPerTask = 16384;

/// The ordinary triangles are stored first, bunch by bunch, and then the pieces of the outsize ones.
class QuickBuilder {
 public:
  QuickBuilder(const MeshTriangles& mesh, BuildJob& job) : mesh_(mesh), job_(job) {}

  MeshTree build() {
    WideTree tree = buildOverBunches();
    job_.pool.forEach(tree.nodes.size(), kItemsPerTask,
                      [&](size_t node) { addressShapes(tree.nodes[node].boxes, ordinaryCount_, Triangle::kQuads); });
    job_.pool.forEach(tree.links.size(), kItemsPerTask, [&](size_t bunch) {
      WideBoxes& boxes = tree.nodes[tree.links[bunch]].boxes = bunchNodes_[bunch];
      addressShapes(boxes, 0, Triangle::kQuads);
    });
    job_.pool.forEach(tree.shapes.size(), kItemsPerTask, [&](size_t place) {
      triangles_[ordinaryCount_ + place] = mesh_.shape(tree.shapes[place] - bunchCount_);
    });
    return {std::move(tree.nodes), std::move(triangles_), tree.bounds, tree.levels};
  }

 private:
  WideTree buildOverBunches() {
    SizeClasses classes = classifyBySize(mesh_, job_);
    HostVector<Primitive> primitives = coverOutsizeTriangles(mesh_, classes.outsize, job_);
    ordinaryCount_ = static_cast<uint32_t>(classes.ordinary.size());
    triangles_.resize(ordinaryCount_ + primitives.size());
    std::vector<std::vector<Primitive>> linksByPatch = bunchUp(std::move(classes));

    for (Primitive& piece : primitives) piece.id += bunchCount_;
    primitives.reserve(primitives.size() + bunchCount_);
    for (const std::vector<Primitive>& links : std::exchange(linksByPatch, {}))
      primitives.insert(primitives.end(), links.begin(), links.end());
    return buildMixedTree(std::move(primitives), bunchCount_, job_);
  }

  std::vector<std::vector<Primitive>> bunchUp(SizeClasses classes) {
    const auto centreOf = [this](uint32_t triangle) { return mesh_.box(triangle).centre(); };
    const std::vector<Cluster> patches =
        ClusterFinder(kPatchTriangles, centreOf, job_).find(classes.ordinary, classes.ordinaryBounds);
    // Room for the worst case. What stays unwritten takes no memory.
    bunchNodes_.resize(std::min<size_t>(ordinaryCount_, kMaxTreeNodes));
    std::vector<std::vector<Primitive>> linksByPatch(patches.size());
    job_.pool.forEach(patches.size(), [&](size_t index) {
      job_.throwIfCancelled();
      const Cluster patch = patches[index];
      linksByPatch[index] = keep(storePatch(patch, static_cast<uint32_t>(patch.data() - classes.ordinary.data())));
      // The rest is counted as the bunches are placed.
      job_.primitivesDone += patch.size() - linksByPatch[index].size();
    });
    return linksByPatch;
  }

  /// Stores the patch's triangles from `firstShape` on, and returns their bunches.
  std::vector<Bunch> storePatch(Cluster patch, uint32_t firstShape) {
    std::vector<PackedBox> boxes;
    boxes.reserve(patch.size());
    PackedBox bounds;
    for (const uint32_t triangle : patch) bounds.grow(boxes.emplace_back(mesh_.box(triangle).padded()));
    std::vector<uint32_t> order(patch.size());
    std::iota(order.begin(), order.end(), 0);
    const auto centreOf = [&](uint32_t index) { return boxes[index].centre(); };

    std::vector<Bunch> bunches;
    for (const Cluster cluster : ClusterFinder(kMostShapesToBunch, centreOf, job_).find(order, bounds.unpacked()))
      addBunches(boxes, cluster, firstShape + static_cast<uint32_t>(cluster.data() - order.data()), bunches);
    for (const uint32_t index : order) triangles_[firstShape++] = mesh_.shape(patch[index]);
    return bunches;
  }

  /// Numbers the bunches as they come. The tree depends on the order of its links, and not on their ids.
  std::vector<Primitive> keep(const std::vector<Bunch>& bunches) {
    uint32_t id = bunchCount_.fetch_add(bunches.size());
    requireRoomForNodes(id + bunches.size());
    std::vector<Primitive> links;
    links.reserve(bunches.size());
    for (const Bunch& bunch : bunches) {
      bunchNodes_[id] = bunch.node;
      links.push_back({bunch.bounds, id++});
    }
    return links;
  }

  const MeshTriangles& mesh_;
  BuildJob& job_;
  uint32_t ordinaryCount_ = 0;
  UnfilledVector<Triangle> triangles_;
  UnfilledVector<WideBoxes> bunchNodes_;
  std::atomic<uint32_t> bunchCount_ = 0;
};

}  // namespace

MeshTree buildQuickTree(const MeshTriangles& mesh, BuildJob& job) { return QuickBuilder(mesh, job).build(); }

}  // namespace tessera
