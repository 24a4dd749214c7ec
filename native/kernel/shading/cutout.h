#pragma once

#include "kernel/base/hash.h"
#include "kernel/shading/cloud_surface.h"
#include "kernel/shading/material.h"
#include "kernel/traversal/traversal.h"

namespace tessera {

/// Applies glTF's alpha modes during traversal.
struct AlphaTest {
  SceneView scene;

  template <typename Query>
  HOST_DEVICE bool stops(const Query& query, const Candidate& candidate) const {
    if ((candidate.cutoutSlots >> candidate.hit.slotModulo32() & 1U) == 0) return true;
    const Hit hit = candidate.asHit();
    const Instance& instance = scene.instances[hit.instance];
    const Material& material = materialOf(scene, instance, hit.primitive);
    if (const Texture* map = material.maps[kOpacityMap].texture) countRead(map->reads);
    const float coverage = coverageAt(material, instance, MeshPoint::of(instance, hit));
    if (coverage <= 0.0F || coverage >= 1.0F) return coverage >= 1.0F;
    return chance(query.ray(), hit) < coverage;
  }

  /// A function of the ray and the triangle alone, so neither the order of visits nor parking changes it.
  HOST_DEVICE static float chance(const Ray& ray, const Hit& hit) {
    return toUnitFloat(hashOf(ray, hash(hash(hit.instance), hit.primitive)));
  }
};

/// The same in a scene that may have clouds or strands. Their shapes overlap, so a ray passes all of an instance's or
/// none.
struct MixedAlphaTest {
  AlphaTest meshes;

  template <typename Query>
  HOST_DEVICE bool stops(const Query& query, const Candidate& candidate) const {
    if (candidate.cutoutSlots == 0) return true;
    const Instance& instance = meshes.scene.instances[candidate.instance];
    if (!mayUseOtherShapes() || hasTriangles(instance.kind)) return meshes.stops(query, candidate);
    const Material& material = onlyMaterialOf(meshes.scene, instance);
    if (material.alphaMode == AlphaMode::kOpaque) return true;
    if (material.alphaMode == AlphaMode::kMask) return material.opacity >= material.alphaCutoff;
    return AlphaTest::chance(query.ray(), {0.0F, 0.0F, 0, candidate.instance}) < material.opacity;
  }
};

}  // namespace tessera
