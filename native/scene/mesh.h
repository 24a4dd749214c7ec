#pragma once

#include <memory>

#include "bvh/mesh_tree.h"
#include "device/device_buffer.h"
#include "scene/cache_files.h"

namespace tessera {

/// From this many triangles on, a mesh gets the quick tree.
constexpr uint32_t kQuickTreeTriangles = 1'000'000;

/// Builds over the mesh's triangles as `transform` moves them.
MeshTree buildMeshTree(const MeshFile& file, const Affine& transform, BuildJob& job);

/// A mesh that is ready to go to a device. Making one touches no device, so any thread may do it.
struct PreparedMesh {
  std::shared_ptr<const MeshFile> file;
  MeshTree tree;
};

/// Small meshes are built side by side, and large ones in turn on all threads.
std::vector<PreparedMesh> prepareMeshes(std::vector<std::shared_ptr<const MeshFile>> files, BuildJob& job);

/// A mesh's tree on the device: its nodes, and then its triangles.
class DeviceTree {
 public:
  DeviceTree(Device& device, const MeshTree& tree);

  const void* root() const { return block_.data(); }
  const Box& bounds() const { return bounds_; }

 private:
  DeviceBuffer<std::byte> block_;
  Box bounds_;
};

class DeviceMesh {
 public:
  DeviceMesh(Device& device, const PreparedMesh& mesh)
      : file_(mesh.file), tree_(device, mesh.tree), sections_(device, MemoryUse::kGeometry, file_->body()) {
    file_->dropPages();
  }

  const MeshFile& file() const { return *file_; }
  const DeviceTree& tree() const { return tree_; }
  MeshView view() const { return file_->viewAt(sections_.data()); }

 private:
  std::shared_ptr<const MeshFile> file_;
  DeviceTree tree_;
  DeviceBuffer<std::byte> sections_;
};

}  // namespace tessera
