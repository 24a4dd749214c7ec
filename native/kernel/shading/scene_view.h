// The scene as the kernels read it. Every pointer is the device's.
#pragma once

#include "kernel/bsdf/albedo_tables.h"
#include "kernel/lights/light_records.h"
#include "kernel/shading/material_record.h"
#include "kernel/traversal/compact_triangles.h"
#include "kernel/traversal/wide_node.h"

namespace tessera {

constexpr uint32_t kUvSets = 4;

/// The sections of a cached mesh. An attribute that the mesh lacks is null.
struct MeshView : IndexedTriangles {
  const uint16_t* materialSlots;
  const Vec3* normals;
  const Vec4* tangents;
  const Vec2* uvs[kUvSets];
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
  /// Its run of `LightTree::emitters`.
  uint32_t firstEmitter, emitterCount;
  bool mirrored;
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
  /// A sampled count of the paths shaded, against which those of reads are measured.
  uint64_t* pathsShaded;
};

}  // namespace tessera
