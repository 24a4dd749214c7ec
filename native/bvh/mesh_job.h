#pragma once

#include "bvh/device_job.h"

namespace tessera {

/// A mesh in main memory.
struct HostMesh {
  MeshView view;
  uint32_t vertices, triangles;
};

/// A mesh's nodes and triangles, in device memory.
struct TreeOnDevice {
  DeviceBuffer<std::byte> nodes, triangles;
  Box bounds;
  /// The summed area of its nodes, over what it was before any refitting.
  double growth = 1;
};

/// Work on a mesh's tree, all in device memory.
class MeshJob : public DeviceJob {
 public:
  /// All the steps that are left.
  TreeOnDevice finish(double launchMs) {
    run(launchMs);
    return std::move(tree_);
  }

 protected:
  /// It starts by copying the mesh, whose arrays must outlive it.
  MeshJob(Device& device, ThreadPool& pool, const HostMesh& mesh, uint32_t stages);

  MeshSource mesh_{};
  TreeOnDevice tree_;

 private:
  DeviceBuffer<std::byte> meshBlock_;
};

}  // namespace tessera
