#pragma once

#include "device/device_buffer.h"
#include "host/host_memory.h"

namespace tessera {

/// How a batch is cut into launches.
struct LaunchLimits {
  double allowedMs = 1000;
  uint32_t stepsPerClockCheck = 64;
  /// Once the launches have taken this long in all, the rest of the rays are left.
  double giveUpMs = INFINITY;
};

/// Runs the product's traversal kernels on given rays, with no shading around them.
class RayBatch {
 public:
  /// The last `cameraRays` are announced as the wavefront announces its new paths.
  RayBatch(Device& device, std::span<const Ray> rays, uint32_t cameraRays = 0);

  /// Each returns the traversal kernel's time in ms, over as many launches as it took.
  double traceClosest(const TopLevel<WideNode>& top, LaunchLimits limits = {});
  double traceShadow(const TopLevel<WideNode>& top, LaunchLimits limits = {});

  /// The same two in a scene with effects. The paths' rays are this batch's.
  double traceClosest(const SceneView& scene, const PathsInFlight& paths, LaunchLimits limits = {});
  double traceShadow(const SceneView& scene, LaunchLimits limits = {});

  HostVector<Hit> closestHits() const;
  /// For each ray, how many times a shadow kernel let it through since the results were cleared.
  HostVector<uint32_t> arrivals() const;

  /// Calls `visit(ray, answer)` with the triangle that each ray hit, or with whether it got through.
  template <typename Visit>
  void forEachAnswer(bool anyHit, Visit visit) const {
    if (anyHit) return forEachOf(film_, [&](uint32_t ray, const FilmPixel& sums) { visit(ray, sums.red > 0 ? 1 : 0); });
    forEachOf(hits_, [&](uint32_t ray, const Hit& hit) { visit(ray, uint64_t{hit.instance} << 32 | hit.primitive); });
  }

  uint32_t size() const { return count_; }
  RayQueue rays() const { return {origins_.data(), directions_.data()}; }
  Hit* hits() const { return hits_.data(); }
  LightArrivals lightArrivals() const { return {lights_.data(), {film_.data(), 0, {count_, 1}, 1.0F}}; }
  void clearResults() const;
  /// Over all launches so far.
  uint64_t parkedRays() const { return parkedRays_; }

 private:
  /// Through a copy that stays in the cache.
  template <typename T, typename Visit>
  void forEachOf(const DeviceBuffer<T>& items, Visit visit) const {
    std::vector<T> some(lesser(count_, 1U << 16));
    for (uint32_t ray = 0; ray < count_; ++ray) {
      const size_t place = ray % (1U << 16);
      if (place == 0)
        device_.copy(some.data(), items.data() + ray, lesser<size_t>(some.size(), count_ - ray) * sizeof(T));
      visit(ray, some[place]);
    }
  }

  template <typename Kernel>
  double run(Kernel kernel, const TopLevel<WideNode>& top, LaunchLimits limits);

  Device& device_;
  uint32_t count_;
  uint32_t cameraRays_;
  DeviceBuffer<Vec4> origins_, directions_;
  DeviceBuffer<PendingLight> lights_;
  DeviceBuffer<Hit> hits_;
  DeviceBuffer<FilmPixel> film_;
  DeviceBuffer<WavefrontControl> control_;
  uint64_t parkedRays_ = 0;
};

}  // namespace tessera
