#pragma once

#include "kernel/motion/shutter.h"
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
    generate(thread, [this](const Sampler& /*sampler*/) -> const CameraView& { return camera; });
  }

  /// `cameraOf(sampler)` gives a path's camera.
  template <typename CameraOf>
  HOST_DEVICE void generate(Thread thread, CameraOf cameraOf) const {
    if (control->clock.halted()) return;
    const uint32_t count = control->newPaths;
    if (thread.index * kItemsPerRun >= count) return;
    const uint32_t firstPath = control->paths - count;
    const uint64_t firstItem = control->startedItems - count;
    const auto firstSample = static_cast<uint32_t>(firstItem / active.count);
    const auto firstPlace = static_cast<uint32_t>(firstItem - uint64_t{firstSample} * active.count);
    forEachItem(thread, count, [&](uint32_t item) {
      const uint32_t place = firstPlace + item;
      const PixelPosition pixel = camera.order.positionOf(active.rankAt(place % active.count));
      const uint32_t sample = firstSample + place / active.count;
      queue.store(firstPath + item, pathOf(cameraOf(Sampler(seed, pixel, sample, 0)), pixel, sample));
    });
  }

  HOST_DEVICE Path pathOf(const CameraView& eye, PixelPosition pixel, uint32_t sample) const {
    const Sampler sampler(seed, pixel, sample, 0);
    const Vec2 place = eye.placeOf(pixel) + filterOffset(filter, sampler.point(Decision::kPixel));
    Vec3 start = eye.offsetAt(place, 0.0F);
    Vec3 direction = eye.orthographic ? eye.forward : eye.offsetAt(place, 1.0F);
    if (eye.apertureRadius > 0.0F && filter != PixelFilter::kCentre) {
      const Vec2 u = sampler.point(Decision::kLens);
      const Vec2 onLens = onCircle(u.y) * (sqrtf(u.x) * eye.apertureRadius);
      const Vec3 shift = normalize(eye.right) * onLens.x + normalize(eye.down) * onLens.y;
      start = start + shift;
      direction = direction - shift / eye.focusDistance;
    }
    const ShortFloat cone = ShortFloat::of(kConePixels * length(eye.down));
    PathHistory history{};
    (eye.orthographic ? history.coneWidth : history.coneSpread) = cone;
    history.sample = sample;
    history.seesBackdrop = 1;
    return {{eye.position + start, kLargestFloat, normalize(direction), eye.order.indexOf(pixel)},
            {splat(1.0F), LightSample::kCertain},
            history};
  }
};

/// Where a camera is at one time, as in CameraView.
struct CameraPose {
  Vec3 position, forward, right, down;
};

/// The same from a camera that moves.
struct GenerateBlurredKernel {
  static constexpr KernelInfo kInfo = GenerateKernel::kInfo;

  GenerateKernel still;
  uint32_t poseCount;
  CameraPose poses[kMostMotionKeys];

  HOST_DEVICE void run(Thread thread) const {
    still.generate(thread, [this](const Sampler& sampler) {
      const KeyPair keys = KeyPair::at(timeOfPath(sampler), poseCount);
      const CameraPose& from = poses[keys.first];
      const CameraPose& to = poses[keys.first + 1];
      CameraView camera = still.camera;
      camera.position = mix(from.position, to.position, keys.weight);
      camera.forward = mix(from.forward, to.forward, keys.weight);
      camera.right = mix(from.right, to.right, keys.weight);
      camera.down = mix(from.down, to.down, keys.weight);
      return camera;
    });
  }
};

}  // namespace tessera
