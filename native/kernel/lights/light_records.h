// The lights as the kernels read them.
#pragma once

#include "kernel/base/vec.h"
#include "kernel/shading/features.h"

namespace tessera {

/// A grid of cells over the sphere, laid out as an environment map is, from which directions are drawn.
struct DirectionTable {
  /// A search finds a run of so many columns first, in a table that is small enough to stay in the cache.
  static constexpr uint32_t kRunColumns = 16;

  /// Running shares that start at 0 and end at 1: `rows + 1` of them, then `columns + 1` for each row. Last, row by
  /// row, comes the share at which each run ends.
  const float* cdfs;
  uint32_t columns, rows;

  HOST_DEVICE const float* row(uint32_t index) const { return cdfs + (rows + 1 + index * (columns + 1)); }
  HOST_DEVICE uint32_t runs() const { return (columns + kRunColumns - 1) / kRunColumns; }
  HOST_DEVICE const float* runEnds(uint32_t index) const { return row(rows) + size_t{index} * runs(); }
};

struct SkyImage {
  const Vec4* texels;
  uint32_t width, height;
};

struct EnvironmentView {
  /// With no texels, it is one colour all round.
  SkyImage sharp, blurred;
  /// For light samples, and for the light that falls on level ground.
  DirectionTable lightTable, groundTable;
  Vec3 color;
  /// The cosine and sine of its rotation about the up axis.
  Vec2 turn;
  /// Of its luminance: the mean, the part of that which light samples look for, and the irradiance of level ground.
  float mean, sought, onGround;

  HOST_DEVICE bool isPlain() const { return !mayUse(Feature::kEnvironmentMap) || sharp.texels == nullptr; }
};

/// A directional light.
struct Sun {
  /// Towards it.
  Vec3 direction;
  /// Of its angular radius.
  float squaredSine;
  Vec3 irradiance;
  /// The running share of the suns' power, before it and after it.
  float shareStart, shareEnd;
  bool seenByCamera;
};

struct SunList {
  /// Only so many, the brightest, are met by scattered rays. Light samples find all of the others' light.
  static constexpr uint32_t kMostMet = 8;
  const Sun* suns;
  uint32_t count;
  /// The luminance of their irradiance, facing each of them and on level ground.
  float facing, onGround;
};

enum class LampShape : uint8_t { kBall, kRectangle, kDisc };

/// A light that is no part of the geometry.
struct Lamp {
  Vec3 position;
  float radius;
  /// The intensity of a ball, or the radiance of a flat lamp.
  Vec3 color;
  Vec3 direction;
  /// A ball's falloff is the square of: the cosine to `direction`, times the scale, plus the offset.
  float rampScale, rampOffset;
  Vec3 halfWidth, halfHeight;
  LampShape shape;
  /// Its node in the light tree.
  uint32_t leaf;

  HOST_DEVICE bool isBall() const {
    return !mayUse(Feature::kFlatLamps) || (mayUse(Feature::kRoundLamps) && shape == LampShape::kBall);
  }
};

/// An emissive triangle. They are sorted by instance and primitive, and each leaf holds a run of them.
struct alignas(16) Emitter {
  uint32_t instance, primitive;
  uint32_t leaf;
  /// The running share of its leaf's power, up to and including it.
  float shareEnd;
};

/// Bounds on where some lights are and where they shine (Conty and Kulla 2018). Nodes lie depth first.
struct alignas(16) LightNode {
  static constexpr uint32_t kLamp = 1U << 31;
  /// It holds a lamp with a size, which a ray can meet.
  static constexpr uint32_t kCanBeMet = 1U << 30;

  Vec3 centre;
  float radius;
  Vec3 axis;
  /// Cosines: of how far the lights' own axes spread from this one, and of how far from those they shine.
  float spread, reach;
  /// The luminance of their intensity, as a share of the whole tree's.
  float power;
  /// The node after all that lie under it. A leaf's is its neighbour.
  uint32_t next;
  /// Those two flags, and in a leaf the index of its lamp or of its first emitter.
  uint32_t contents;

  HOST_DEVICE uint32_t item() const { return contents % kCanBeMet; }
};

struct LightTree {
  const LightNode* nodes;
  const Lamp* lamps;
  const Emitter* emitters;
  uint32_t nodeCount, emitterCount, emittersPerLeaf;
  /// The luminance of all their intensity.
  float power;
  /// Some lamp has a size.
  bool canBeMet;

  HOST_DEVICE bool isEmpty() const { return !mayUseLightTree() || nodeCount == 0; }
};

struct SceneLights {
  EnvironmentView environment;
  SunList suns;
  LightTree tree;
};

/// The light that comes from one drawn direction.
struct LightSample {
  /// Stands for the density of a light that no scattered ray can meet.
  static constexpr float kCertain = 1e18F;
  /// A shadow ray stops just short of a light.
  static constexpr float kAlmost = 1.0F - 0x1p-16F;

  Vec3 direction;
  /// The radiance over the density with which it was drawn. Zero if no light was found.
  Vec3 weight;
  /// Per steradian.
  float pdf;
  /// The shadow ray's direction and extent.
  Vec3 reach;
  float tMax;

  HOST_DEVICE static LightSample distant(Vec3 direction, Vec3 weight, float pdf) {
    return {direction, weight, pdf, direction, kLargestFloat};
  }

  /// Also after a pick with a very small chance.
  HOST_DEVICE bool isSizeless() const { return pdf > 1e-8F * kCertain; }

  /// The same, from a light that was picked with this chance.
  HOST_DEVICE LightSample pickedWith(float chance) const {
    return {direction, weight / chance, pdf * chance, reach, tMax};
  }
};

/// The light that a scattered ray meets, and the density with which a light sample would have found it.
struct MetLight {
  Vec3 radiance;
  float pdf;
};

}  // namespace tessera
