#pragma once

#include "bvh/device_job.h"

namespace tessera {

/// Where a cloud's points and tree lie.
struct CloudTree {
  CloudPoint* points = nullptr;
  uint32_t count = 0;
  WideNode* nodes = nullptr;
  /// Where each level's nodes end, from the root down.
  std::vector<uint32_t> levelEnds;
  /// Some of it is read from the host, which is slow.
  bool isOnHost = false;
};

/// For the points `first`, `first + stride` and so on.
struct Queries {
  uint32_t first, stride, count;
};

/// The kernel that finds so many neighbours.
KernelId searchKernelFor(uint32_t neighbours);

/// Work on a cloud that has its tree.
class CloudJob : public DeviceJob {
 protected:
  using DeviceJob::DeviceJob;

  /// Passes that fit the tree to its points as `sizing` shows them.
  void addFit(PointSizing sizing);
  /// Comes before the searches. A small cloud has fewer neighbours than are asked for.
  void prepareSearch(uint32_t neighbours);
  /// Without `lists`, each point gets its surfel. The cloud's scale is needed only for that.
  void addSearch(Queries queries, Neighbour* lists, CloudScale usual = {});
  void endSearch() { release(searchBlock_); }
  uint32_t neighbours() const { return search_.neighbours; }

  CloudTree cloud_;

 private:
  DeviceBuffer<std::byte> searchBlock_;
  SearchPass search_{};
};

/// Gives a cloud's points another shape or size, in place.
class CloudRefit final : public CloudJob {
 public:
  CloudRefit(Device& device, ThreadPool& pool, CloudTree cloud, PointSizing sizing);
};

/// Lists the neighbours of some of a cloud's points, as in SearchPass.
class NeighbourListing final : public CloudJob {
 public:
  NeighbourListing(Device& device, ThreadPool& pool, CloudTree cloud, uint32_t wanted, Queries queries);

  /// All the steps that are left.
  HostVector<Neighbour> finish(double launchMs);

 private:
  DeviceBuffer<std::byte> lists_;
};

}  // namespace tessera
