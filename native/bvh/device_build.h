#pragma once

#include "bvh/mesh_job.h"

namespace tessera {

/// Builds a mesh's tree on a device. Large triangles are cut as on the host, H-PLOC merges the pieces into a few
/// thousand clusters, the host joins those by SAH, and the binary tree becomes wide nodes at the least cost. The
/// tree's shape is the same on every run, though its nodes' order within a level is not.
class DeviceBuild final : public MeshJob {
 public:
  /// The mesh has two triangles or more.
  DeviceBuild(Device& device, ThreadPool& pool, const HostMesh& mesh);

  /// About the most that it will hold.
  static size_t bytesFor(const HostMesh& mesh);

 private:
  void chooseCuts();
  void countPieces(float cutsPerClaim);
  void sortAndMerge(uint32_t pieces);
  void joinTop();
  void widen(size_t mostNodes);
  void keepNodes(size_t mostNodes);

  MeshView hostMesh_;
  DeviceBuffer<std::byte> indexBlock_, clusterBlock_, draftNodes_;
  Box* tileBounds_ = nullptr;
  PieceIndex index_{};
  Box meshBounds_;
  ClusterTree clusters_{};
  TopCluster* top_ = nullptr;
  uint32_t root_ = 0;
};

}  // namespace tessera
