#pragma once

#include "bvh/device_refit.h"
#include "bvh/mesh_tree.h"
#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// A tree and its shapes, as kernels read them.
class DeviceTree {
 public:
  /// `tree` must live until the blocks have a place. `owner` may see to that.
  DeviceTree(Device& device, const MeshTree& tree, const std::shared_ptr<const void>& owner = nullptr);
  DeviceTree(Device& device, TreeOnDevice tree);
  DeviceTree(MovableBlock nodes, MovableBlock shapes, const Box& bounds)
      : nodes_(std::move(nodes)), shapes_(std::move(shapes)), bounds_(bounds) {}

  WideNode* nodes() const { return nodes_.data<WideNode>(); }
  Vec4* shapes() const { return shapes_.data<Vec4>(); }
  /// Then its shapes are only the tags of IndexedTriangles.
  bool isCompact() const { return shapes_.isCompact(); }
  /// For a tree over the file's triangles as they stand. `first` is the tree's own triangles, if the host has made
  /// them.
  void allowCompactForm(Device& device, std::shared_ptr<const MeshFile> file, std::span<const Triangle> first);
  const Box& bounds() const { return bounds_; }
  bool isOnDevice() const { return nodes_.isIn(Place::kDevice) && shapes_.isIn(Place::kDevice); }
  /// Nothing unless all of it lies in device memory, in the plain layout.
  std::optional<DeviceRefit::Original> asOriginal() const;

  void listBlocks(Blocks& list) { list.insert(list.end(), {&nodes_, &shapes_}); }

 private:
  MovableBlock nodes_, shapes_;
  Box bounds_;
  double growth_ = 1;
};

/// What an instance places: a mesh or a point cloud.
class Geometry {
 public:
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;
  virtual ~Geometry() = default;

  virtual uint32_t slotCount() const = 0;
  virtual uint32_t shapeCount() const = 0;
  /// Null unless it is a mesh.
  virtual const MeshFile* meshFile() const { return nullptr; }
  const DeviceTree& tree() const { return *tree_; }
  std::shared_ptr<const DeviceTree> sharedTree() const { return tree_; }
  /// `reads` is its counter of hits.
  virtual MeshView view(uint64_t* reads) const = 0;

  virtual void listBlocks(Blocks& list) = 0;
  void noteReads(double hitsPerPath);

 protected:
  explicit Geometry(std::shared_ptr<DeviceTree> tree) : tree_(std::move(tree)) {}

  std::shared_ptr<DeviceTree> tree_;
};

}  // namespace tessera
