// The lobes that every material has. Directions point away from the surface, in a frame whose z is the normal.
#pragma once

#include "kernel/base/vec.h"

namespace tessera {

struct Scattering {
  /// The BSDF times the cosine of the incoming direction.
  Vec3 value;
  /// Per steradian.
  float pdf;
};

struct LambertLobe {
  Vec3 albedo;

  HOST_DEVICE Scattering evaluate(Vec3 wi) const { return {albedo * (wi.z / kPi), wi.z / kPi}; }

  HOST_DEVICE static Vec3 sample(Vec2 u) {
    const Vec2 around = onCircle(u.y) * sqrtf(u.x);
    return {around.x, around.y, sqrtf(1.0F - u.x)};
  }
};

HOST_DEVICE float schlickWeight(float cosine) {
  const float grazing = greater(1.0F - cosine, 0.0F);
  return squared(squared(grazing)) * grazing;
}

/// A dielectric's reflectance head-on, from the ratio of the two indices.
HOST_DEVICE float headOnReflectance(float eta) { return squared((eta - 1.0F) / (eta + 1.0F)); }

/// Trowbridge-Reitz microfacets with height-correlated masking, as glTF 2.0 gives them.
struct Ggx {
  /// The least alpha at which a half vector in floats still resolves the peak.
  static constexpr float kMinAlpha = 4e-4F;

  float alphaX, alphaY;

  /// Anisotropy widens it along x, as KHR_materials_anisotropy says.
  HOST_DEVICE static Ggx of(float roughness, float anisotropy = 0.0F) {
    const float alpha = greater(squared(roughness), kMinAlpha);
    return {anisotropy > 0.0F ? mix(alpha, 1.0F, squared(anisotropy)) : alpha, alpha};
  }

  HOST_DEVICE Ggx widened(float alpha) const { return {greater(alphaX, alpha), greater(alphaY, alpha)}; }

  HOST_DEVICE float density(Vec3 facet) const {
    // Written with x and y, since 1 - z * z is all rounding error near a sharp peak.
    const float ellipse = squared(facet.x / alphaX) + squared(facet.y / alphaY) + squared(facet.z);
    return 1.0F / (kPi * alphaX * alphaY * squared(ellipse));
  }

  HOST_DEVICE Vec3 stretched(Vec3 w) const { return {w.x * alphaX, w.y * alphaY, w.z}; }

  /// Of a mirror facet: the density with which the direction is drawn, and the value with no Fresnel term.
  struct Mirroring {
    float value, pdf;
  };

  HOST_DEVICE Mirroring mirroring(Vec3 wo, Vec3 wi, Vec3 facet) const {
    const float halfDensity = 0.5F * density(facet);
    const float out = length(stretched(wo));
    const float cosine = fabsf(wi.z);
    return {halfDensity * cosine / (cosine * out + wo.z * length(stretched(wi))), halfDensity / (wo.z + out)};
  }

  /// A visible normal, drawn from a spherical cap (Dupuy and Benyoub 2023).
  HOST_DEVICE Vec3 sampleFacet(Vec3 wo, Vec2 u) const {
    const Vec3 view = normalize(stretched(wo));
    const float height = (1.0F - u.x) * (1.0F + view.z);
    const Vec2 around = onCircle(u.y) * otherLeg(height - view.z);
    return normalize(stretched({around.x + view.x, around.y + view.y, height}));
  }
};

/// Reflection off those, with Schlick's Fresnel.
struct GgxLobe {
  Vec3 f0, f90;
  Ggx facets;

  HOST_DEVICE Scattering evaluate(Vec3 wo, Vec3 wi) const {
    const Vec3 facet = normalize(wo + wi);
    const Ggx::Mirroring mirroring = facets.mirroring(wo, wi, facet);
    return {mix(f0, f90, schlickWeight(dot(wo, facet))) * mirroring.value, mirroring.pdf};
  }

  /// It may end under the surface.
  HOST_DEVICE Vec3 sample(Vec3 wo, Vec2 u) const { return reflect(wo, facets.sampleFacet(wo, u)); }

  /// `shares` is from `AlbedoTables::ggxShares`.
  HOST_DEVICE Vec3 albedo(Vec2 shares) const { return f0 * shares.x + f90 * shares.y; }
};

}  // namespace tessera
