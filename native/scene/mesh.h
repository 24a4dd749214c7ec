#pragma once

#include <memory>

#include "bvh/mesh_tree.h"
#include "memory/movable_block.h"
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

/// Small meshes are built side by side, and large ones in turn on all threads. Throws OutOfMemory at once if that
/// cannot fit in `availableBytes`.
std::vector<PreparedMesh> prepareMeshes(std::vector<std::shared_ptr<const MeshFile>> files, BuildJob& job,
                                        size_t availableBytes = availableMemoryBytes());

/// A mesh's tree as kernels read it.
class DeviceTree {
 public:
  /// `tree` must live until the blocks have a place. `owner` may see to that.
  DeviceTree(Device& device, const MeshTree& tree, const std::shared_ptr<const void>& owner = nullptr);

  const WideNode* nodes() const { return nodes_.data<WideNode>(); }
  const Vec4* shapes() const { return shapes_.data<Vec4>(); }
  const Box& bounds() const { return bounds_; }

  void listBlocks(Blocks& list) { list.insert(list.end(), {&nodes_, &shapes_}); }

 private:
  MovableBlock nodes_, shapes_;
  Box bounds_;
};

class DeviceMesh {
 public:
  DeviceMesh(Device& device, const PreparedMesh& mesh);

  const MeshFile& file() const { return *file_; }
  const DeviceTree& tree() const { return tree_; }
  /// `reads` is its counter of hits.
  MeshView view(uint64_t* reads) const;

  void listBlocks(Blocks& list);
  void noteReads(double hitsPerPath);

 private:
  std::shared_ptr<const MeshFile> file_;
  DeviceTree tree_;
  MovableBlock sections_;
};

}  // namespace tessera
