#pragma once

#include "scene/cloud_builds.h"
#include "scene/scene_contents.h"

namespace tessera {

/// Makes large meshes' trees on the device, one at a time and in short turns, in the memory that the scene leaves.
/// A mesh with the triangles of one that the scene holds gets a refitted copy of that one's tree, if that is still
/// good. A mesh that gets no tree here is left to the host. Point clouds are built in the same turns, after the meshes.
class DeviceBuilds {
 public:
  using Files = std::vector<std::shared_ptr<const MeshFile>>;

  /// The fewest triangles for which each pays. The host's own builders are quicker than the CPU device.
  struct Thresholds {
    uint32_t build, refit;
  };

  DeviceBuilds(Device& device, ThreadPool& pool);
  void setThresholds(Thresholds thresholds) { thresholds_ = thresholds; }

  /// Tells whether a mesh is worth passing to `start`. Any thread may call the result.
  std::function<bool(const MeshFile&)> filterFor(const SceneContents& scene) const;

  /// Drops all earlier work and trees.
  void start(const Files& files, const SceneContents& scene);
  /// Its own `start` comes after that.
  CloudBuilds& clouds() { return clouds_; }
  /// Works for about `turnMs`, and returns false once there is no more to do. `usableBytes` limits the ledger.
  bool takeTurn(double turnMs, double launchMs, size_t usableBytes);
  /// Empty if the mesh has none. The tree lasts until the next `start` or `clear`, or as long as a scene uses it.
  std::weak_ptr<DeviceTree> treeOf(const MeshFile& file) const;
  uint64_t shapesDone() const;
  void clear() { start({}, {}); }

  /// The finished trees, which can move to the host.
  void listBlocks(Blocks& list) const;
  /// The work in hand, which cannot. `giveWay` drops it.
  size_t scratchBytes() const { return job_ ? job_->bytes() : clouds_.scratchBytes(); }
  void giveWay();

 private:
  struct Order {
    std::shared_ptr<const MeshFile> file;
    /// Empty unless it is to be refitted.
    std::weak_ptr<const DeviceTree> original;
    std::shared_ptr<DeviceTree> tree;
  };

  void advance(double launchMs, size_t usableBytes);
  void begin(Order& order, size_t usableBytes);
  void step(Order& order, double launchMs);

  Device& device_;
  ThreadPool& pool_;
  Thresholds thresholds_;
  CloudBuilds clouds_;
  std::vector<Order> orders_;
  size_t next_ = 0;
  std::unique_ptr<MeshJob> job_;
  /// What the job copies from, if it refits.
  std::optional<DeviceRefit::Original> source_;
};

}  // namespace tessera
