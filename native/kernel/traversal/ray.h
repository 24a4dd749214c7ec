#pragma once

#include "kernel/base/hash.h"
#include "kernel/base/vec.h"

namespace tessera {

/// The points origin + t * direction for t in (0, tMax]. The direction may have any length but zero.
struct Ray {
  Vec3 origin;
  float tMax;
  Vec3 direction;
  /// Where the ray's light goes on the film, or a shadow ray's ShadowKind and time. Traversal does not read it.
  uint32_t pixel;
};

/// `instance` is kNone for a miss. u and v weigh the triangle's second and third corners.
struct alignas(16) Hit {
  float u, v;
  uint32_t primitive;
  uint32_t instance;
};

/// For choices that must be the same however often and in whatever order they are made.
HOST_DEVICE uint32_t hashOf(const Ray& ray, uint32_t state) {
  const auto fold = [](uint32_t sum, Vec3 v) {
    return hash(hash(hash(sum, bitCast<uint32_t>(v.x)), bitCast<uint32_t>(v.y)), bitCast<uint32_t>(v.z));
  };
  return fold(fold(state, ray.origin), ray.direction);
}

struct RayQueue {
  Vec4* origins;
  Vec4* directions;

  HOST_DEVICE static Ray rayOf(Vec4 origin, Vec4 direction) {
    return {origin.xyz(), origin.w, direction.xyz(), bitCast<uint32_t>(direction.w)};
  }

  HOST_DEVICE Ray load(uint32_t index) const {
    return rayOf(loadConstant(origins + index), loadConstant(directions + index));
  }

  HOST_DEVICE void store(uint32_t index, const Ray& ray) const {
    origins[index] = {ray.origin.x, ray.origin.y, ray.origin.z, ray.tMax};
    directions[index] = {ray.direction.x, ray.direction.y, ray.direction.z, bitCast<float>(ray.pixel)};
  }
};

/// The triangle and box tests together misplace a point by under 20 roundings of |origin| + |vertex|. Builders pad
/// boxes by this share of |vertex| and rays add the same share of |origin|, so a box never culls a triangle's hit.
constexpr float kBoxPadding = 0x1p-19F;

/// Coordinates up to this size overflow nowhere in traversal.
constexpr float kLargestCoordinate = 1e15F;

}  // namespace tessera
