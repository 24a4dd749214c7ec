#pragma once

#include "kernel/shading/features.h"
#include "kernel/traversal/ray.h"
#include "kernel/volumes/phase.h"

namespace tessera {

/// An even medium between two heights. It needs no tracking: both its distances and its shadows are exact.
struct Fog {
  /// For each metre. 0 if there is none.
  float density = 0;
  float bottom = 0, top = 0;
  Vec3 albedo{1, 1, 1};
  float anisotropy = 0;

  HOST_DEVICE bool isPresent() const { return mayUse(Feature::kVolumes) && density > 0.0F; }

  HOST_DEVICE float transmittanceAlong(const Ray& ray) const {
    const Vec2 span = spanOf(ray);
    return expf(-lesser(greater(span.y - span.x, 0.0F) * length(ray.direction) * density, 100.0F));
  }

  /// How far a ray with a unit direction goes before it collides, or kLargestFloat if it gets out.
  HOST_DEVICE float drawDistance(const Ray& ray, float u) const {
    const Vec2 span = spanOf(ray);
    const float distance = span.x + drawDepth(u) / density;
    return distance < span.y ? distance : kLargestFloat;
  }

 private:
  /// The values of t at which the ray goes in and comes out.
  HOST_DEVICE Vec2 spanOf(const Ray& ray) const {
    const float perHeight = 1.0F / copysignf(greater(fabsf(ray.direction.y), 1e-20F), ray.direction.y);
    const float atBottom = (bottom - ray.origin.y) * perHeight;
    const float atTop = (top - ray.origin.y) * perHeight;
    return {greater(lesser(atBottom, atTop), 0.0F),
            lesser(greater(atBottom, atTop), lesser(ray.tMax, kLargestCoordinate))};
  }
};

}  // namespace tessera
