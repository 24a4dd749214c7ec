// A material's values at one point, with its textures applied.
#pragma once

#include "kernel/base/tally.h"
#include "kernel/shading/surface.h"

namespace tessera {

/// The share of rays that a surface stops, by its alpha mode. It reads the finest level, so that all rays agree on
/// where the holes are.
HOST_DEVICE float coverageAt(const Material& material, const MeshPoint& point) {
  if (material.alphaMode == AlphaMode::kOpaque) return 1.0F;
  float alpha = material.opacity;
  if (point.mesh->colors != nullptr) alpha *= point.interpolate(point.mesh->colors).w;
  const TextureSlot& map = material.maps[kOpacityMap];
  if (map.texture != nullptr) alpha *= scalarOf(map, lookUp(map, point.footprint(map.uvSet, 0.0F).uv, 0));
  if (material.alphaMode == AlphaMode::kMask) return alpha >= material.alphaCutoff ? 1.0F : 0.0F;
  return clamp(alpha, 0.0F, 1.0F);
}

/// What the BSDF is made from.
struct MaterialValues {
  Vec3 baseColor;
  float metallic;
  float roughness;
  float specular;
  /// The dielectric's reflectance head-on, before `specular` scales it.
  Vec3 dielectricF0;
};

/// Reads a surface's material through a ray cone.
class MaterialReader {
 public:
  /// The cone covers `coneArea` square metres of the surface; 0 reads the finest levels.
  HOST_DEVICE MaterialReader(const Surface& surface, float coneArea, float dither)
      : surface_(surface),
        material_(*surface.material),
        share_(coneArea > 0.0F ? coneArea / surface.area : 0.0F),
        dither_(dither),
        firstFootprint_(surface.point.footprint(0, share_)) {}

  HOST_DEVICE Vec3 baseColor() const {
    const Vec4* colors = surface_.point.mesh->colors;
    const Vec3 color = material_.baseColor * texel(kBaseColorMap).xyz();
    return colors != nullptr ? color * surface_.point.interpolate(colors).xyz() : color;
  }

  /// Radiance that leaves in a direction whose cosine with the front's normal is `frontCosine`.
  HOST_DEVICE Vec3 emission(float frontCosine) const {
    if (largest(material_.emission) <= 0.0F || (frontCosine < 0.0F && !material_.doubleSided)) return {};
    return material_.emission * texel(kEmissiveMap).xyz();
  }

  HOST_DEVICE MaterialValues values() const {
    const Vec4 roughnessTexel = texel(kRoughnessMap);
    const Vec4 metallicTexel = material_.packedMetalRoughness ? roughnessTexel : texel(kMetallicMap);
    const float contrast = (material_.ior - 1.0F) / (material_.ior + 1.0F);
    const Vec3 tint = material_.specularColor * texel(kSpecularColorMap).xyz();
    const auto scalar = [this](float factor, TextureRole role, Vec4 value) {
      return clamp(factor * scalarOf(material_.maps[role], value), 0.0F, 1.0F);
    };
    return {.baseColor = clamp(baseColor(), splat(0.0F), splat(1.0F)),
            .metallic = scalar(material_.metallic, kMetallicMap, metallicTexel),
            .roughness = scalar(material_.roughness, kRoughnessMap, roughnessTexel),
            .specular = scalar(material_.specular, kSpecularMap, texel(kSpecularMap)),
            .dielectricF0 = lesser(tint * (contrast * contrast), splat(1.0F))};
  }

  /// On the front side, with the normal map applied.
  HOST_DEVICE Vec3 shadingNormal() const {
    const Vec3 smooth = surface_.smoothNormal();
    const TextureSlot& slot = material_.maps[kNormalMap];
    if (slot.texture == nullptr) return smooth;
    const Vec3 stored = texel(kNormalMap).xyz() * 2.0F - splat(1.0F);
    const float scale = material_.normalScale;
    const Vec3 local{stored.x * scale, stored.y * (slot.invert ? -scale : scale), stored.z};
    const Vec3 mapped = toPolar(surface_.tangentFrame(smooth, slot.uvSet).toWorld(local), smooth).direction;
    return dot(mapped, surface_.normal) > 0.0F ? mapped : smooth;
  }

 private:
  HOST_DEVICE Vec4 texel(TextureRole role) const {
    const TextureSlot& slot = material_.maps[role];
    if (slot.texture == nullptr) return {1, 1, 1, 1};
    const Footprint footprint = slot.uvSet == 0 ? firstFootprint_ : surface_.point.footprint(1, share_);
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
