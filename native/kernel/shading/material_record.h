// Materials and textures as the kernels read them.
#pragma once

#include "kernel/base/vec.h"
#include "kernel/shading/features.h"

namespace tessera {

constexpr uint32_t kMaxTextureLevels = 16;

/// RGBA bytes. Each level has its own pointer, so that levels can lie in different memories.
struct Texture {
  const uint32_t* levels[kMaxTextureLevels];
  /// For each level, a sampled count of lookups.
  uint64_t* reads;
  uint32_t width, height, levelCount;
};

enum class Wrap : uint8_t { kRepeat, kClamp, kMirror };

struct TextureSlot {
  /// Null if the slot is empty.
  const Texture* texture = nullptr;
  /// Each row is dotted with (u, v, 1).
  Vec3 rowU{1, 0, 0};
  Vec3 rowV{0, 1, 0};
  Wrap wrapU = Wrap::kRepeat;
  Wrap wrapV = Wrap::kRepeat;
  uint8_t uvSet = 0;
  uint8_t channel = 0;
  bool srgb = false;
  bool invert = false;
  bool nearest = false;
};

enum TextureRole : uint8_t {
  kBaseColorMap,
  kOpacityMap,
  kMetallicMap,
  kRoughnessMap,
  kNormalMap,
  kEmissiveMap,
  kSpecularMap,
  kSpecularColorMap,
  kTransmissionMap,
  kDiffuseTransmissionMap,
  kDiffuseTransmissionColorMap,
  kClearcoatMap,
  kClearcoatRoughnessMap,
  kClearcoatNormalMap,
  kSheenColorMap,
  kSheenRoughnessMap,
  kIridescenceMap,
  kIridescenceThicknessMap,
  kAnisotropyMap,
  kBumpMap,
  kTextureRoles
};

/// The feature of a scene in which some material has this map. Opacity is read by traversal, and counts as colour.
HOST_DEVICE constexpr Feature featureOf(TextureRole role) {
  switch (role) {
    case kBaseColorMap:
    case kOpacityMap: return Feature::kColorMaps;
    case kMetallicMap:
    case kRoughnessMap: return Feature::kFinishMaps;
    case kNormalMap: return Feature::kNormalMaps;
    case kBumpMap: return Feature::kBumpMaps;
    case kEmissiveMap: return Feature::kEmissiveMaps;
    case kSpecularMap:
    case kSpecularColorMap: return Feature::kSpecularMaps;
    default: return Feature::kLayerMaps;
  }
}

enum class AlphaMode : uint8_t { kOpaque, kMask, kBlend };

/// What a solid holds.
struct alignas(16) Medium {
  /// For each metre.
  Vec3 absorption{0, 0, 0};
  float ior = 1;
};

/// MaterialLayers of app/document/material.ts.
struct MaterialLayers {
  float transmission = 0;
  Vec3 absorption{0, 0, 0};
  float dispersion = 0;
  float diffuseTransmission = 0;
  Vec3 diffuseTransmissionColor{1, 1, 1};
  float clearcoat = 0;
  float clearcoatRoughness = 0;
  float clearcoatNormalScale = 1;
  Vec3 sheenColor{0, 0, 0};
  float sheenRoughness = 0;
  float iridescence = 0;
  float iridescenceIor = 1.3F;
  float thinnestFilm = 100, thickestFilm = 400;
  float anisotropy = 0;
  float anisotropyRotation = 0;
  float bumpScale = 0.01F;
  bool solid = false;
  bool unlit = false;
  /// Its place in `SceneView::media`, or 0 if light cannot enter it as a solid.
  uint8_t medium = 0;
  /// Light that gets in walks there, as its MaterialEffects say.
  bool scatters = false;

  HOST_DEVICE bool hasMedium() const { return solid && transmission + diffuseTransmission > 0; }
};

/// glTF 2.0's metallic-roughness material, with its defaults.
struct Material {
  Vec3 baseColor{1, 1, 1};
  float opacity = 1;
  Vec3 emission{0, 0, 0};
  float alphaCutoff = 0.5F;
  Vec3 specularColor{1, 1, 1};
  float specular = 1;
  float metallic = 1;
  float roughness = 1;
  float normalScale = 1;
  float ior = 1.5F;
  AlphaMode alphaMode = AlphaMode::kOpaque;
  bool doubleSided = false;
  /// The metallic and roughness slots differ only in channel, so one lookup serves both.
  bool packedMetalRoughness = false;
  /// Its maps take no UVs, and every slot's UV set is 0.
  bool triplanar = false;
  MaterialLayers layers;
  TextureSlot maps[kTextureRoles];

  HOST_DEVICE bool hasMap(TextureRole role) const { return mayUse(featureOf(role)) && maps[role].texture != nullptr; }
  HOST_DEVICE bool isTriplanar() const { return mayUse(Feature::kTriplanar) && triplanar; }
  HOST_DEVICE bool emits() const { return mayUse(Feature::kEmission) && largest(emission) > 0.0F; }

  /// glTF's index of 0 stands for infinity.
  HOST_DEVICE Medium medium() const { return {layers.absorption, ior > 0.0F ? clamp(ior, 0.1F, 50.0F) : 50.0F}; }
};

}  // namespace tessera
