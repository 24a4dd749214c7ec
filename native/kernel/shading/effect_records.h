// What kernels read of strands, motion, subsurface scattering and volumes. A scene with none has no such tables.
#pragma once

#include "kernel/shading/features.h"
#include "kernel/traversal/triangle.h"
#include "kernel/traversal/wide_node.h"

namespace tessera {

enum class GeometryKind : uint8_t { kMesh, kDeformingMesh, kCloud, kStrands, kVolume };

/// False at once in a kernel that is compiled for a scene with none of them.
template <GeometryKind Kind>
HOST_DEVICE bool isA(GeometryKind kind) {
  constexpr Feature kFeatures[]{Feature::kMotion, Feature::kClouds, Feature::kStrands, Feature::kVolumes};
  constexpr bool kPossible = mayUse(kFeatures[static_cast<uint32_t>(Kind) - 1]);
  return kPossible && kind == Kind;
}

HOST_DEVICE bool hasTriangles(GeometryKind kind) { return kind <= GeometryKind::kDeformingMesh; }

/// A tree's boxes at each of `keyCount` times, node by node. Null if nothing in it moves.
struct KeyedBoxes {
  const WideBoxes* boxes;
  uint32_t keyCount;
};

struct StrandsView {
  /// As in their file.
  const Vec4* points;
  /// In the tree's order: the first point of a segment, which may come more than once.
  const uint32_t* segments;
  float widthScale;
};

struct MeshView;

struct PosesView {
  const MeshView* views;
  /// In the tree's order, each in all its poses.
  const Triangle* triangles;
  const WideBoxes* boxes;
  uint32_t count;
};

/// A cube of voxels with bounds on what it holds, as docs/scene-cache.md gives it.
struct alignas(16) VolumeCell {
  static constexpr uint32_t kSide = 8;
  /// The values of one field of a brick, with their padding.
  static constexpr uint32_t kFieldValues = 736;
  static constexpr float kFullValue = 65535;

  int16_t x, y, z;
  uint16_t leastShare;
  float mostDensity, mostHeat;

  HOST_DEVICE Vec3 corner() const {
    return Vec3{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)} * static_cast<float>(kSide);
  }
};

/// Bricks go to the host a page at a time.
struct VolumePage {
  static constexpr uint32_t kBricks = 4096;

  const uint16_t* values;
  /// A sampled count of lookups.
  uint64_t* reads;
};

struct VolumeView {
  const VolumeCell* cells;
  /// The cells' numbers, in the tree's order.
  const uint32_t* order;
  const VolumePage* pages;
  uint32_t brickCount, valuesPerBrick;
  /// In voxels.
  float longestSide;
};

struct InstanceEffects {
  /// Its run of `EffectTables::keys`, which is empty if it stands still.
  uint32_t firstKey, keyCount;
  /// Its node in the top level.
  uint32_t linkNode;
  /// That of its first slot.
  uint32_t material;
  GeometryKind kind;
};

/// The rest of MaterialLayers of app/document/material.ts, with its defaults.
struct MaterialEffects {
  float subsurface = 0;
  Vec3 subsurfaceColor{1, 1, 1};
  Vec3 subsurfaceRadius{0.01F, 0.005F, 0.0025F};
  float anisotropy = 0;
  float melanin = 0, melaninRedness = 0.2F;
  float radialRoughness = 0.3F, cuticleTilt = 0.035F;
  float density = 1, glow = 0, temperature = 2000;
  bool hair = false;
};

struct EffectTables {
  const InstanceEffects* instances;
  const Affine* keys;
  const MaterialEffects* materials;
  /// Of the top level.
  KeyedBoxes top;
  /// Some instance moves or deforms.
  bool timed;
  /// Every ray goes in the middle of the shutter.
  bool sharp = false;
};

}  // namespace tessera
