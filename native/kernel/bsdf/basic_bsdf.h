#pragma once

#include "kernel/bsdf/albedo_tables.h"
#include "kernel/bsdf/lobes.h"

namespace tessera {

/// glTF's core material at one point, with KHR_materials_specular and _ior.
struct MaterialValues {
  Vec3 baseColor;
  float metallic;
  float roughness;
  float specular;
  Vec3 specularColor;
  float ior;

  /// The dielectric's reflectance head-on, at a boundary with this ratio of indices.
  HOST_DEVICE Vec3 dielectricF0(float eta) const {
    return lesser(specularColor * headOnReflectance(eta), splat(1.0F)) * specular;
  }
};

/// Which side of the surface a path leaves on.
enum class Side : uint8_t { kNeither, kNear, kFar };

struct BsdfSample {
  Vec3 wi;
  /// The width of the lobe that was drawn, as GGX's alpha.
  float alpha;
  /// kNeither if the lobe lost the path.
  Side side;

  HOST_DEVICE static BsdfSample near(Vec3 wi, float alpha) {
    return {wi, alpha, wi.z > 0.0F ? Side::kNear : Side::kNeither};
  }
  HOST_DEVICE static BsdfSample far(Vec3 wi, float alpha) {
    return {wi, alpha, wi.z < 0.0F ? Side::kFar : Side::kNeither};
  }
};

/// Gives a rough metal the energy of multiple scattering back (Turquin 2019).
HOST_DEVICE Vec3 multipleScatteringGain(Vec3 f0, Vec2 shares) {
  return splat(1.0F) + f0 * (1.0F / (shares.x + shares.y) - 1.0F);
}

/// How often to draw a lobe. A faint one mirrors bright lights, so it is drawn more than its energy alone would ask.
HOST_DEVICE float lobeWeight(Vec3 albedo) { return sqrtf(largest(albedo)); }

/// The mix of a metal and a glossy diffuse base, for one outgoing direction `wo` with wo.z > 0: a LayeredBsdf with no
/// layers, in fewer registers. When white it neither gains nor loses energy.
class BasicBsdf {
 public:
  HOST_DEVICE BasicBsdf(const MaterialValues& material, Vec3 wo, const AlbedoTables& tables) : wo_(wo) {
    diffuse_ = {material.baseColor};
    if (material.metallic + material.specular == 0.0F) return;
    const Vec2 shares = tables.ggxShares(wo.z, material.roughness);
    const Vec3 gain = multipleScatteringGain(material.baseColor, shares);
    const GgxLobe gloss{material.dielectricF0(material.ior), splat(material.specular), Ggx::of(material.roughness)};
    specular_ = {mix(gloss.f0, material.baseColor * gain, material.metallic), mix(gloss.f90, gain, material.metallic),
                 gloss.facets};
    diffuse_ = {material.baseColor *
                ((1.0F - material.metallic) * greater(1.0F - largest(gloss.albedo(shares)), 0.0F))};
    const float specularWeight = lobeWeight(specular_.albedo(shares));
    const float diffuseWeight = lobeWeight(diffuse_.albedo);
    specularChance_ = diffuseWeight > 0.0F ? specularWeight / (specularWeight + diffuseWeight) : 1.0F;
  }

  HOST_DEVICE Scattering evaluate(Vec3 wi, Side side) const {
    if (side != Side::kNear || !(wi.z > 0.0F)) return {};
    const Scattering diffuse = diffuse_.evaluate(wi);
    if (specularChance_ == 0.0F) return diffuse;
    const Scattering specular = specular_.evaluate(wo_, wi);
    return {diffuse.value + specular.value, mix(diffuse.pdf, specular.pdf, specularChance_)};
  }

  /// With no lobe narrower than this.
  HOST_DEVICE BasicBsdf widened(float alpha) const {
    BasicBsdf wide = *this;
    wide.specular_.facets = specular_.facets.widened(alpha);
    return wide;
  }

  /// Draws a direction with the density that `evaluate` gives.
  HOST_DEVICE BsdfSample sample(Vec2 u, float /*choice*/) const {
    if (choose(u.x, specularChance_)) return BsdfSample::near(specular_.sample(wo_, u), specular_.facets.alphaX);
    return BsdfSample::near(LambertLobe::sample(u), 1.0F);
  }

 private:
  Vec3 wo_;
  LambertLobe diffuse_{};
  GgxLobe specular_{};
  float specularChance_ = 0.0F;
};

}  // namespace tessera
