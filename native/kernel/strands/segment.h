// The piece of a strand between two of its points: all that a ball sweeps as it goes from one to the other.
#pragma once

#include "kernel/base/packing.h"
#include "kernel/shading/effect_records.h"

namespace tessera {

struct StrandSegment {
  Vec3 start, end;
  float startRadius, endRadius;

  HOST_DEVICE static bool endsStrand(Vec4 point) { return bitCast<int32_t>(point.w) < 0; }

  HOST_DEVICE static StrandSegment at(const StrandsView& strands, uint32_t firstPoint) {
    const Vec4 start = loadConstant(strands.points + firstPoint);
    const Vec4 end = loadConstant(strands.points + firstPoint + 1);
    return {start.xyz(), end.xyz(), start.w * strands.widthScale, fabsf(end.w) * strands.widthScale};
  }

  HOST_DEVICE Vec3 centreAt(float along) const { return scaleAdd(end - start, along, start); }
  HOST_DEVICE float radiusAt(float along) const { return mix(startRadius, endRadius, along); }

  /// Where a ray enters it; t is not above 0 if it misses or starts inside. u says which ball is met, from 0 to 1, and
  /// the bits of v are for `normalOf` alone.
  HOST_DEVICE ShapeHit meet(Vec3 origin, Vec3 direction, uint32_t tag) const {
    const Vec3 axis = end - start;
    const Vec3 across = cross(direction, axis);
    const float squaredAcross = dot(across, across);
    // Nearly all rays pass the endless cylinder. The share added covers the rounding of a far origin.
    const Vec3 offset = origin - start;
    const float reach = fmaf(largest(absolute(offset)), 0x1p-21F, greater(startRadius, endRadius));
    if (squared(dot(offset, across)) >
        squared(reach) * squaredAcross + 0x1p-42F * dot(offset, offset) * dot(axis, axis) * dot(direction, direction))
      return {};

    // From the ray's point that is nearest to the axis, so that a hair's width is not lost in the distance.
    const float perSquare = 1.0F / dot(direction, direction);
    const Vec3 level = scaleAdd(direction, -dot(offset, direction) * perSquare, offset);
    const float nearest = squaredAcross > 0.0F ? saturate(dot(level, axis) / (squaredAcross * perSquare)) : 0.0F;
    const float skipped = dot(axis * nearest - offset, direction) * perSquare;
    const Vec3 from = scaleAdd(direction, skipped, offset);

    Entry entry = sideEntry(from, direction);
    const auto tryBall = [&](float along, float radius) {
      const Vec3 toRay = from - axis * along;
      const float middle = -dot(toRay, direction) * perSquare;
      const Vec3 closest = scaleAdd(direction, middle, toRay);
      const float slack = fmaf(radius, radius, -dot(closest, closest));
      if (!(slack > 0.0F)) return;
      const float step = middle - sqrtf(slack * perSquare);
      if (step < entry.step) entry = {step, along};
    };
    tryBall(0.0F, startRadius);
    tryBall(1.0F, endRadius);
    if (entry.step == kLargestFloat) return {};
    const Vec3 outwards = scaleAdd(direction, entry.step, from) - axis * entry.along;
    return {skipped + entry.step, entry.along, packNormal(outwards), tag};
  }

  /// Of length 1, in the strands' space.
  HOST_DEVICE static Vec3 normalOf(const Hit& hit) {
    const auto value = [](uint32_t code) { return static_cast<float>(code % 32768) / kNormalSteps - 1.0F; };
    const auto bits = bitCast<uint32_t>(hit.v);
    return normalize(foldOctahedron({value(bits), value(bits >> 15)}));
  }

 private:
  static constexpr float kNormalSteps = 16383;

  struct Entry {
    float step = kLargestFloat, along = 0;
  };

  /// On the cone that touches both end balls. `from` is measured from the start.
  HOST_DEVICE Entry sideEntry(Vec3 from, Vec3 direction) const {
    const float span = length(end - start);
    const float slope = (endRadius - startRadius) / span;
    const float narrowing = fmaf(-slope, slope, 1.0F);
    // One ball holds the other.
    if (!(span > 0.0F && narrowing > 0.0F)) return {};
    const Vec3 unit = (end - start) / span;
    const float height = dot(from, unit);
    const float climb = dot(direction, unit);
    const Vec3 place = scaleAdd(unit, -height, from);
    const Vec3 drift = scaleAdd(unit, -climb, direction);
    const float radius = fmaf(slope, height, startRadius);
    const float a = narrowing * dot(drift, drift) - squared(slope * climb);
    const float b = narrowing * dot(place, drift) - radius * slope * climb;
    const float c = narrowing * dot(place, place) - squared(radius);
    const float discriminant = fmaf(b, b, -a * c);
    if (!(discriminant > 0.0F)) return {};
    const float step = b > 0.0F ? -(b + sqrtf(discriminant)) / a : c / (sqrtf(discriminant) - b);
    const float along = fmaf(slope, startRadius, fmaf(climb, step, height)) / (narrowing * span);
    return along >= 0.0F && along <= 1.0F ? Entry{step, along} : Entry{};
  }

  /// In 30 bits, so that it is no NaN and equals itself.
  HOST_DEVICE static float packNormal(Vec3 outwards) {
    const Vec2 place = unfoldOctahedron(outwards);
    const auto code = [](float value) { return static_cast<uint32_t>(fmaf(value, kNormalSteps, kNormalSteps + 0.5F)); };
    return bitCast<float>(code(place.x) | code(place.y) << 15);
  }
};

}  // namespace tessera
