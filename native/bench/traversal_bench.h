#pragma once

#include "bench/embree_peer.h"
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
  /// `quick` tries fewer settings for the baselines, and times each kernel less often.
  TraversalBench(Device& device, BenchScene scene, bool quick = false);

  /// An even share of the rays, which the product traces in a few milliseconds. The baselines have no deadline, so
  /// this is what keeps them from a display's watchdog. Throws if even a few rays are too slow.
  HostVector<Ray> fewEnough(std::span<const Ray> rays);

  /// The product as it runs this scene and as it runs one of many instances, each baseline at its best settings, the
  /// compact layout, and Embree on the CPU. `hits` gets the product's closest hits.
  std::vector<KernelResult> measureClosest(std::span<const Ray> rays, bool fromCamera, HostVector<Hit>& hits);
  std::vector<KernelResult> measureShadow(std::span<const Ray> rays);

  double buildMs() const { return buildMs_; }
  size_t treeBytes() const { return treeBytes_; }
  /// With the positions and indices that it shares with shading.
  size_t compactBytes() const { return compactBytes_; }

 private:
  std::vector<KernelResult> measure(RayBatch& batch, bool anyHit);
  void showProduct(BenchScene scene, BuildJob& job);
  BaselineSettings bestSettingsOf(size_t baseline, bool anyHit, BaselineJob job) const;
  double medianMs(const std::function<double()>& run) const;

  Device& device_;
  bool quick_;
  Scene scene_, compactScene_;
  std::optional<GridForests> grids_;
  std::unique_ptr<EmbreePeer> embree_;
  DeviceBuffer<uint32_t> cursor_;
  double buildMs_ = 0;
  size_t treeBytes_ = 0, compactBytes_ = 0;
};

}  // namespace tessera
