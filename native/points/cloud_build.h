#pragma once

#include "points/cloud_job.h"
#include "points/cloud_sample.h"

namespace tessera {

/// A cloud as a build leaves it: fitted to the largest shapes. Any of its blocks may lie on the host.
struct BuiltCloud {
  /// The points follow their PointSizing.
  DeviceBuffer<std::byte> nodes, points, paints, intensities;
  CloudTree tree;
  /// The first holds it in every style.
  Box bounds, core;
  CloudScale usual{};
};

struct CloudRecipe {
  uint32_t neighbours = kUsualNeighbours;
  /// Copies of a point would crowd out its real neighbours, so a scene keeps only the first.
  bool keepsRepeats = false;
};

/// Sorts a cloud's points along a curve, a stretch at a time, and builds their tree. Then each point's neighbours give
/// its radius and normal, and say if it is an outlier. The result does not depend on the room or on the launches.
class CloudBuild final : public CloudJob {
 public:
  /// `source` is in main memory, and must outlive it. What passes `roomBytes` of the device lies on the host.
  CloudBuild(Device& device, ThreadPool& pool, const CloudSource& source, CloudRecipe recipe, size_t roomBytes);

  /// About the least that it needs, in both memories together.
  static size_t bytesFor(const CloudSource& source);

  /// All the steps that are left.
  BuiltCloud finish(double launchMs) {
    run(launchMs);
    built_.tree = cloud_;
    return std::move(built_);
  }

 private:
  void planSort(const CloudSource& inMainMemory);
  void countStretch(size_t stretch);
  void sortStretch(size_t stretch, uint32_t count);
  KeyPointsKernel keyingOf(size_t stretch, bool onlyCounts) const;
  void branch(size_t mostNodes);
  void sampleScale();
  void survey(uint32_t firstPoint);

  CloudSource source_;
  CloudRecipe recipe_;
  std::optional<CloudSample> sample_;
  std::vector<uint64_t> borders_;
  DeviceBuffer<std::byte> sourceBlock_, tileBlock_, sortBlock_, sampleBlock_;
  uint32_t* beforeTile_ = nullptr;
  SortRound sort_{};
  uint32_t sortRoom_ = 0;
  BuiltCloud built_;
};

}  // namespace tessera
