#pragma once

#include "kernel/points/point.h"
#include "kernel/shading/features.h"
#include "kernel/traversal/compact_triangles.h"

namespace tessera {

/// A point, or a triangle in either layout.
struct AnyShape {
  using Probe = Triangle::Probe;
  static constexpr uint32_t kQuads = Triangle::kQuads;

  struct Seen {
    ShapeHit met;

    HOST_DEVICE bool isCrossed() const { return met.t > 0.0F; }
    HOST_DEVICE ShapeHit hit(const Probe& /*ray*/) const { return met; }
  };

  HOST_DEVICE static Seen seen(ShapePlace place, const Probe& ray) {
    if (isPoint(place)) {
      const CloudPoint* points = PointShape::behind(place.shapes);
      const uint32_t index = PointShape::indexOf(place);
      return {PointShape::meet(PointSizing::of(points).surfelOf(loadConstant(points + index)), index, ray)};
    }
    const Triangle::Seen outline = AnyTriangle::seen(place, ray);
    ShapeHit hit = outline.hit(ray);
    hit.t = select(outline.isCrossed(), hit.t, 0.0F);
    return {hit};
  }

  static void fetchAhead(ShapePlace place) {
    if (isPoint(place)) return prefetch(PointShape::behind(place.shapes) + PointShape::indexOf(place));
    AnyTriangle::fetchAhead(place);
  }

 private:
  HOST_DEVICE static bool isPoint(ShapePlace place) {
    return mayUse(Feature::kClouds) && PointShape::isBehind(place.shapes);
  }
};

}  // namespace tessera
