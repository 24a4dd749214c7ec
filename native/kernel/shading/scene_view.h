// The scene as the kernels read it. Every pointer is the device's.
#pragma once

#include "kernel/traversal/wide_node.h"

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
  kTextureRoles
};

enum class AlphaMode : uint8_t { kOpaque, kMask, kBlend };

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
  TextureSlot maps[kTextureRoles];
};

struct Corners {
  uint32_t a, b, c;
};

/// The sections of a cached mesh. An attribute that the mesh lacks is null.
struct MeshView {
  const Vec3* positions;
  const Corners* triangles;
  const uint16_t* materialSlots;
  const Vec3* normals;
  const Vec4* tangents;
  const Vec2* uv0;
  const Vec2* uv1;
  const Vec4* colors;
  /// A sampled count of hits.
  uint64_t* reads;
};

struct Instance {
  Affine meshToWorld;
  const MeshView* mesh;
  /// Where this instance's materials start in `SceneView::slotMaterials`.
  uint32_t firstSlot;
  /// How much of one axis's rounding error reaches the others as a ray enters the mesh's space. 0 if it is not turned.
  float crosstalk;
  bool mirrored;
  /// Its emissive triangles are in the emitter list.
  bool sampledAsLight;
};

/// Equirectangular radiance, and a grid of cells from which directions are drawn.
struct EnvironmentView {
  /// Null for one colour all round.
  const Vec4* texels;
  /// Running shares that start at 0 and end at 1: `rows + 1` of them, then `columns + 1` for each row.
  const float* rowCdf;
  const float* cellCdfs;
  uint32_t width, height;
  uint32_t columns, rows;
  Vec3 color;
};

struct Emitter {
  uint32_t instance, primitive;
};

/// Emissive triangles, drawn in proportion to area x the luminance of their material's emission.
struct EmitterList {
  const Emitter* emitters;
  /// Each emitter's upper bound on a 32-bit random number.
  const uint32_t* cdf;
  uint32_t count;
  /// Times that luminance, it is the density per square metre.
  float densityPerLuminance;
};

struct SceneView {
  TopLevel<WideNode> top;
  const Instance* instances;
  const uint32_t* slotMaterials;
  const Material* materials;
  EnvironmentView environment;
  EmitterList emitters;
  /// The shares of light samples that go to each kind of light.
  float environmentChance, emitterChance;
  const Vec2* ggxAlbedo;
  /// A sampled count of the paths shaded, against which those of reads are measured.
  uint64_t* pathsShaded;
};

}  // namespace tessera
