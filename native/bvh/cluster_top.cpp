#include "bvh/cluster_top.h"

#include <algorithm>

#include "bvh/collapse.h"
#include "kernel/traversal/trail.h"

namespace tessera {
namespace {

struct TopJoiner {
  const HostVector<TopCluster>& clusters;
  const BinaryTree& tree;
  uint32_t firstId;
  ClusterTop& top;

  TopCluster join(BinaryTree::Subtree subtree) {
    if (subtree.isLeaf()) return clusters[tree.primitives[subtree.first].id];
    const TopCluster left = join(tree.left(subtree));
    const TopCluster right = join(tree.right(subtree));
    const BoxedCluster both{tree.box(subtree), firstId + static_cast<uint32_t>(top.branches.size()),
                            left.cluster.pieces + right.cluster.pieces};
    const SlotPlan plan = planOf(both, left.costs, right.costs);
    top.branches.push_back({left.cluster.id, right.cluster.id, both.pieces, plan.choices});
    top.boxes.push_back(both.box);
    return {both, plan.costs, left.place};
  }
};

}  // namespace

ClusterTop joinClusters(HostVector<TopCluster> clusters, uint32_t firstId, ThreadPool& pool) {
  std::sort(clusters.begin(), clusters.end(),
            [](const TopCluster& a, const TopCluster& b) { return a.place < b.place; });
  HostVector<Primitive> primitives(clusters.size());
  for (uint32_t index = 0; index < clusters.size(); ++index) primitives[index] = {clusters[index].cluster.box, index};
  BuildJob job(pool);
  const BinaryTree tree = buildBinaryTree(std::move(primitives), kMaxTreeLevels * kBinaryLevelsPerNode, job);
  ClusterTop top{};
  top.root = TopJoiner{clusters, tree, firstId, top}.join(tree.root).cluster;
  return top;
}

}  // namespace tessera
