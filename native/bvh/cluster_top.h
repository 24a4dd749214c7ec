#pragma once

#include "host/host_memory.h"
#include "host/thread_pool.h"
#include "kernel/build/cluster_prices.h"

namespace tessera {

/// The branches over the clusters that a device has left, with their boxes.
struct ClusterTop {
  HostVector<ClusterTree::Branch> branches;
  HostVector<Box> boxes;
  BoxedCluster root;
};

/// By the surface area heuristic, which does better than merging near the root, where every ray passes. The new
/// branches are numbered from `firstId`.
ClusterTop joinClusters(HostVector<TopCluster> clusters, uint32_t firstId, ThreadPool& pool);

}  // namespace tessera
