#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "bvh/build_job.h"
#include "bvh/morton_grid.h"
#include "host/host_memory.h"

namespace tessera {

/// Neighbours in space, as a run of ids.
using Cluster = std::span<uint32_t>;

/// Sorts items by the cells of a MortonGrid, and cuts them where its cells are halved. A crowded cell gets a grid of
/// its own. The result does not depend on the number of threads.
template <typename CentreOf>
class ClusterFinder {
 public:
  /// `centreOf(id)` gives an item's place.
  ClusterFinder(size_t largestCluster, CentreOf centreOf, BuildJob& job)
      : largestCluster_(largestCluster), centreOf_(centreOf), job_(job) {}

  /// Reorders `ids`, which lie within `bounds`.
  std::vector<Cluster> find(Cluster ids, const Box& bounds) && {
    if (ids.size() <= largestCluster_) {
      addInOrder(ids);
    } else {
      addByCells(ids, sortByCell(ids, bounds));
    }
    return std::move(clusters_);
  }

 private:
  /// A surface leaves most cells empty, so there are far more cells than clusters.
  static constexpr uint32_t kSpareBits = 4;
  static constexpr size_t kItemsPerTask = 1U << 18;

  static size_t tasksFor(Cluster ids) { return (ids.size() + kItemsPerTask - 1) / kItemsPerTask; }

  /// Calls `visit(task, first, end)` over the places in `ids`.
  template <typename Visit>
  void forEachTask(Cluster ids, Visit visit) const {
    job_.pool.forEach(tasksFor(ids), [&](size_t task) {
      job_.throwIfCancelled();
      visit(task, task * kItemsPerTask, std::min(ids.size(), (task + 1) * kItemsPerTask));
    });
  }

  /// A counting sort. Returns where each cell starts, and then where the last one ends.
  std::vector<uint32_t> sortByCell(Cluster ids, const Box& bounds) const {
    const auto clusterBits = static_cast<uint32_t>(std::bit_width(ids.size() / largestCluster_));
    const uint32_t bits = std::min(clusterBits + kSpareBits, MortonGrid::kMostBits);
    const size_t cellCount = size_t{1} << bits;
    const MortonGrid grid(bounds, bits);
    UnfilledVector<uint32_t> unsorted(ids.size());
    UnfilledVector<uint16_t> cells(ids.size());
    HostVector<uint32_t> placesByTask(tasksFor(ids) * cellCount);
    forEachTask(ids, [&](size_t task, size_t first, size_t end) {
      std::copy(ids.data() + first, ids.data() + end, &unsorted[first]);
      for (size_t item = first; item < end; ++item) cells[item] = grid.cellOf(centreOf_(ids[item]));
      uint32_t* counts = &placesByTask[task * cellCount];
      for (size_t item = first; item < end; ++item) ++counts[cells[item]];
    });

    std::vector<uint32_t> starts(cellCount + 1);
    for (size_t cell = 0; cell < cellCount; ++cell) {
      uint32_t place = starts[cell];
      for (size_t at = cell; at < placesByTask.size(); at += cellCount) place += std::exchange(placesByTask[at], place);
      starts[cell + 1] = place;
    }
    forEachTask(ids, [&](size_t task, size_t first, size_t end) {
      uint32_t* places = &placesByTask[task * cellCount];
      for (size_t item = first; item < end; ++item) ids[places[cells[item]]++] = unsorted[item];
    });
    return starts;
  }

  void addByCells(Cluster sorted, std::span<const uint32_t> starts) {
    const Cluster ids = sorted.subspan(starts.front(), starts.back() - starts.front());
    if (ids.size() <= largestCluster_) return addInOrder(ids);
    if (starts.size() == 2) return addCrowded(ids);
    addByCells(sorted, starts.first(starts.size() / 2 + 1));
    addByCells(sorted, starts.subspan(starts.size() / 2));
  }

  void addCrowded(Cluster ids) {
    std::vector<PackedBox> parts(tasksFor(ids));
    forEachTask(ids, [&](size_t task, size_t first, size_t end) {
      PackedBox part;
      for (size_t item = first; item < end; ++item) part.grow(centreOf_(ids[item]));
      parts[task] = part;
    });
    PackedBox centres;
    for (const PackedBox& part : parts) centres.grow(part);
    const std::vector<uint32_t> starts = sortByCell(ids, centres.unpacked());
    const bool coincident = *std::upper_bound(starts.begin(), starts.end(), 0U) == ids.size();
    return coincident ? addInOrder(ids) : addByCells(ids, starts);
  }

  void addInOrder(Cluster ids) {
    for (size_t first = 0; first < ids.size(); first += largestCluster_)
      clusters_.push_back(ids.subspan(first, std::min(largestCluster_, ids.size() - first)));
  }

  size_t largestCluster_;
  CentreOf centreOf_;
  BuildJob& job_;
  std::vector<Cluster> clusters_;
};

}  // namespace tessera
