// A cloud's points as kernels read them, and the discs and spheres that they stand for.
#pragma once

#include "kernel/base/packing.h"
#include "kernel/build/box.h"
#include "kernel/traversal/triangle.h"

namespace tessera {

struct alignas(16) CloudPoint {
  static constexpr uint32_t kNormalBits = (1U << 20) - 1, kOutlierBit = 1U << 20;

  Vec3 position;
  /// A normal as cloud files hold it, or 0 for a sphere; the outlier's bit; and a radius as a float of 11 bits.
  uint32_t surfel;

  HOST_DEVICE static uint32_t packNormal(Vec3 normal) {
    const Vec2 place = unfoldOctahedron(normal);
    const auto code = [](float value) { return static_cast<uint32_t>(value * 511.0F + 512.5F); };
    return code(place.x) | code(place.y) << 10;
  }

  /// It is not of length 1.
  HOST_DEVICE static Vec3 unpackNormal(uint32_t bits) {
    const auto value = [](uint32_t code) { return fmaf(static_cast<float>(code % 1024), 1.0F / 511, -512.0F / 511); };
    return foldOctahedron({value(bits), value(bits >> 10)});
  }

  /// In the cloud's own unit of radius, from 2^-20 to 2^12, and rounded up.
  HOST_DEVICE static uint32_t packRadius(float radius) {
    return (bitCast<uint32_t>(clamp(radius, 0x1p-20F, 0x1.FCp11F)) - kLeastRadius + (1U << 17) - 1) >> 17 << 21;
  }
  HOST_DEVICE float radius() const { return bitCast<float>((surfel >> 21 << 17) + kLeastRadius); }

 private:
  static constexpr uint32_t kLeastRadius = (127 - 20) << 23;
};

/// For kernels that run while others write the surfels.
HOST_DEVICE Vec3 positionOf(const CloudPoint* point) {
#ifdef __CUDA_ARCH__
  return loadConstant(point).position;
#else
  return point->position;
#endif
}

/// A point as it is shown.
struct Surfel {
  Vec3 centre;
  /// Of any length. It means nothing for a sphere.
  Vec3 normal;
  /// 0 if it is hidden.
  float radius;
  bool isSphere;

  HOST_DEVICE Box box() const {
    const Vec3 squares = normal * normal;
    const Vec3 sines = perChannel(Vec3{squares.y + squares.z, squares.x + squares.z, squares.x + squares.y},
                                  [&](float across) { return sqrtf(across / dot(normal, normal)); });
    const Vec3 reach = (isSphere ? splat(1.0F) : sines) * radius;
    return Box{centre - reach, centre + reach}.padded(radius * 0x1p-10F + largest(absolute(centre)) * kBoxPadding);
  }
};

/// Turns points into surfels. It lies just before a cloud's first point, where traversal finds it.
struct alignas(16) PointSizing {
  float discScale, sphereScale;
  float largestSphere;
  /// The bits of a surfel that count. Without kNormalBits all are spheres, and without kOutlierBit all show.
  uint32_t heeded;

  HOST_DEVICE bool operator==(const PointSizing& other) const {
    return discScale == other.discScale && sphereScale == other.sphereScale && largestSphere == other.largestSphere &&
           heeded == other.heeded;
  }

  HOST_DEVICE static PointSizing of(const CloudPoint* points) {
    return loadConstant(reinterpret_cast<const PointSizing*>(points) - 1);
  }

  HOST_DEVICE Surfel surfelOf(CloudPoint point) const {
    const bool isSphere = (point.surfel & heeded & CloudPoint::kNormalBits) == 0;
    const bool isHidden = (point.surfel & heeded & CloudPoint::kOutlierBit) != 0;
    const float radius =
        select(isSphere, lesser(point.radius() * sphereScale, largestSphere), point.radius() * discScale);
    return {point.position, CloudPoint::unpackNormal(point.surfel), select(isHidden, 0.0F, radius), isSphere};
  }
};

/// Points are addressed and probed as triangles are, so that one traversal takes both.
struct PointShape {
  using Probe = Triangle::Probe;
  static constexpr uint32_t kQuads = Triangle::kQuads;

  /// What stands for a cloud in place of a tree's shapes: the address of its points, plus two.
  HOST_DEVICE static const Vec4* asShapes(const CloudPoint* points) {
    return reinterpret_cast<const Vec4*>(reinterpret_cast<const char*>(points) + 2);
  }
  HOST_DEVICE static bool isBehind(const Vec4* shapes) { return (reinterpret_cast<uintptr_t>(shapes) & 2U) != 0; }
  HOST_DEVICE static const CloudPoint* behind(const Vec4* shapes) {
    return reinterpret_cast<const CloudPoint*>(reinterpret_cast<const char*>(shapes) - 2);
  }
  HOST_DEVICE static uint32_t indexOf(ShapePlace place) { return place.quad / kQuads; }

  /// The nearest hit ahead of the ray's origin; t is not above 0 if there is none. The bits of u and v are for
  /// `offsetOf` alone.
  HOST_DEVICE static ShapeHit meet(const Surfel& surfel, uint32_t index, const Probe& ray) {
    // From the ray's point that is level with the centre, so that a far origin costs no more than one rounding.
    const Vec3 centre = swapped(surfel.centre, ray.axisZ) - ray.origin;
    const Vec3 level{-fmaf(ray.shear.x, centre.z, centre.x), -fmaf(ray.shear.y, centre.z, centre.y), 0.0F};
    const Vec3 along{-ray.shear.x, -ray.shear.y, 1.0F};
    const Vec3 plane = surfel.isSphere ? along : swapped(surfel.normal, ray.axisZ);
    const float perSlope = 1.0F / dot(along, plane);
    float step = roundedProduct(-dot(level, plane), perSlope);
    const Vec3 inPlane = scaleAdd(along, step, level);
    const float slack = fmaf(surfel.radius, surfel.radius, -dot(inPlane, inPlane));
    if (!(slack > 0.0F)) return {};
    if (surfel.isSphere) {
      const float halfChord = copysignf(sqrtf(slack * perSlope), ray.shear.z);
      step += (centre.z + (step - halfChord)) * ray.shear.z > 0.0F ? -halfChord : halfChord;
    }
    const Vec3 offset = unswapped(scaleAdd(along, step, level), ray.axisZ) / surfel.radius;
    const auto code = [](float value) { return static_cast<uint32_t>(fmaf(value, kOffsetSteps, 32768.5F)); };
    // The high half of u stays under 2^15, so that it is no NaN and equals itself.
    return {(centre.z + step) * ray.shear.z, bitCast<float>(code(offset.x) | code(offset.y) >> 1 << 16), offset.z,
            index};
  }

  /// From the surfel's centre to a hit, in radii.
  HOST_DEVICE static Vec3 offsetOf(const Hit& hit) {
    const auto value = [](uint32_t code) { return (static_cast<float>(code) - 32768.0F) / kOffsetSteps; };
    const auto bits = bitCast<uint32_t>(hit.u);
    return {value(bits & 0xFFFFU), value(bits >> 16 << 1), hit.v};
  }

 private:
  static constexpr float kOffsetSteps = 32000;

  HOST_DEVICE static Vec3 swapped(Vec3 v, uint32_t axisZ) {
    return {select(axisZ == 0, v.y, v.x), select(axisZ == 2, v.y, v.z),
            select(axisZ == 0, v.x, select(axisZ == 1, v.y, v.z))};
  }

  HOST_DEVICE static Vec3 unswapped(Vec3 v, uint32_t axisZ) {
    return {select(axisZ == 0, v.z, v.x), select(axisZ == 0, v.x, select(axisZ == 1, v.z, v.y)),
            select(axisZ == 2, v.z, v.y)};
  }
};

}  // namespace tessera
