#pragma once

#include "kernel/shading/sampler.h"
#include "kernel/wavefront/film.h"
#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

struct CameraView {
  Vec3 position;
  Vec3 forward;
  /// One pixel to the right and one down: at unit distance, or in metres if orthographic.
  Vec3 right, down;
  bool orthographic;
};

/// Starts the round's new paths at the camera.
struct GenerateKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 256, .residentThreads = 1024};
  /// A pixel's samples filter textures already. A cone a whole pixel wide would blur them twice.
  static constexpr float kConePixels = 0.5F;

  WavefrontControl* control;
  PathQueue queue;
  CameraView camera;
  PixelOrder order;
  uint32_t seed;
  /// Otherwise a tent with a radius of one pixel.
  bool boxFilter;

  HOST_DEVICE void run(Thread thread) const {
    if (control->clock.halted()) return;
    const uint32_t count = control->newPaths;
    if (thread.index * kItemsPerRun >= count) return;
    const uint32_t firstPath = control->paths - count;
    const uint64_t firstItem = control->startedItems - count;
    const auto firstSample = static_cast<uint32_t>(firstItem / order.pixelCount());
    const auto firstRank = static_cast<uint32_t>(firstItem - uint64_t{firstSample} * order.pixelCount());
    forEachItem(thread, count, [&](uint32_t item) {
      const uint32_t rank = firstRank + item;
      queue.store(firstPath + item, pathOf(rank % order.pixelCount(), firstSample + rank / order.pixelCount()));
    });
  }

  HOST_DEVICE float filterOffset(float u) const {
    if (boxFilter) return u - 0.5F;
    return u < 0.5F ? sqrtf(2.0F * u) - 1.0F : 1.0F - sqrtf(2.0F - 2.0F * u);
  }

  HOST_DEVICE Path pathOf(uint32_t rank, uint32_t sample) const {
    const PixelOrder::Position position = order.positionOf(rank);
    const uint32_t pixel = position.y * order.width + position.x;
    const Vec2 u = Sampler(seed, pixel, sample, 0).point(Decision::kPixel);
    const auto fromCentre = [](uint32_t index, uint32_t size) {
      return static_cast<float>(index) + 0.5F - 0.5F * static_cast<float>(size);
    };
    const Vec3 offset = camera.right * (fromCentre(position.x, order.width) + filterOffset(u.x)) +
                        camera.down * (fromCentre(position.y, order.height) + filterOffset(u.y));
    const float cone = kConePixels * length(camera.down);
    const PathWeight weight{splat(1.0F), 0.0F};
    if (camera.orthographic) {
      return {{camera.position + offset, kLargestFloat, camera.forward, pixel}, weight, {cone, 0.0F, sample, 0, 0}};
    }
    return {{camera.position, kLargestFloat, normalize(camera.forward + offset), pixel},
            weight,
            {0.0F, cone, sample, 0, 0}};
  }
};

}  // namespace tessera
