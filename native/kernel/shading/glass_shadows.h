// Shadow rays that go straight through glass and take its tint.
#pragma once

#include "kernel/shading/cutout.h"

namespace tessera {

/// What a shadow ray has crossed so far. Hits come in the tree's order, and nothing here depends on that.
struct alignas(16) GlassTrail {
  static constexpr uint32_t kRemembered = 11;

  /// Optical depth. Each way out of a solid adds its distance, and each way in takes it away.
  Vec3 depth;
  uint32_t crossings;
  /// As good as a random number of the ray's own.
  uint32_t sumOfHashes;
  /// Of the last crossings. A tree can hold a triangle twice, and it must tint only once.
  float distances[kRemembered];

  HOST_DEVICE void clear() {
    depth = {};
    crossings = sumOfHashes = 0;
  }

  /// False if it was there already.
  HOST_DEVICE bool cross(float t) {
    for (uint32_t index = 0; index < lesser(crossings, uint32_t{kRemembered}); ++index) {
      if (distances[index] == t) return false;
    }
    distances[crossings++ % kRemembered] = t;
    sumOfHashes += hash(bitCast<uint32_t>(t));
    return true;
  }

  /// Multiples of 2^-14 have exact sums up to 1,024.
  HOST_DEVICE void deepen(Vec3 more) { depth = depth + (more + splat(768.0F) - splat(768.0F)); }
};

/// The lowest bit of a shadow ray's `pixel` says whether glass stops it.
enum ShadowKind : uint8_t { kStoppedByGlass, kPassesGlass };

/// An alpha test that also lets rays through glass.
template <bool WithEffects>
struct GlassTestOf {
  MixedAlphaTest alpha;
  /// With effects, it is null if all glass stops all rays.
  GlassTrail* trails;

  template <typename Query>
  HOST_DEVICE bool stops(const Query& query, const Candidate& candidate) const {
    if (!alpha.stops(query, candidate)) return false;
    if (WithEffects && (!mayUse(Feature::kTransmission) || trails == nullptr)) return true;
    if ((candidate.cutoutSlots >> candidate.hit.slotModulo32() & 1U) == 0) return true;
    const Hit hit = candidate.asHit();
    const SceneView& scene = alpha.meshes.scene;
    const Instance& instance = scene.instances[hit.instance];
    if (WithEffects && isA<GeometryKind::kStrands>(instance.kind)) return true;
    const bool onCloud = isCloud(instance);
    const Material& material = onCloud ? onlyMaterialOf(scene, instance) : materialOf(scene, instance, hit.primitive);
    if (material.layers.transmission <= 0.0F || material.layers.unlit || material.layers.scatters) return true;
    const Ray ray = query.ray();
    if ((ray.pixel & kPassesGlass) == 0) return true;
    // A cloud tints once, however many of its discs overlap.
    if (!trails[query.index].cross(onCloud ? -static_cast<float>(hit.instance) : candidate.hit.t)) return false;

    const float time = WithEffects ? timeOfShadow(ray) : kTimeless;
    const Surface surface = onCloud ? CloudHit(scene, hit, time).surface(ray.direction) : surfaceAt(scene, hit, time);
    const Polar path = toPolar(ray.direction, {});
    const float cosine = dot(path.direction, surface.normal);
    const Vec3 tint = tintOf(surface, fabsf(cosine));
    Vec3 depth = perChannel(tint, [](float share) { return -logf(greater(share, 1e-9F)); });
    if (material.layers.medium != 0 && !onCloud)
      depth = depth + material.layers.absorption * copysignf(candidate.hit.t * path.length, cosine);
    trails[query.index].deepen(depth);
    return !(largest(tint) > 0.0F);
  }

  HOST_DEVICE static Vec3 tintOf(const Surface& surface, float cosine) {
    const Material& material = *surface.material;
    const MaterialReader reader(surface, 0.0F, 0.0F);
    const float fresnel = material.layers.solid ? dielectricReflectance(cosine, material.medium().ior)
                                                : mix(headOnReflectance(material.ior), 1.0F, schlickWeight(cosine));
    const float passed = reader.transmission() * (1.0F - reader.metallic()) * reader.underCoat(cosine);
    return saturate(reader.baseColor()) * (passed * (1.0F - saturate(material.specular) * fresnel));
  }
};

using GlassTest = GlassTestOf<false>;

}  // namespace tessera
