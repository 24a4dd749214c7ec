// What shading notes of each pixel's first hit, for the preview filter.
#pragma once

#include "kernel/base/packing.h"
#include "kernel/wavefront/camera_view.h"

namespace tessera {

struct alignas(16) Guide {
  /// Only so many samples are noted.
  static constexpr uint32_t kSamples = 32;
  static constexpr float kAlbedoUnits = 8191;
  /// As `patience`, it marks the ground.
  static constexpr uint32_t kGround = 15;

  /// From the lowest bit: three 18-bit sums of albedo, a 6-bit count of samples that saw a light, and `patience`.
  uint64_t sums;
  /// These three are of sample 0. The depth is 0 where that met nothing.
  uint16_t planeNormal, shadingNormal;
  float depth;

  /// Never quite black, since light is divided by it.
  HOST_DEVICE Vec3 albedo(uint32_t samples) const {
    const auto field = [this](uint32_t shift) {
      return static_cast<float>(static_cast<uint32_t>(sums >> shift) & 0x3FFFFU);
    };
    return Vec3{field(0), field(18), field(36)} / (kAlbedoUnits * static_cast<float>(clamp(samples, 1U, kSamples))) +
           splat(0.004F);
  }

  /// Backdrops and lights have no noise, and must not bleed into their neighbours.
  HOST_DEVICE bool isFiltered() const { return depth > 0.0F && (sums >> 54 & 0x3FU) == 0; }
  /// How many samples from earlier views it can take before its reflections would trail.
  HOST_DEVICE uint32_t patience() const { return static_cast<uint32_t>(sums >> 60); }
};

struct GuideWriter {
  /// Null if there is no filter.
  Guide* guides;
  CameraView camera;

  HOST_DEVICE bool wants(uint32_t bounce, uint32_t sample) const {
    return guides != nullptr && bounce == 0 && sample < Guide::kSamples;
  }

  HOST_DEVICE void addAlbedo(uint32_t pixel, Vec3 albedo, bool isLight) const {
    const auto units = [](float value) -> uint64_t {
      return static_cast<uint32_t>(saturate(value) * Guide::kAlbedoUnits);
    };
    atomicSum(&guides[pixel].sums,
              units(albedo.x) | units(albedo.y) << 18 | units(albedo.z) << 36 | (isLight ? uint64_t{1} << 54 : 0));
  }

  /// For sample 0 alone.
  HOST_DEVICE void setSurface(uint32_t pixel, Vec3 position, Vec3 plane, Vec3 shading, uint32_t patience) const {
    Guide& guide = guides[pixel];
    atomicSum(&guide.sums, uint64_t{patience} << 60);
    guide.planeNormal = packDirection(plane);
    guide.shadingNormal = packDirection(shading);
    guide.depth = camera.depthOf(position);
  }

  /// The same for fur, smoke or fog, where that sample's depth is a matter of chance. With no plane, any depth is near.
  HOST_DEVICE void setHaze(uint32_t pixel, Vec3 position, Vec3 towardsCamera, uint32_t patience) const {
    setSurface(pixel, position, towardsCamera, towardsCamera, patience);
    guides[pixel].planeNormal = 0;
  }
};

}  // namespace tessera
