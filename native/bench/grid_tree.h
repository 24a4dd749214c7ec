#pragma once

#include "bench/baseline_job.h"
#include "bench/bench_scene.h"
#include "bvh/binary_tree.h"
#include "device/device_buffer.h"

namespace tessera {

/// The baselines' binary and 4-wide trees of a scene, on a device. They share their triangles.
class GridForests {
 public:
  GridForests(Device& device, BenchScene scene, BuildJob& job);

  GridForestView view(uint32_t width) const;

 private:
  struct Forest {
    DeviceBuffer<GridChild> children;
    DeviceBuffer<uint32_t> parents;
    DeviceBuffer<GridInstance> instances;
    GridRoot root{};
  };

  std::array<Forest, 2> forests_;
  DeviceBuffer<Triangle> triangles_;
};

}  // namespace tessera
