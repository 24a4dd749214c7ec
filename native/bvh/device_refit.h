#pragma once

#include "bvh/mesh_job.h"

namespace tessera {

/// Makes a copy of a tree, and fits it to another mesh with as many triangles. The result is always right, and its
/// `growth` says whether it is still quick.
class DeviceRefit final : public MeshJob {
 public:
  /// It must stay where it is until the job is done.
  struct Original {
    std::span<const std::byte> nodes, triangles;
    double growth = 1;
  };

  DeviceRefit(Device& device, ThreadPool& pool, const HostMesh& mesh, const Original& original);

 private:
  DeviceBuffer<std::byte> scratch_;
};

}  // namespace tessera
