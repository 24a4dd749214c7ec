#pragma once

#include "kernel/wavefront/camera_view.h"
#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

/// Samples are drawn with the filter's shape, so each counts for one pixel alone.
enum class PixelFilter : uint8_t { kBox, kTent, kGaussian, kCentre };

/// Maps u in [0, 1)^2 to an offset in pixels.
HOST_DEVICE Vec2 filterOffset(PixelFilter filter, Vec2 u) {
  if (filter == PixelFilter::kCentre) return {};
  if (filter == PixelFilter::kBox) return u - Vec2{0.5F, 0.5F};
  if (filter == PixelFilter::kGaussian) {
    // Close to a Blackman-Harris window three pixels wide. It is cut off at 3.5 deviations.
    constexpr float kDeviation = 0.42F;
    return onCircle(u.y) * (kDeviation * sqrtf(greater(-2.0F * logf(1.0F - 0.9978F * u.x), 0.0F)));
  }
  const auto tent = [](float v) { return v < 0.5F ? sqrtf(2.0F * v) - 1.0F : 1.0F - sqrtf(2.0F - 2.0F * v); };
  return {tent(u.x), tent(u.y)};
}

/// Starts the round's new paths at the camera.
struct GenerateKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 256, .residentThreads = 1024};
  /// A pixel's samples filter textures already. A cone a whole pixel wide would blur them twice.
  static constexpr float kConePixels = 0.5F;

  WavefrontControl* control;
  PathQueue queue;
  CameraView camera;
  ActivePixels active;
  uint32_t seed;
  PixelFilter filter;

  HOST_DEVICE void run(Thread thread) const {
    if (control->clock.halted()) return;
    const uint32_t count = control->newPaths;
    if (thread.index * kItemsPerRun >= count) return;
    const uint32_t firstPath = control->paths - count;
    const uint64_t firstItem = control->startedItems - count;
    const auto firstSample = static_cast<uint32_t>(firstItem / active.count);
    const auto firstPlace = static_cast<uint32_t>(firstItem - uint64_t{firstSample} * active.count);
    forEachItem(thread, count, [&](uint32_t item) {
      const uint32_t place = firstPlace + item;
      queue.store(firstPath + item, pathOf(active.rankAt(place % active.count), firstSample + place / active.count));
    });
  }

  HOST_DEVICE Path pathOf(uint32_t rank, uint32_t sample) const {
    const PixelPosition pixel = camera.order.positionOf(rank);
    const Sampler sampler(seed, pixel, sample, 0);
    const Vec2 place = camera.placeOf(pixel) + filterOffset(filter, sampler.point(Decision::kPixel));
    Vec3 start = camera.offsetAt(place, 0.0F);
    Vec3 direction = camera.orthographic ? camera.forward : camera.offsetAt(place, 1.0F);
    if (camera.apertureRadius > 0.0F && filter != PixelFilter::kCentre) {
      const Vec2 u = sampler.point(Decision::kLens);
      const Vec2 onLens = onCircle(u.y) * (sqrtf(u.x) * camera.apertureRadius);
      const Vec3 shift = normalize(camera.right) * onLens.x + normalize(camera.down) * onLens.y;
      start = start + shift;
      direction = direction - shift / camera.focusDistance;
    }
    const ShortFloat cone = ShortFloat::of(kConePixels * length(camera.down));
    PathHistory history{};
    (camera.orthographic ? history.coneWidth : history.coneSpread) = cone;
    history.sample = sample;
    history.seesBackdrop = 1;
    return {{camera.position + start, kLargestFloat, normalize(direction), camera.order.indexOf(pixel)},
            {splat(1.0F), LightSample::kCertain},
            history};
  }
};

}  // namespace tessera
