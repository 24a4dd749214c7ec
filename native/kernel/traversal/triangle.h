// The watertight ray-triangle test of Woop, Benthin and Wald (2013).
#pragma once

#include "kernel/traversal/ray.h"

namespace tessera {

/// a * b - c * d to within two roundings (Kahan), so with the exact sign: two triangles agree on their shared edge.
HOST_DEVICE float differenceOfProducts(float a, float b, float c, float d) {
  const float cd = roundedProduct(c, d);
  return fmaf(a, b, -cd) + fmaf(-c, d, cd);
}

constexpr uint32_t kMaxMeshShapes = 1U << 27;

struct ShapeHit {
  float t, u, v;
  /// The shape's number in its mesh, under five bits for its material slot modulo 32.
  uint32_t tag;

  HOST_DEVICE uint32_t primitive() const { return tag % kMaxMeshShapes; }
  HOST_DEVICE uint32_t slotModulo32() const { return tag / kMaxMeshShapes; }
};

/// Which shape of a mesh, as its tree names it.
struct ShapePlace {
  const Vec4* shapes;
  /// In 16-byte units.
  uint32_t quad;
};

/// Stored axis by axis, so that the test's swap of axes is only a choice of addresses.
struct Triangle {
  /// One coordinate of each of the three corners, and the tag: whichever row comes first has it.
  struct alignas(16) Row {
    Vec3 corners;
    uint32_t tag;
  };
  Row rows[3];

  static constexpr uint32_t kQuads = 3;

  HOST_DEVICE static ShapePlace placeOf(const Triangle* triangles, uint32_t index) {
    return {reinterpret_cast<const Vec4*>(triangles), index * kQuads};
  }

  HOST_DEVICE static Triangle of(Vec3 a, Vec3 b, Vec3 c, uint32_t primitive, uint32_t materialSlot) {
    const uint32_t tag = materialSlot % 32 * kMaxMeshShapes + primitive;
    return {{{{a.x, b.x, c.x}, tag}, {{a.y, b.y, c.y}, tag}, {{a.z, b.z, c.z}, tag}}};
  }

  /// A ray in the space where it runs along z: its origin and shear, with the axes swapped.
  struct Probe {
    Vec3 origin;
    Vec3 shear;
    uint32_t axisZ;

    HOST_DEVICE uint32_t axisX() const { return 1U >> axisZ; }
    HOST_DEVICE uint32_t axisY() const { return 2 - (axisZ >> 1); }
    /// The same, but a loop works those two out each time, and so holds two registers fewer.
    HOST_DEVICE Probe unexpanded() const { return {origin, shear, unhoisted(axisZ)}; }

    HOST_DEVICE static Probe of(Vec3 origin, Vec3 direction) {
      const Vec3 size = absolute(direction);
#ifdef __CUDA_ARCH__
      const bool alongX = size.x >= size.y && size.x >= size.z;
      const bool alongZ = !alongX && size.z > size.y;
      const uint32_t notX = alongZ ? 2 : 1;
      const auto swapped = [=](Vec3 v) {
        const float yOrZ = alongZ ? v.z : v.y;
        return Vec3{alongX ? v.y : v.x, alongZ ? v.y : v.z, alongX ? v.x : yOrZ};
      };
      const uint32_t axisZ = alongX ? 0 : notX;
#else
      // The same by addresses, since a CPU cannot foresee these branches.
      const uint32_t axisZ = (size.z > size.y ? 2U : 1U) * (size.x < greater(size.y, size.z) ? 1U : 0U);
      const auto swapped = [=](Vec3 v) {
        const float axes[]{v.x, v.y, v.z};
        return Vec3{axes[1U >> axisZ], axes[2 - (axisZ >> 1)], axes[axisZ]};
      };
#endif
      const Vec3 d = swapped(direction);
      const float inverseZ = 1.0F / d.z;
      return {swapped(origin), {-d.x * inverseZ, -d.y * inverseZ, inverseZ}, axisZ};
    }
  };

  /// A triangle as a ray sees it.
  struct Seen {
    /// Twice the areas between the ray and each edge.
    Vec3 edges;
    Vec3 depths;
    uint32_t tag;

    /// Two-sided, with edges and corners included.
    HOST_DEVICE bool isCrossed() const { return !(lesser(largest(edges), largest(-edges)) > 0.0F); }

    /// Seen edge-on, the sum is zero and t is NaN, which is within no range.
    HOST_DEVICE ShapeHit hit(const Probe& ray) const {
      const Vec3 weights = edges / (edges.x + edges.y + edges.z);
      return {dot(weights, depths) * ray.shear.z, weights.y, weights.z, tag};
    }
  };

  /// The rows are those of the ray's own x, y and z.
  HOST_DEVICE static Seen seen(Vec3 rowX, Vec3 rowY, Row rowZ, const Probe& ray) {
    const Vec3 z = rowZ.corners - splat(ray.origin.z);
    const auto sheared = [&](Vec3 row, float origin, float shear) {
      const Vec3 c = row - splat(origin);
      return Vec3{fmaf(shear, z.x, c.x), fmaf(shear, z.y, c.y), fmaf(shear, z.z, c.z)};
    };
    const Vec3 x = sheared(rowX, ray.origin.x, ray.shear.x);
    const Vec3 y = sheared(rowY, ray.origin.y, ray.shear.y);
    return {{differenceOfProducts(x.y, y.z, y.y, x.z), differenceOfProducts(x.z, y.x, y.z, x.x),
             differenceOfProducts(x.x, y.y, y.x, x.y)},
            z,
            rowZ.tag};
  }

  HOST_DEVICE static Seen seen(ShapePlace place, const Probe& ray) {
    const auto row = [&](uint32_t axis) {
      return loadConstant(reinterpret_cast<const Row*>(place.shapes) + (place.quad + axis));
    };
    return seen(row(ray.axisX()).corners, row(ray.axisY()).corners, row(ray.axisZ), ray);
  }

  static void fetchAhead(ShapePlace place) { prefetch(reinterpret_cast<const Triangle*>(place.shapes + place.quad)); }
};

/// Calls `found(ShapeHit)` for a hit with 0 < t <= tMax.
template <typename Shape, typename Found>
HOST_DEVICE void intersect(ShapePlace place, const typename Shape::Probe& ray, float tMax, Found found) {
  const typename Shape::Seen outline = Shape::seen(place, ray);
  if (!outline.isCrossed()) return;
  const ShapeHit hit = outline.hit(ray);
  if (hit.t > 0.0F && hit.t <= tMax) found(hit);
}

}  // namespace tessera
