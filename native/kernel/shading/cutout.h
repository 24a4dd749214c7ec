#pragma once

#include "kernel/base/hash.h"
#include "kernel/shading/surface.h"
#include "kernel/traversal/traversal.h"

namespace tessera {

/// Applies glTF's alpha modes during traversal. It reads the finest level, so that all rays agree on where holes are.
struct AlphaTest {
  SceneView scene;

  template <typename Query>
  HOST_DEVICE bool stops(const Query& query, const Candidate& candidate) const {
    if ((candidate.cutoutSlots >> candidate.hit.slotModulo32() & 1U) == 0) return true;
    const Hit hit = candidate.asHit();
    const Instance& instance = scene.instances[hit.instance];
    const Material& material = materialOf(scene, instance, hit.primitive);
    if (material.alphaMode == AlphaMode::kOpaque) return true;

    const MeshPoint point = MeshPoint::of(instance, hit);
    float alpha = material.opacity;
    if (point.mesh->colors != nullptr) alpha *= point.interpolate(point.mesh->colors).w;
    const TextureSlot& map = material.maps[kOpacityMap];
    if (map.texture != nullptr) alpha *= scalarOf(map, lookUp(map, point.footprint(map.uvSet, 0.0F), 0.0F));
    if (material.alphaMode == AlphaMode::kMask) return alpha >= material.alphaCutoff;
    return chance(query.ray(), hit) < alpha;
  }

  /// A function of the ray and the triangle alone, so neither the order of visits nor parking changes it.
  HOST_DEVICE static float chance(const Ray& ray, const Hit& hit) {
    const auto fold = [](uint32_t state, Vec3 v) {
      return hash(hash(hash(state, bitCast<uint32_t>(v.x)), bitCast<uint32_t>(v.y)), bitCast<uint32_t>(v.z));
    };
    return toUnitFloat(fold(fold(hash(hash(hit.instance), hit.primitive), ray.origin), ray.direction));
  }
};

}  // namespace tessera
