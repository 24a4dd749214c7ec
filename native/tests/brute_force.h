// Tests every ray against every triangle, with the arithmetic of the device under test.
#pragma once

#include "kernel/traversal/triangle.h"

namespace tessera {

struct BruteInstance {
  Affine worldToMesh;
  const Triangle* triangles;
  uint32_t triangleCount;
};

struct BruteForce {
  const BruteInstance* instances;
  uint32_t instanceCount;
  RayQueue rays;
  uint32_t rayCount;
  Hit* hits;

  static const void* cudaEntry();

  HOST_DEVICE void trace(uint32_t index) const {
    const Ray ray = rays.load(index);
    Hit best{0, 0, kNone, kNone};
    float tMax = ray.tMax;
    for (uint32_t instance = 0; instance < instanceCount; ++instance) {
      const BruteInstance& mesh = instances[instance];
      const auto probe =
          Triangle::Probe::of(mesh.worldToMesh.point(ray.origin), mesh.worldToMesh.vector(ray.direction));
      for (uint32_t primitive = 0; primitive < mesh.triangleCount; ++primitive) {
        intersect<Triangle>(Triangle::placeOf(mesh.triangles, primitive), probe, tMax, [&](const ShapeHit& hit) {
          if (hit.t < tMax || best.instance == kNone) best = {hit.u, hit.v, primitive, instance};
          tMax = hit.t;
        });
      }
    }
    hits[index] = best;
  }
};

}  // namespace tessera
