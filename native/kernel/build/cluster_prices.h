// What is known of a cluster while it waits to be joined to another, on the device or on the host.
#pragma once

#include "kernel/build/build_kernels.h"
#include "kernel/build/slot_costs.h"

namespace tessera {

/// A run of pieces is merged until it has no more clusters than this, so that two runs fill a crew.
constexpr uint32_t kClustersPerRun = 16;

struct alignas(16) ClusterPrice {
  SlotCosts costs;
  /// A branch number that it may give away. Each piece brings its own, and a merge uses up one of two.
  uint32_t spareBranch;
};

struct BoxedCluster {
  Box box;
  uint32_t id, pieces;
};

struct TopCluster {
  BoxedCluster cluster;
  SlotCosts costs;
  /// Its order along the Morton curve.
  uint32_t place;
};

HOST_DEVICE SlotPlan planOf(const BoxedCluster& joined, const SlotCosts& left, const SlotCosts& right) {
  const float area = joined.box.halfArea();
  const bool fitsInLeaf = joined.pieces <= kLeafCapacity;
  return SlotPlan::of(left, right, area,
                      fitsInLeaf ? area * kShapeCost * static_cast<float>(joined.pieces) : kLargestFloat);
}

}  // namespace tessera
