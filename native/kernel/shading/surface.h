// The geometry at a point of a mesh.
#pragma once

#include "kernel/shading/texture.h"
#include "kernel/shading/triplanar.h"

namespace tessera {

/// A point on a mesh's triangle, from which vertex attributes are read.
struct MeshPoint {
  const MeshView* mesh;
  Corners corners;
  float u, v;

  HOST_DEVICE static MeshPoint of(const Instance& instance, const Hit& hit) {
    return {instance.mesh, instance.mesh->triangles[hit.primitive], hit.u, hit.v};
  }

  template <typename T>
  HOST_DEVICE T interpolate(const T* values) const {
    return scaleAdd(values[corners.a], 1.0F - u - v, scaleAdd(values[corners.b], u, values[corners.c] * v));
  }

  HOST_DEVICE const Vec2* uvs(uint32_t uvSet) const { return mesh->uvs[ifUsed(Feature::kOtherUvSets, uvSet)]; }

  /// For a cone that covers `share` of the triangle.
  HOST_DEVICE Footprint footprint(uint32_t uvSet, float share) const {
    const Vec2* values = uvs(uvSet);
    if (values == nullptr) return {};
    const Vec2 first = values[corners.a];
    const Vec2 edge1 = values[corners.b] - first;
    const Vec2 edge2 = values[corners.c] - first;
    return {scaleAdd(edge2, v, scaleAdd(edge1, u, first)), 0.5F * fabsf(cross(edge1, edge2)) * share};
  }

  /// A hash of the point, so that every ray and every map agrees on what it chooses.
  HOST_DEVICE float chance() const { return toUnitFloat(hash(bitCast<uint32_t>(u), bitCast<uint32_t>(v))); }

  HOST_DEVICE Projection projection(const Instance& instance) const {
    const Vec3 a = mesh->positions[corners.a];
    Vec3 normal = mesh->normals != nullptr ? interpolate(mesh->normals) : Vec3{};
    if (dot(normal, normal) == 0.0F) normal = cross(mesh->positions[corners.b] - a, mesh->positions[corners.c] - a);
    normal = toPolar(instance.meshToWorld.normal(normal), {0, 1, 0}).direction;
    return Projection::facing(instance.mirrored ? -normal : normal, chance());
  }

  /// Measured from the mesh's origin, so the image goes along when the object moves.
  HOST_DEVICE_LARGE Vec2 projectedPlace(const Instance& instance) const {
    return projection(instance).placeOf(instance.meshToWorld.vector(interpolate(mesh->positions)));
  }
};

HOST_DEVICE const Material& materialOf(const SceneView& scene, const Instance& instance, uint32_t primitive) {
  return scene.materials[scene.slotMaterials[instance.firstSlot + instance.mesh->materialSlots[primitive]]];
}

/// Of an instance that is no mesh.
HOST_DEVICE const Material& onlyMaterialOf(const SceneView& scene, const Instance& instance) {
  return scene.materials[scene.slotMaterials[instance.firstSlot]];
}

/// In world space.
struct Surface {
  /// What it has in place of a still mesh's attributes.
  struct Own {
    /// With kAll, it lies on no triangle.
    enum Extent : uint8_t { kNothing, kNormal, kAll } extent;
    Vec3 smoothNormal, tint;
  };

  const Instance* instance;
  const Material* material;
  MeshPoint point;
  Vec3 position;
  Vec3 edge1, edge2;
  /// Of the triangle's plane, towards its front.
  Vec3 normal;
  float area;
  /// A ray that starts this far off the plane cannot meet the triangle through rounding.
  float clearance;
  Own own{};

  HOST_DEVICE static Surface at(const SceneView& scene, const Hit& hit) {
    const Instance& instance = scene.instances[hit.instance];
    const MeshPoint point = MeshPoint::of(instance, hit);
    const Vec3* positions = point.mesh->positions;
    return between(scene, hit, instance.meshToWorld, positions[point.corners.a], positions[point.corners.b],
                   positions[point.corners.c]);
  }

  /// With the triangle's corners at these places of the mesh's space.
  HOST_DEVICE static Surface between(const SceneView& scene, const Hit& hit, Affine transform, Vec3 a, Vec3 b, Vec3 c) {
    const Instance& instance = scene.instances[hit.instance];
    const Vec3 edge1 = transform.vector(b - a);
    const Vec3 edge2 = transform.vector(c - a);
    const Polar plane = toPolar(cross(edge1, edge2), {0, 1, 0});

    // Eight roundings of what goes into the position, and of the triangle's size, which the ray test works with.
    const Vec3 magnitude = transform.magnitude(greater(absolute(a), greater(absolute(b), absolute(c))));
    const float size = largest(greater(absolute(edge1), absolute(edge2))) + instance.crosstalk * largest(magnitude);
    return {.instance = &instance,
            .material = &materialOf(scene, instance, hit.primitive),
            .point = MeshPoint::of(instance, hit),
            .position = transform.point(a + ((b - a) * hit.u + (c - a) * hit.v)),
            .edge1 = edge1,
            .edge2 = edge2,
            .normal = instance.mirrored ? -plane.direction : plane.direction,
            .area = 0.5F * plane.length,
            .clearance = 0x1p-21F * (dot(absolute(plane.direction), magnitude) + size)};
  }

  HOST_DEVICE bool isOffTriangles() const { return mayUseOtherShapes() && own.extent == Own::kAll; }

  /// A normal of any length and sign, as a unit one on the front side.
  HOST_DEVICE Vec3 onFront(Vec3 some) const {
    const Vec3 unit = toPolar(some, normal).direction;
    return dot(unit, normal) < 0.0F ? -unit : unit;
  }

  /// These two are as in MeshPoint.
  HOST_DEVICE Projection projection() const {
    return isOffTriangles() ? Projection::facing(own.smoothNormal, point.chance()) : point.projection(*instance);
  }
  HOST_DEVICE Vec2 projectedPlace() const {
    if (isOffTriangles()) return projection().placeOf(position - instance->meshToWorld.translation());
    return point.projectedPlace(*instance);
  }

  /// The interpolated normal, on the front side.
  HOST_DEVICE Vec3 smoothNormal() const {
    if ((mayUseOtherShapes() || mayUse(Feature::kMotion)) && own.extent != Own::kNothing) return own.smoothNormal;
    if (point.mesh->normals == nullptr) return normal;
    return onFront(instance->meshToWorld.normal(point.interpolate(point.mesh->normals)));
  }

  /// About how far the curved surface that the vertex normals describe strays from the flat triangle. Shadow rays that
  /// start this far off do not draw the facets along a shadow's edge (after Hanika 2021).
  HOST_DEVICE_LARGE float facetDepth() const {
    const Vec3* normals = point.mesh->normals;
    if (normals == nullptr) return 0.0F;
    const auto depthAt = [&](uint32_t corner, Vec3 toNext, Vec3 toLast) {
      const Vec3 smooth = toPolar(instance->meshToWorld.normal(normals[corner]), normal).direction;
      // Normals over 30 degrees off belong to a corner, not a curve: a ray lifted that far would pass its neighbours.
      const float trust = clamp((fabsf(dot(smooth, normal)) - 0.87F) * 20.0F, 0.0F, 1.0F);
      return greater(fabsf(dot(toNext, smooth)), fabsf(dot(toLast, smooth))) * trust;
    };
    return (depthAt(point.corners.a, edge1, edge2) + depthAt(point.corners.b, edge2 - edge1, edge1) +
            depthAt(point.corners.c, edge2, edge2 - edge1)) /
           3.0F;
  }

  /// The frame of a normal map: x along rising u, and y up the image, which is along falling v.
  HOST_DEVICE_LARGE Frame tangentFrame(Vec3 smooth, uint32_t uvSet) const {
    if (material->isTriplanar()) return projection().frameAround(smooth);
    const auto across = [smooth](Vec3 v) { return toPolar(v - smooth * dot(v, smooth), {}); };
    if (mayUse(Feature::kTangents) && point.mesh->tangents != nullptr) {
      const Vec4 stored = point.interpolate(point.mesh->tangents);
      const Polar tangent = across(instance->meshToWorld.vector(stored.xyz()));
      const float hand = (stored.w < 0.0F) != instance->mirrored ? -1.0F : 1.0F;
      if (tangent.length > 0.0F) return {tangent.direction, cross(smooth, tangent.direction) * hand, smooth};
    }

    const Vec2* uvs = point.uvs(uvSet);
    if (uvs == nullptr) return Frame::around(smooth);
    const Vec2 uv1 = uvs[point.corners.b] - uvs[point.corners.a];
    const Vec2 uv2 = uvs[point.corners.c] - uvs[point.corners.a];
    const float winding = copysignf(1.0F, cross(uv1, uv2));
    const Polar tangent = across((edge1 * uv2.y - edge2 * uv1.y) * winding);
    if (tangent.length == 0.0F) return Frame::around(smooth);
    const Vec3 up = (edge1 * uv2.x - edge2 * uv1.x) * winding;
    const Vec3 bitangent = cross(smooth, tangent.direction);
    return {tangent.direction, dot(bitangent, up) < 0.0F ? -bitangent : bitangent, smooth};
  }
};

/// Bends a shading normal just enough that the mirror direction stays above the real surface, whose normal is
/// `plane`. Otherwise silhouettes and steep normal maps turn black.
HOST_DEVICE Vec3 keepReflectionAbove(Vec3 shading, Vec3 plane, Vec3 wo) {
  const Vec3 mirrored = reflect(wo, shading);
  const float shortfall = lesser(0.9F * dot(wo, plane), 0.02F) - dot(mirrored, plane);
  if (shortfall <= 0.0F) return shading;
  return toPolar(wo + toPolar(mirrored + plane * shortfall, plane).direction, plane).direction;
}

}  // namespace tessera
