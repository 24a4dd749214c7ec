#pragma once

#include "bench/grid_tree.h"
#include "bench/ray_batch.h"
#include "scene/scene.h"

namespace tessera {

struct KernelResult {
  std::string kernel;
  double megaraysPerSecond = 0;
  /// Rays on which it disagrees with the product.
  uint64_t differences = 0;
};

/// The product and the baselines over the same triangles.
class TraversalBench {
 public:
  TraversalBench(Device& device, const MeshData& mesh);

  /// The product as it runs this scene and as it runs a scene of many instances, and then each baseline at its best
  /// settings. `hits` gets the product's closest hits.
  std::vector<KernelResult> measureClosest(std::span<const Ray> rays, bool fromCamera, HostVector<Hit>& hits);
  std::vector<KernelResult> measureShadow(std::span<const Ray> rays);

  double buildMs() const { return buildMs_; }
  size_t treeBytes() const { return treeBytes_; }

 private:
  std::vector<KernelResult> measure(RayBatch& batch, bool anyHit);
  double bestMsOf(size_t baseline, bool anyHit, BaselineJob job);
  double medianMs(const std::function<double()>& run) const;

  Device& device_;
  Scene scene_;
  DeviceBuffer<GridChild> binary_, wide4_;
  DeviceBuffer<Triangle> gridTriangles_;
  DeviceBuffer<uint32_t> cursor_;
  Vec3 gridOrigin_{}, gridSize_{};
  double buildMs_ = 0;
  size_t treeBytes_ = 0;
};

}  // namespace tessera
