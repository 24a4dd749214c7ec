#pragma once

#include "kernel/shading/lobes.h"
#include "kernel/shading/material.h"

namespace tessera {

/// glTF's mix of a metal and a coated diffuse base, for one outgoing direction `wo` with wo.z > 0.
/// It neither gains nor loses energy when white: the base gets what the coat does not reflect.
class Bsdf {
 public:
  HOST_DEVICE Bsdf(const MaterialValues& material, Vec3 wo, const Vec2* albedoTable) : wo_(wo) {
    const Vec2 albedo = ggxAlbedo(albedoTable, lesser(wo.z, 1.0F), material.roughness);
    // Gives a rough metal the energy of multiple scattering back (Turquin 2019).
    const Vec3 gain = splat(1.0F) + material.baseColor * (1.0F / (albedo.x + albedo.y) - 1.0F);
    const Vec3 coatF0 = material.dielectricF0 * material.specular;
    const float coatAlbedo = largest(coatF0) * albedo.x + material.specular * albedo.y;
    specular_ = {mix(coatF0, material.baseColor * gain, material.metallic),
                 mix(splat(material.specular), gain, material.metallic), GgxLobe::alphaOf(material.roughness)};
    diffuse_ = {material.baseColor * ((1.0F - material.metallic) * greater(1.0F - coatAlbedo, 0.0F))};

    // A faint coat mirrors bright lights, so it is drawn more often than its energy alone would ask.
    const float specularWeight = sqrtf(largest(specular_.f0 * albedo.x + specular_.f90 * albedo.y));
    const float diffuseWeight = sqrtf(largest(diffuse_.albedo));
    specularChance_ = diffuseWeight > 0.0F ? specularWeight / (specularWeight + diffuseWeight) : 1.0F;
  }

  HOST_DEVICE Scattering evaluate(Vec3 wi) const {
    if (!(wi.z > 0.0F)) return {};
    const Scattering diffuse = diffuse_.evaluate(wi);
    const Scattering specular = specular_.evaluate(wo_, wi);
    return {diffuse.value + specular.value, mix(diffuse.pdf, specular.pdf, specularChance_)};
  }

  struct Sample {
    Vec3 wi;
    /// The width of the lobe that was drawn, as GGX's alpha.
    float alpha;
  };

  /// Draws a direction with the density that `evaluate` gives.
  HOST_DEVICE Sample sample(float lobe, Vec2 u) const {
    if (lobe < specularChance_) return {specular_.sample(wo_, u), specular_.alpha};
    return {LambertLobe::sample(u), 1.0F};
  }

 private:
  Vec3 wo_;
  LambertLobe diffuse_{};
  GgxLobe specular_{};
  float specularChance_ = 0.0F;
};

/// Bends a shading normal just enough that the mirror direction stays above the real surface, whose normal is
/// `plane`. Otherwise silhouettes and steep normal maps turn black.
HOST_DEVICE Vec3 keepReflectionAbove(Vec3 shading, Vec3 plane, Vec3 wo) {
  const Vec3 mirrored = shading * (2.0F * dot(shading, wo)) - wo;
  const float shortfall = lesser(0.9F * dot(wo, plane), 0.02F) - dot(mirrored, plane);
  if (shortfall <= 0.0F) return shading;
  return toPolar(wo + toPolar(mirrored + plane * shortfall, plane).direction, plane).direction;
}

}  // namespace tessera
