#pragma once

#include "kernel/bsdf/lobes.h"

namespace tessera {

/// The cosine on the far side of a boundary, where the index is `eta` times this side's. 0 if no light crosses.
HOST_DEVICE float refractedCosine(float cosine, float eta) {
  return sqrtf(greater(1.0F - (1.0F - squared(cosine)) / squared(eta), 0.0F));
}

HOST_DEVICE Vec3 refract(Vec3 wo, Vec3 normal, float eta) {
  const float cosine = dot(wo, normal);
  return normal * (cosine / eta - refractedCosine(cosine, eta)) - wo / eta;
}

/// Fresnel's equations, for light that is not polarised.
HOST_DEVICE float dielectricReflectance(float cosine, float eta) {
  const float beyond = refractedCosine(cosine, eta);
  if (beyond == 0.0F) return 1.0F;
  return 0.5F * (squared((cosine - eta * beyond) / (cosine + eta * beyond)) +
                 squared((eta * cosine - beyond) / (eta * cosine + beyond)));
}

/// The rough boundary of a solid, which reflects and refracts (Walter et al. 2007). Radiance is not scaled by the
/// square of the index: that cancels on the way out again.
struct GlassLobe {
  /// Nearer to 1 than this, rounding hides the facet that refracted a ray.
  static constexpr float kLeastContrast = 0.004F;

  /// Fresnel's curve is stretched to run between these.
  Vec3 f0, f90;
  Vec3 tint;
  Ggx facets;
  float eta;

  HOST_DEVICE Vec3 reflectance(float cosine) const {
    const float plain = dielectricReflectance(cosine, eta);
    const float headOn = headOnReflectance(eta);
    return plain >= 1.0F ? splat(1.0F) : greater(mix(f0, f90, (plain - headOn) / (1.0F - headOn)), splat(0.0F));
  }

  HOST_DEVICE Scattering evaluateReflection(Vec3 wo, Vec3 wi) const {
    const Vec3 facet = normalize(wo + wi);
    const Ggx::Mirroring mirroring = facets.mirroring(wo, wi, facet);
    const Vec3 fresnel = reflectance(dot(wo, facet));
    return {fresnel * mirroring.value, mirroring.pdf * largest(fresnel)};
  }

  HOST_DEVICE Scattering evaluateRefraction(Vec3 wo, Vec3 wi) const {
    const Vec3 sum = wo + wi * eta;
    const Vec3 facet = normalize(sum) * copysignf(1.0F, sum.z);
    const float outCosine = dot(wo, facet);
    const float inCosine = -dot(wi, facet);
    if (!(outCosine > 0.0F && inCosine > 0.0F)) return {};
    const Ggx::Mirroring mirroring = facets.mirroring(wo, wi, facet);
    // Refraction's Jacobian over reflection's.
    const float squeeze = 4.0F * outCosine * inCosine * squared(eta) / dot(sum, sum);
    const float passed = (1.0F - largest(reflectance(outCosine))) * squeeze;
    return {tint * (mirroring.value * passed), mirroring.pdf * passed};
  }

  struct Sample {
    Vec3 wi;
    bool refracted;
  };

  HOST_DEVICE Sample sample(Vec3 wo, Vec2 u, float choice) const {
    // Where the facet hardly matters, the choice gets the better stratified number.
    const bool smooth = facets.alphaX < 0.01F;
    const Vec3 facet = facets.sampleFacet(wo, {smooth ? choice : u.x, u.y});
    if ((smooth ? u.x : choice) < largest(reflectance(dot(wo, facet)))) return {reflect(wo, facet), false};
    return {refract(wo, facet, eta), true};
  }
};

}  // namespace tessera
