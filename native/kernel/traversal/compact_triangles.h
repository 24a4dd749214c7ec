// The compact layout: a tree holds only each triangle's tag, and the corners come from the mesh that shading reads.
#pragma once

#include "kernel/traversal/triangle.h"

namespace tessera {

struct Corners {
  uint32_t a, b, c;
};

struct IndexedTriangles {
  const Vec3* positions;
  const Corners* triangles;
  /// In the tree's order.
  const uint32_t* tags;

  /// What stands for it in place of a tree's shapes: its address, made odd.
  HOST_DEVICE static const Vec4* asShapes(const IndexedTriangles* mesh) {
    return reinterpret_cast<const Vec4*>(reinterpret_cast<const char*>(mesh) + 1);
  }

  /// Null if they are plain triangles.
  HOST_DEVICE static const IndexedTriangles* behind(const Vec4* shapes) {
    if (reinterpret_cast<uintptr_t>(shapes) % 2 == 0) return nullptr;
    return reinterpret_cast<const IndexedTriangles*>(reinterpret_cast<const char*>(shapes) - 1);
  }
};

/// A triangle in whichever layout its mesh has. Both give the same bits.
struct AnyTriangle {
  using Probe = Triangle::Probe;
  using Seen = Triangle::Seen;
  static constexpr uint32_t kQuads = Triangle::kQuads;

  HOST_DEVICE static Seen seen(ShapePlace place, const Probe& ray) {
    const IndexedTriangles* mesh = IndexedTriangles::behind(place.shapes);
    if (mesh == nullptr) return Triangle::seen(place, ray);
    const uint32_t tag = loadConstant(mesh->tags + place.quad / kQuads);
    const Corners corners = mesh->triangles[tag % kMaxMeshShapes];
    const auto row = [&](uint32_t axis) {
      const auto at = [&](uint32_t vertex) { return loadConstant(&mesh->positions[vertex].x + axis); };
      return Vec3{at(corners.a), at(corners.b), at(corners.c)};
    };
    return Triangle::seen(row(ray.axisX()), row(ray.axisY()), {row(ray.axisZ), tag}, ray);
  }

  static void fetchAhead(ShapePlace place) {
    const IndexedTriangles* mesh = IndexedTriangles::behind(place.shapes);
    mesh == nullptr ? Triangle::fetchAhead(place) : prefetch(mesh->tags + place.quad / kQuads);
  }
};

}  // namespace tessera
