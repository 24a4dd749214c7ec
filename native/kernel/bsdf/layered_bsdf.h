#pragma once

#include "kernel/bsdf/basic_bsdf.h"
#include "kernel/bsdf/sheen_lobe.h"
#include "kernel/bsdf/thin_film.h"
#include "kernel/shading/features.h"

namespace tessera {

/// What glTF's other extensions add at one point.
struct LayerValues {
  float transmission = 0;
  /// Of a solid: the far side's index over the near side's. 0 for a thin wall.
  float eta = 0;
  float diffuseTransmission = 0;
  Vec3 diffuseTransmissionColor{1, 1, 1};
  float clearcoat = 0;
  float clearcoatRoughness = 0;
  /// In the BSDF's frame.
  Vec3 clearcoatNormal{0, 0, 1};
  Vec3 sheenColor{0, 0, 0};
  float sheenRoughness = 0;
  float iridescence = 0;
  ThinFilm film{1.3F, 400};
  /// Along the frame's x.
  float anisotropy = 0;
};

/// From the top: a clear coat, sheen, and a mix of metal and dielectric, both under a thin film. What the dielectric
/// does not reflect is diffused back, diffused through, or passed through. Each layer gets the light that those above
/// do not reflect towards `wo`, so a white surface neither gains nor loses energy.
class LayeredBsdf {
 public:
  LayeredBsdf() = default;

  HOST_DEVICE LayeredBsdf(const MaterialValues& material, const LayerValues& layers, Vec3 wo,
                          const AlbedoTables& tables)
      : wo_(wo) {
    float share = 1.0F;
    if (layers.clearcoat > 0.0F) share = addCoat(layers, tables);
    if (largest(layers.sheenColor) > 0.0F) share *= addSheen(layers, share, tables);
    const float solid = layers.eta > 0.0F ? layers.transmission : 0.0F;
    const float dielectric = share * (1.0F - material.metallic);
    addBase(material, layers, share * material.metallic, dielectric * (1.0F - solid), tables);
    if (mayHave(kGlass) && dielectric * solid > 0.0F) addGlass(material, layers, dielectric * solid, tables);

    float total = 0.0F;
    UNROLL
    for (const float chance : chances_) total += chance;
    UNROLL
    for (float& chance : chances_) chance = total > 0.0F ? chance / total : 0.0F;
  }

  /// `side` is where `wi` leaves the real surface. Light that the shading normal would put on the other is lost, so
  /// none leaks.
  HOST_DEVICE_LARGE Scattering evaluate(Vec3 wi, Side side) const {
    Scattering sum{};
    const auto add = [&](Lobe lobe, float scale, auto evaluateLobe) {
      if (!has(lobe)) return;
      const Scattering part = evaluateLobe();
      sum = {sum.value + part.value * scale, sum.pdf + part.pdf * chances_[lobe]};
    };
    if (side == Side::kNear) add(kCoat, 1.0F, [&] { return evaluateCoat(wi); });
    if (side == Side::kNear && wi.z > 0.0F) {
      add(kDiffuse, 1.0F, [&] { return diffuse_.evaluate(wi); });
      add(kSpecular, 1.0F, [&] { return specular_.evaluate(wo_, wi); });
      add(kSheen, 1.0F, [&] { return sheen_.evaluate(wo_, wi); });
      add(kGlass, glassScale_, [&] { return glass_.evaluateReflection(wo_, wi); });
    } else if (side == Side::kFar && wi.z < 0.0F) {
      add(kTranslucent, 1.0F, [&] { return translucent_.evaluate(flipped(wi)); });
      add(kWall, 1.0F, [&] { return wall().evaluate(wo_, flipped(wi)); });
      add(kGlass, glassScale_, [&] { return glass_.evaluateRefraction(wo_, wi); });
    }
    return sum;
  }

  /// With no lobe narrower than this.
  HOST_DEVICE LayeredBsdf widened(float alpha) const {
    LayeredBsdf wide = *this;
    wide.specular_.facets = specular_.facets.widened(alpha);
    wide.glass_.facets = glass_.facets.widened(alpha);
    wide.wallFacets_ = wallFacets_.widened(alpha);
    wide.coatAlpha_ = greater(coatAlpha_, alpha);
    return wide;
  }

  /// Draws a direction with the density that `evaluate` gives. `choice` is between reflection and refraction.
  HOST_DEVICE BsdfSample sample(Vec2 u, float choice) const {
    const Lobe lobe = chooseLobe(u.x);
    if (lobe == kDiffuse) return BsdfSample::near(LambertLobe::sample(u), 1.0F);
    if (mayHave(kTranslucent) && lobe == kTranslucent) return BsdfSample::far(flipped(LambertLobe::sample(u)), 1.0F);
    if (mayHave(kSheen) && lobe == kSheen) return BsdfSample::near(SheenLobe::sample(u), 1.0F);
    if (lobe == kSpecular) return BsdfSample::near(specular_.sample(wo_, u), specular_.facets.alphaX);
    if (mayHave(kWall) && lobe == kWall) return BsdfSample::far(flipped(wall().sample(wo_, u)), wallFacets_.alphaX);
    if (mayHave(kCoat) && lobe == kCoat) {
      const Frame frame = Frame::around(coatNormal_);
      BsdfSample drawn = BsdfSample::near(coat().sample(aboveHorizon(frame.toLocal(wo_)), u), coatAlpha_);
      drawn.wi = frame.toWorld(drawn.wi);
      return drawn;
    }
    if (!mayHave(kGlass) || lobe != kGlass) return {};
    const GlassLobe::Sample drawn = glass_.sample(wo_, u, choice);
    const float alpha = glass_.facets.alphaX;
    return drawn.refracted ? BsdfSample::far(drawn.wi, alpha) : BsdfSample::near(drawn.wi, alpha);
  }

 private:
  enum Lobe : uint8_t { kSpecular, kCoat, kSheen, kDiffuse, kTranslucent, kWall, kGlass, kLobes };
  static constexpr float kCoatF0 = 0.04F;

  HOST_DEVICE static constexpr bool mayHave(Lobe lobe) {
    switch (lobe) {
      case kCoat: return mayUse(Feature::kClearcoat);
      case kSheen: return mayUse(Feature::kSheen);
      case kTranslucent: return mayUse(Feature::kDiffuseTransmission);
      case kWall: return mayUse(Feature::kTransmission);
      case kGlass: return mayUse(Feature::kTransmission) && mayUse(Feature::kSolids);
      default: return true;
    }
  }
  HOST_DEVICE bool has(Lobe lobe) const { return mayHave(lobe) && chances_[lobe] > 0.0F; }

  HOST_DEVICE static Vec3 flipped(Vec3 w) { return {w.x, w.y, -w.z}; }
  HOST_DEVICE GgxLobe coat() const {
    return {splat(kCoatF0 * coatWeight_), splat(coatWeight_), {coatAlpha_, coatAlpha_}};
  }
  /// A thin wall passes light as a mirror would reflect it, on the other side.
  HOST_DEVICE GgxLobe wall() const { return {wallTint_, wallTint_, wallFacets_}; }

  HOST_DEVICE Scattering evaluateCoat(Vec3 wi) const {
    const Frame frame = Frame::around(coatNormal_);
    const Vec3 local = frame.toLocal(wi);
    return local.z > 0.0F ? coat().evaluate(aboveHorizon(frame.toLocal(wo_)), local) : Scattering{};
  }

  /// Stretches what is left of `u` over [0, 1) again.
  HOST_DEVICE Lobe chooseLobe(float& u) const {
    Lobe chosen = kLobes;
    float start = 0.0F;
    float within = 0.0F;
    UNROLL
    for (uint32_t lobe = 0; lobe < kLobes; ++lobe) {
      if (has(static_cast<Lobe>(lobe)) && u >= start) {
        chosen = static_cast<Lobe>(lobe);
        within = (u - start) / chances_[lobe];
      }
      start += chances_[lobe];
    }
    u = lesser(within, kUnderOne);
    return chosen;
  }

  /// This and `addSheen` return the share of the light that goes on down.
  HOST_DEVICE float addCoat(const LayerValues& layers, const AlbedoTables& tables) {
    coatNormal_ = layers.clearcoatNormal;
    coatWeight_ = layers.clearcoat;
    coatAlpha_ = Ggx::of(layers.clearcoatRoughness).alphaX;
    const Vec3 albedo =
        coat().albedo(tables.ggxShares(greater(dot(wo_, coatNormal_), 0.0F), layers.clearcoatRoughness));
    chances_[kCoat] = lobeWeight(albedo);
    return greater(1.0F - albedo.x, 0.0F);
  }

  HOST_DEVICE float addSheen(const LayerValues& layers, float share, const AlbedoTables& tables) {
    const float albedo = tables.sheenAlbedo(wo_.z, layers.sheenRoughness);
    sheen_ = {layers.sheenColor * (share / greater(albedo, 1.0F)), SheenLobe::alphaOf(layers.sheenRoughness)};
    chances_[kSheen] = lobeWeight(sheen_.color * greater(albedo, 1e-3F));
    return 1.0F - largest(layers.sheenColor) * lesser(albedo, 1.0F);
  }

  /// The film's colour is that of the view's angle to the surface, for every facet.
  HOST_DEVICE GgxLobe underFilm(const GgxLobe& lobe, const LayerValues& layers, float share) const {
    if (!mayUse(Feature::kIridescence) || !(layers.iridescence * share > 0.0F)) return lobe;
    const Vec3 film = layers.film.reflectance(wo_.z, lobe.f0);
    return {mix(lobe.f0, film, layers.iridescence), mix(lobe.f90, film, layers.iridescence), lobe.facets};
  }

  HOST_DEVICE void addBase(const MaterialValues& material, const LayerValues& layers, float metalShare,
                           float dielectricShare, const AlbedoTables& tables) {
    const Ggx facets = Ggx::of(material.roughness, layers.anisotropy);
    const Vec2 shares = tables.ggxShares(wo_, material.roughness, layers.anisotropy);
    const GgxLobe metal = underFilm({material.baseColor, splat(1.0F), facets}, layers, metalShare);
    const GgxLobe gloss =
        underFilm({material.dielectricF0(material.ior), splat(material.specular), facets}, layers, dielectricShare);
    const Vec3 gain = multipleScatteringGain(metal.f0, shares) * metalShare;
    specular_ = {metal.f0 * gain + gloss.f0 * dielectricShare, metal.f90 * gain + gloss.f90 * dielectricShare, facets};

    const float below = dielectricShare * greater(1.0F - largest(gloss.albedo(shares)), 0.0F);
    const float passed = layers.eta > 0.0F ? 0.0F : below * layers.transmission;
    diffuse_ = {material.baseColor * ((below - passed) * (1.0F - layers.diffuseTransmission))};
    translucent_ = {layers.diffuseTransmissionColor * ((below - passed) * layers.diffuseTransmission)};
    wallTint_ = material.baseColor * (passed / (shares.x + shares.y));
    wallFacets_ = facets;
    chances_[kSpecular] = lobeWeight(specular_.albedo(shares));
    chances_[kDiffuse] = lobeWeight(diffuse_.albedo);
    chances_[kTranslucent] = ifUsed(Feature::kDiffuseTransmission, lobeWeight(translucent_.albedo));
    chances_[kWall] = ifUsed(Feature::kTransmission, lobeWeight(material.baseColor * passed));
  }

  HOST_DEVICE void addGlass(const MaterialValues& material, const LayerValues& layers, float share,
                            const AlbedoTables& tables) {
    if (fabsf(layers.eta - 1.0F) < GlassLobe::kLeastContrast) {
      // Between equal indices there is no boundary to see, however rough.
      wallTint_ = material.baseColor * share;
      wallFacets_ = Ggx::of(0.0F);
      chances_[kWall] = lobeWeight(wallTint_);
      return;
    }
    const GgxLobe gloss = underFilm(
        {material.dielectricF0(layers.eta), splat(material.specular), Ggx::of(material.roughness)}, layers, share);
    glass_ = {gloss.f0, gloss.f90, material.baseColor, gloss.facets, layers.eta};
    glassScale_ = share / tables.glassAlbedo(wo_.z, material.roughness, layers.eta, material.specular);
    chances_[kGlass] = sqrtf(share);
  }

  Vec3 wo_{};
  float chances_[kLobes]{};
  LambertLobe diffuse_{}, translucent_{};
  GgxLobe specular_{};
  Vec3 wallTint_{};
  Ggx wallFacets_{};
  GlassLobe glass_{};
  float glassScale_ = 0;
  SheenLobe sheen_{};
  Vec3 coatNormal_{};
  float coatWeight_ = 0, coatAlpha_ = 0;
};

}  // namespace tessera
