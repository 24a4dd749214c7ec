#pragma once

#include "bvh/device_refit.h"
#include "bvh/mesh_tree.h"
#include "bvh/wide_tree.h"
#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// A tree and its shapes, as kernels read them.
class DeviceTree {
 public:
  /// `tree` must live until the blocks have a place. `owner` may see to that.
  DeviceTree(Device& device, const MeshTree& tree, const std::shared_ptr<const void>& owner = nullptr);
  DeviceTree(Device& device, TreeOnDevice tree);
  /// Its shapes are those ids.
  DeviceTree(Device& device, const std::shared_ptr<const WideTree>& tree);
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

/// What an instance places: a mesh, a point cloud, strands or a volume.
class Geometry {
 public:
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;
  virtual ~Geometry() = default;

  virtual GeometryKind kind() const = 0;
  virtual uint32_t slotCount() const { return 1; }
  virtual uint32_t shapeCount() const = 0;
  /// Null unless it is a mesh. Of one that deforms, it is the pose in the middle of the shutter.
  virtual const MeshFile* meshFile() const { return nullptr; }
  /// At its vertices.
  virtual bool hasColors() const { return meshFile() != nullptr && meshFile()->view().colors != nullptr; }
  const DeviceTree& tree() const { return *tree_; }
  std::shared_ptr<const DeviceTree> sharedTree() const { return tree_; }
  /// `reads` is its counter of hits.
  virtual MeshView view(uint64_t* reads) const = 0;

  virtual void listBlocks(Blocks& list) = 0;
  /// Writes its blocks' addresses into any tables of its own.
  virtual void bind() {}
  /// From the hits on it and the paths shaded, over the same time.
  virtual void noteReads(double hits, double paths);

 protected:
  explicit Geometry(std::shared_ptr<DeviceTree> tree) : tree_(std::move(tree)) {}

  std::shared_ptr<DeviceTree> tree_;
};

/// Holds what the host has built, and owns nothing on a device.
using GeometryMaker = std::function<std::shared_ptr<Geometry>(Device&)>;

}  // namespace tessera
