#pragma once

#include "points/cloud_build.h"
#include "points/point_style.h"
#include "scene/geometry.h"

namespace tessera {

/// A point cloud. It needs its file no more.
class DeviceCloud final : public Geometry {
 public:
  DeviceCloud(Device& device, const CloudFile& file, BuiltCloud built);

  GeometryKind kind() const override { return GeometryKind::kCloud; }
  uint32_t shapeCount() const override { return levels_.count; }
  MeshView view(uint64_t* reads) const override;
  void listBlocks(Blocks& list) override;

  /// Where nearly all its points lie.
  const Box& core() const { return core_; }
  /// Where they lie now.
  CloudTree cloudTree() const;
  /// Refits the tree in place, if the style's shapes are not those that it has. No ray may be parked in it afterwards.
  void takeStyle(const PointStyle& style, ThreadPool& pool, double launchMs);

 private:
  Device& device_;
  MovableBlock paints_, intensities_;
  /// Its addresses go out of date.
  CloudTree levels_;
  Box core_;
  float spacing_;
  bool hasColors_, hasClasses_;
  PointSizing sizing_;
};

}  // namespace tessera
