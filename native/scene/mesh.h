#pragma once

#include <memory>

#include "bvh/device_refit.h"
#include "bvh/mesh_tree.h"
#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// From this many triangles on, a mesh gets the quick tree.
constexpr uint32_t kQuickTreeTriangles = 1'000'000;

/// Builds over the mesh's triangles as `transform` moves them.
MeshTree buildMeshTree(const MeshFile& file, const Affine& transform, BuildJob& job);

/// As a device builds over it.
HostMesh hostMeshOf(const MeshFile& file);

class DeviceTree;

/// A mesh that is ready to go to a device. It owns nothing there, so any thread may hold it.
struct PreparedMesh {
  std::shared_ptr<const MeshFile> file;
  MeshTree tree;
  /// In place of an empty `tree`: one that the device has made.
  std::weak_ptr<DeviceTree> onDevice{};
};

/// Small meshes are built side by side, and large ones in turn on all threads. Throws OutOfMemory at once if that
/// cannot fit in `availableBytes`.
std::vector<PreparedMesh> prepareMeshes(std::vector<std::shared_ptr<const MeshFile>> files, BuildJob& job,
                                        size_t availableBytes = availableMemoryBytes());

/// A mesh's tree as kernels read it.
class DeviceTree {
 public:
  /// `tree` must live until the blocks have a place. `owner` may see to that.
  DeviceTree(Device& device, const MeshTree& tree, const std::shared_ptr<const void>& owner = nullptr);
  DeviceTree(Device& device, TreeOnDevice tree);

  const WideNode* nodes() const { return nodes_.data<WideNode>(); }
  const Vec4* shapes() const { return shapes_.data<Vec4>(); }
  /// Then its shapes are only the tags of IndexedTriangles.
  bool isCompact() const { return shapes_.isCompact(); }
  /// For a tree over the file's triangles as they stand. `first` is the tree's own triangles, if the host has made
  /// them.
  void allowCompactForm(Device& device, std::shared_ptr<const MeshFile> file, std::span<const Triangle> first);
  const Box& bounds() const { return bounds_; }
  /// Nothing unless all of it lies in device memory, in the plain layout.
  std::optional<DeviceRefit::Original> asOriginal() const;

  void listBlocks(Blocks& list) { list.insert(list.end(), {&nodes_, &shapes_}); }

 private:
  MovableBlock nodes_, shapes_;
  Box bounds_;
  double growth_ = 1;
};

class DeviceMesh {
 public:
  DeviceMesh(Device& device, const PreparedMesh& mesh);

  const MeshFile& file() const { return *file_; }
  const DeviceTree& tree() const { return *tree_; }
  std::shared_ptr<const DeviceTree> sharedTree() const { return tree_; }
  /// `reads` is its counter of hits.
  MeshView view(uint64_t* reads) const;

  void listBlocks(Blocks& list);
  void noteReads(double hitsPerPath);

 private:
  std::shared_ptr<const MeshFile> file_;
  std::shared_ptr<DeviceTree> tree_;
  MovableBlock sections_;
};

}  // namespace tessera
