// Shadow rays that go straight through glass and take its tint.
#pragma once

#include "kernel/shading/cutout.h"

namespace tessera {

/// What a shadow ray has crossed so far.
struct GlassTrail {
  /// Hashes of the last eight distances. A tree can hold a triangle twice, and it must tint only once.
  struct alignas(16) Crossings {
    uint32_t pairs[4];

    /// False if it was there already.
    HOST_DEVICE bool add(float t) {
      const uint32_t mark = hash(bitCast<uint32_t>(t)) >> 16 | 1U;
      bool seen = false;
      uint32_t carried = mark;
      UNROLL
      for (uint32_t& pair : pairs) {
        seen = seen || pair >> 16 == mark || (pair & 0xFFFFU) == mark;
        const uint32_t oldest = pair >> 16;
        pair = pair << 16 | carried;
        carried = oldest;
      }
      return !seen;
    }
  };

  Crossings* crossings;
  /// Optical depth. Hits come in any order, so each way out of a solid adds its distance and each way in takes it away.
  Vec4* depths;
};

/// The `pixel` of a shadow ray says whether glass stops it.
enum ShadowKind : uint8_t { kStoppedByGlass, kPassesGlass };

/// An alpha test that also lets rays through glass.
struct GlassTest {
  AlphaTest alpha;
  GlassTrail trail;

  template <typename Query>
  HOST_DEVICE bool stops(const Query& query, const Candidate& candidate) const {
    if (!alpha.stops(query, candidate)) return false;
    if ((candidate.cutoutSlots >> candidate.hit.slotModulo32() & 1U) == 0) return true;
    const Hit hit = candidate.asHit();
    const Material& material = materialOf(alpha.scene, alpha.scene.instances[hit.instance], hit.primitive);
    if (material.layers.transmission <= 0.0F || material.layers.unlit) return true;
    const Ray ray = query.ray();
    if (ray.pixel != kPassesGlass) return true;
    GlassTrail::Crossings crossings = trail.crossings[query.index];
    if (!crossings.add(candidate.hit.t)) return false;
    trail.crossings[query.index] = crossings;

    const Surface surface = Surface::at(alpha.scene, hit);
    const Polar path = toPolar(ray.direction, {});
    const float cosine = dot(path.direction, surface.normal);
    const Vec3 tint = tintOf(surface, fabsf(cosine));
    Vec3 depth = perChannel(tint, [](float share) { return -logf(greater(share, 1e-9F)); });
    if (material.layers.medium != 0)
      depth = depth + material.layers.absorption * copysignf(candidate.hit.t * path.length, cosine);
    // Multiples of 2^-14 have exact sums up to 1,024, so the order of the hits, which follows the tree, does not show.
    depth = depth + splat(768.0F) - splat(768.0F);
    trail.depths[query.index] = trail.depths[query.index] + withAlpha(depth, 0.0F);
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

}  // namespace tessera
