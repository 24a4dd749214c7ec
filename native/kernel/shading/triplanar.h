// Texture coordinates for a material that is projected along the scene's three axes.
#pragma once

#include "kernel/base/hash.h"
#include "kernel/base/vec.h"

namespace tessera {

/// From one of the six sides. An image stands upright on walls, is never mirrored, and repeats every metre.
struct Projection {
  uint32_t axis;
  float sign;

  /// Each point takes one axis, by a chance that rises steeply with how much it faces that way. The samples of a pixel
  /// then add up to the blend of all three, at the price of one lookup. `u` is in [0, 1).
  HOST_DEVICE static Projection facing(Vec3 normal, float u) {
    const Vec3 weights = perChannel(normal, [](float cosine) { return squared(squared(squared(cosine))); });
    const float pick = u * (weights.x + weights.y + weights.z);
    const uint32_t axis = pick < weights.x ? 0 : pick < weights.x + weights.y ? 1 : 2;
    return {axis, copysignf(1.0F, axis == 0 ? normal.x : axis == 1 ? normal.y : normal.z)};
  }

  HOST_DEVICE Vec2 placeOf(Vec3 offset) const {
    if (axis == 1) return {offset.x, sign * offset.z};
    return {sign * (axis == 0 ? -offset.z : offset.x), -offset.y};
  }

  /// The frame of a normal map, as `Surface::tangentFrame` gives it for UVs.
  HOST_DEVICE Frame frameAround(Vec3 normal) const {
    const Vec3 alongU = axis == 0 ? Vec3{0, 0, -sign} : Vec3{axis == 1 ? 1.0F : sign, 0, 0};
    const Polar tangent = toPolar(alongU - normal * dot(alongU, normal), {});
    if (tangent.length == 0.0F) return Frame::around(normal);
    return {tangent.direction, cross(normal, tangent.direction), normal};
  }
};

}  // namespace tessera
