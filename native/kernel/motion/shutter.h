// Times while the shutter is open, from 0 to under 1.
#pragma once

#include "kernel/shading/features.h"
#include "kernel/shading/sampler.h"
#include "kernel/traversal/ray.h"

namespace tessera {

/// MOST_MOTION_KEYS of app/document/scene.ts.
constexpr uint32_t kMostMotionKeys = 17;

/// The time in kernels that know no motion. As a constant, it lets the compiler drop all that moves.
constexpr float kTimeless = -1;
constexpr float kMidShutter = 0.5F;

HOST_DEVICE bool isTimed(float time) { return mayUse(Feature::kMotion) && time >= 0.0F; }

/// A path keeps no time: each kernel draws the same one again.
HOST_DEVICE float timeOfPath(const Sampler& sampler) { return sampler.atCamera().point(Decision::kOnce).y; }

/// A shadow ray's time rides in the top 24 bits of its `pixel`.
HOST_DEVICE uint32_t bitsOfTime(float time) { return isTimed(time) ? static_cast<uint32_t>(time * 0x1p24F) << 8 : 0; }
HOST_DEVICE float timeOfShadow(const Ray& ray) { return toUnitFloat(ray.pixel); }

/// The two of `count` evenly spaced keys that a time lies between.
struct KeyPair {
  uint32_t first;
  /// Of the second.
  float weight;

  HOST_DEVICE static KeyPair at(float time, uint32_t count) {
    const float place = time * static_cast<float>(count - 1);
    const uint32_t first = lesser(static_cast<uint32_t>(place), count - 2);
    return {first, place - static_cast<float>(first)};
  }

  HOST_DEVICE Affine between(const Affine* keys) const {
    const Affine from = loadConstant(keys + first);
    const Affine to = loadConstant(keys + first + 1);
    return {mix(from.x, to.x, weight), mix(from.y, to.y, weight), mix(from.z, to.z, weight)};
  }
};

/// A ray in the space that `toWorld` starts from. Its direction is zero if there is no way back, as when a scale passes
/// through zero.
HOST_DEVICE Ray inSpaceOf(const Affine& toWorld, const Ray& ray) {
  const Vec3 x = cross(toWorld.y.xyz(), toWorld.z.xyz());
  const Vec3 y = cross(toWorld.z.xyz(), toWorld.x.xyz());
  const Vec3 z = cross(toWorld.x.xyz(), toWorld.y.xyz());
  const float inverse = 1.0F / toWorld.determinant();
  const auto back = [&](Vec3 v) { return scaleAdd(x, v.x, scaleAdd(y, v.y, z * v.z)) * inverse; };
  const Vec3 origin = back(ray.origin - toWorld.translation());
  const Vec3 direction = back(ray.direction);
  const bool sound = dot(absolute(origin) + absolute(direction), splat(1.0F)) < 1e7F * kLargestCoordinate;
  return {origin, ray.tMax, sound ? direction : Vec3{}, ray.pixel};
}

}  // namespace tessera
