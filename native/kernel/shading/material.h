// A material's values at one point, with its textures applied.
#pragma once

#include "kernel/base/tally.h"
#include "kernel/bsdf/layered_bsdf.h"
#include "kernel/shading/surface.h"

namespace tessera {

/// The share of rays that a surface stops, by its alpha mode. It reads the finest level, so that all rays agree on
/// where the holes are.
template <typename PlaceIn>
HOST_DEVICE float coverageOf(const Material& material, const MeshPoint& point, PlaceIn placeIn) {
  if (material.alphaMode == AlphaMode::kOpaque) return 1.0F;
  float alpha = material.opacity;
  if (mayUse(Feature::kVertexColors) && point.mesh->colors != nullptr) alpha *= point.interpolate(point.mesh->colors).w;
  const TextureSlot& map = material.maps[kOpacityMap];
  if (material.hasMap(kOpacityMap)) alpha *= scalarOf(map, lookUp(map, placeIn(map), 0));
  if (material.alphaMode == AlphaMode::kMask) return alpha >= material.alphaCutoff ? 1.0F : 0.0F;
  return clamp(alpha, 0.0F, 1.0F);
}

HOST_DEVICE float coverageAt(const Material& material, const Instance& instance, const MeshPoint& point) {
  return coverageOf(material, point, [&](const TextureSlot& map) {
    return material.isTriplanar() ? point.projectedPlace(instance) : point.footprint(map.uvSet, 0.0F).uv;
  });
}

/// Reads a surface's material through a ray cone.
class MaterialReader {
 public:
  /// The cone covers `coneArea` square metres of the surface; 0 reads the finest levels.
  HOST_DEVICE MaterialReader(const Surface& surface, float coneArea, float dither)
      : surface_(surface),
        material_(*surface.material),
        share_(coneArea > 0.0F ? coneArea / surface.area : 0.0F),
        dither_(dither),
        firstFootprint_(material_.isTriplanar() ? Footprint{surface.projectedPlace(), coneArea}
                                                : surface.point.footprint(0, share_)) {}

  HOST_DEVICE Vec3 baseColor() const {
    const Vec4* colors = ifUsed(Feature::kVertexColors, surface_.point.mesh->colors);
    const Vec3 painted = color(material_.baseColor, kBaseColorMap);
    if (surface_.isOffTriangles()) return painted * surface_.own.tint;
    return colors != nullptr ? painted * surface_.point.interpolate(colors).xyz() : painted;
  }

  HOST_DEVICE float coverage() const {
    return coverageOf(material_, surface_.point, [this](const TextureSlot& map) { return footprintOf(map).uv; });
  }

  /// Radiance that leaves in a direction whose cosine with the front's normal is `frontCosine`.
  HOST_DEVICE Vec3 emission(float frontCosine) const {
    if (!material_.emits() || (frontCosine < 0.0F && !material_.doubleSided)) return {};
    return material_.emission * texel(kEmissiveMap).xyz() * underCoat(frontCosine);
  }

  /// The share of light that crosses the clear coat.
  HOST_DEVICE float underCoat(float cosine) const {
    return 1.0F - clearcoat() * mix(0.04F, 1.0F, schlickWeight(fabsf(cosine)));
  }

  HOST_DEVICE float transmission() const {
    return scalar(ifUsed(Feature::kTransmission, material_.layers.transmission), kTransmissionMap);
  }
  HOST_DEVICE float clearcoat() const {
    return scalar(ifUsed(Feature::kClearcoat, material_.layers.clearcoat), kClearcoatMap);
  }
  HOST_DEVICE float metallic() const { return scalar(material_.metallic, kMetallicMap); }

  HOST_DEVICE MaterialValues values() const {
    const Vec4 roughnessTexel = texel(kRoughnessMap);
    const Vec4 metallicTexel = material_.packedMetalRoughness ? roughnessTexel : texel(kMetallicMap);
    return {.baseColor = saturate(baseColor()),
            .metallic = saturate(material_.metallic * channelOf(kMetallicMap, metallicTexel)),
            .roughness = saturate(material_.roughness * channelOf(kRoughnessMap, roughnessTexel)),
            .specular = scalar(material_.specular, kSpecularMap),
            .specularColor = color(material_.specularColor, kSpecularColorMap),
            .ior = material_.ior};
  }

  /// All but what depends on the path: `eta`, the coat's normal, and anisotropy.
  HOST_DEVICE LayerValues layers() const {
    const MaterialLayers& factors = material_.layers;
    const float nanometres = mix(factors.thinnestFilm, factors.thickestFilm, scalar(1.0F, kIridescenceThicknessMap));
    return {.transmission = transmission(),
            .diffuseTransmission =
                scalar(ifUsed(Feature::kDiffuseTransmission, factors.diffuseTransmission), kDiffuseTransmissionMap),
            .diffuseTransmissionColor = saturate(color(factors.diffuseTransmissionColor, kDiffuseTransmissionColorMap)),
            .clearcoat = clearcoat(),
            .clearcoatRoughness = scalar(factors.clearcoatRoughness, kClearcoatRoughnessMap),
            .sheenColor = ifUsed(Feature::kSheen, saturate(color(factors.sheenColor, kSheenColorMap))),
            .sheenRoughness = scalar(factors.sheenRoughness, kSheenRoughnessMap),
            .iridescence = mayUse(Feature::kIridescence) && nanometres > 0.0F
                               ? scalar(factors.iridescence, kIridescenceMap)
                               : 0.0F,
            .film = {factors.iridescenceIor, nanometres}};
  }

  /// The direction in which highlights stretch, and as its length the strength.
  HOST_DEVICE Polar anisotropy() const {
    const TextureSlot& slot = material_.maps[kAnisotropyMap];
    const Vec4 stored = material_.hasMap(kAnisotropyMap) ? texel(kAnisotropyMap) : Vec4{1, 0.5F, 1, 1};
    const Vec2 along{2.0F * stored.x - 1.0F, 2.0F * stored.y - 1.0F};
    const Vec2 turn{cosf(material_.layers.anisotropyRotation), sinf(material_.layers.anisotropyRotation)};
    const Frame frame = surface_.tangentFrame(surface_.smoothNormal(), slot.uvSet);
    return {frame.toWorld({along.x * turn.x - along.y * turn.y, along.x * turn.y + along.y * turn.x, 0.0F}),
            saturate(material_.layers.anisotropy * stored.z)};
  }

  /// These three are on the front side.
  HOST_DEVICE Vec3 shadingNormal() const { return mappedNormal(kNormalMap, material_.normalScale); }
  HOST_DEVICE Vec3 coatNormal() const {
    return mappedNormal(kClearcoatNormalMap, material_.layers.clearcoatNormalScale);
  }

  HOST_DEVICE Vec3 bumpedNormal() const {
    const Vec3 normal = shadingNormal();
    const TextureSlot& slot = material_.maps[kBumpMap];
    if (!material_.hasMap(kBumpMap)) return normal;
    const Footprint footprint = footprintOf(slot);
    const uint32_t level = levelFor(slot, footprint.area, dither_);
    countRead(slot.texture->reads + level);
    // The slopes are taken over one texel, in the mesh's own UVs.
    const auto width = static_cast<float>(greater(slot.texture->width >> level, 1U));
    const float step = 0.5F / (width * sqrtf(greater(areaScaleOf(slot), 1e-12F)));
    const auto slopeAlong = [&](Vec2 offset) {
      const auto heightAt = [&](Vec2 uv) { return scalarOf(slot, lookUp(slot, uv, level)); };
      return (heightAt(footprint.uv + offset) - heightAt(footprint.uv - offset)) * width * material_.layers.bumpScale;
    };
    return tilted(normal, slot.uvSet, {-slopeAlong({step, 0.0F}), slopeAlong({0.0F, step}), 1.0F});
  }

 private:
  HOST_DEVICE Vec3 mappedNormal(TextureRole role, float scale) const {
    const Vec3 smooth = surface_.smoothNormal();
    const TextureSlot& slot = material_.maps[role];
    if (!material_.hasMap(role)) return smooth;
    const Vec3 stored = texel(role).xyz() * 2.0F - splat(1.0F);
    return tilted(smooth, slot.uvSet, {stored.x * scale, stored.y * (slot.invert ? -scale : scale), stored.z});
  }

  HOST_DEVICE Vec3 tilted(Vec3 normal, uint32_t uvSet, Vec3 local) const {
    const Vec3 result = toPolar(surface_.tangentFrame(normal, uvSet).toWorld(local), normal).direction;
    return dot(result, surface_.normal) > 0.0F ? result : normal;
  }

  HOST_DEVICE float scalar(float factor, TextureRole role) const {
    return factor > 0.0F ? saturate(factor * channelOf(role, texel(role))) : 0.0F;
  }

  HOST_DEVICE float channelOf(TextureRole role, Vec4 stored) const {
    return mayUse(featureOf(role)) ? scalarOf(material_.maps[role], stored) : 1.0F;
  }

  HOST_DEVICE Vec3 color(Vec3 factor, TextureRole role) const { return factor * texel(role).xyz(); }

  HOST_DEVICE Vec4 texel(TextureRole role) const {
    return material_.hasMap(role) ? texelOf(material_.maps[role]) : Vec4{1, 1, 1, 1};
  }

  HOST_DEVICE Footprint footprintOf(const TextureSlot& slot) const {
    return ifUsed(Feature::kOtherUvSets, slot.uvSet) == 0 ? firstFootprint_
                                                          : surface_.point.footprint(slot.uvSet, share_);
  }

  HOST_DEVICE_LARGE Vec4 texelOf(const TextureSlot& slot) const {
    const Footprint footprint = footprintOf(slot);
    const uint32_t level = levelFor(slot, footprint.area, dither_);
    countRead(slot.texture->reads + level);
    return lookUp(slot, footprint.uv, level);
  }

  const Surface& surface_;
  const Material& material_;
  float share_;
  float dither_;
  Footprint firstFootprint_;
};

}  // namespace tessera
