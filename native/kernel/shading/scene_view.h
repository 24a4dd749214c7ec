// The scene as the kernels read it. Every pointer is the device's.
#pragma once

#include "kernel/bsdf/albedo_tables.h"
#include "kernel/lights/light_records.h"
#include "kernel/points/point.h"
#include "kernel/shading/effect_records.h"
#include "kernel/shading/material_record.h"
#include "kernel/traversal/compact_triangles.h"
#include "kernel/traversal/wide_node.h"

namespace tessera {

constexpr uint32_t kUvSets = 4;

/// In the order of its tree. What the cloud lacks is null.
struct CloudView {
  const CloudPoint* points;
  const WideNode* nodes;
  /// As in its file.
  const uint32_t* paints;
  const uint8_t* intensities;
  bool hasColors, hasClasses;
};

enum class PointColoring : uint8_t { kFile, kHeight, kIntensity, kClass, kMaterial };

/// What all the clouds of a scene share.
struct CloudLook {
  PointColoring colorBy;
  /// The colours for height run from y = lowest to 1 / perHeight above that.
  float lowest, perHeight;
};

/// The sections of a cached mesh. An attribute that the mesh lacks is null.
struct MeshView : IndexedTriangles {
  const uint16_t* materialSlots;
  const Vec3* normals;
  const Vec4* tangents;
  const Vec2* uvs[kUvSets];
  const Vec4* colors;
  /// A sampled count of hits.
  uint64_t* reads;
  /// By the GeometryKind. A cloud and a volume have no sections, and strands have only UVs and colours.
  union {
    CloudView cloud{};
    PosesView poses;
    StrandsView strands;
    VolumeView volume;
  };
};

struct Instance {
  Affine meshToWorld;
  const MeshView* mesh;
  /// Where this instance's materials start in `SceneView::slotMaterials`.
  uint32_t firstSlot;
  /// How much of one axis's rounding error reaches the others as a ray enters the mesh's space. 0 if it is not turned.
  float crosstalk;
  /// Its run of `LightTree::emitters`.
  uint32_t firstEmitter, emitterCount;
  bool mirrored;
  GeometryKind kind;
  /// Then `meshToWorld` is that of the middle of the shutter.
  bool moves;
};

struct SceneView {
  TopLevel<WideNode> top;
  const Instance* instances;
  const uint32_t* slotMaterials;
  const Material* materials;
  /// The first is air.
  const Medium* media;
  SceneLights lights;
  AlbedoTables albedos;
  CloudLook cloudLook;
  EffectTables effects;
  /// A sampled count of the paths shaded, against which those of reads are measured.
  uint64_t* pathsShaded;
};

}  // namespace tessera
