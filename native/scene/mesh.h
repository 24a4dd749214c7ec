#pragma once

#include <memory>

#include "bvh/box_tree.h"
#include "scene/geometry.h"

namespace tessera {

/// Builds over the mesh's triangles as `transform` moves them.
MeshTree buildMeshTree(const MeshFile& file, const Affine& transform, BuildJob& job);

/// As a device builds over it.
HostMesh hostMeshOf(const MeshFile& file);

/// A mesh that is ready to go to a device. It owns nothing there, so any thread may hold it.
struct PreparedMesh {
  std::shared_ptr<const MeshFile> file;
  MeshTree tree;
  /// In place of an empty `tree`: one that the device has made.
  std::weak_ptr<DeviceTree> onDevice{};
  /// In place of all those: a point cloud that the device has made.
  std::weak_ptr<Geometry> cloud{};
  /// Or any other geometry, which the host has built.
  GeometryMaker make{};

  std::shared_ptr<Geometry> geometryOn(Device& device) const;
};

/// Small meshes are built side by side, and large ones in turn on all threads. Throws OutOfMemory at once if that
/// cannot fit in `availableBytes`.
std::vector<PreparedMesh> prepareMeshes(std::vector<std::shared_ptr<const MeshFile>> files, BuildJob& job,
                                        size_t availableBytes = availableMemoryBytes());

class DeviceMesh final : public Geometry {
 public:
  DeviceMesh(Device& device, const PreparedMesh& mesh);

  GeometryKind kind() const override { return GeometryKind::kMesh; }
  uint32_t slotCount() const override { return file_->slotCount(); }
  uint32_t shapeCount() const override { return file_->triangleCount(); }
  const MeshFile* meshFile() const override { return file_.get(); }
  MeshView view(uint64_t* reads) const override;
  void listBlocks(Blocks& list) override;

 private:
  std::shared_ptr<const MeshFile> file_;
  MovableBlock sections_;
};

}  // namespace tessera
