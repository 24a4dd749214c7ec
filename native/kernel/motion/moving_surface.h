// Where instances and their surfaces are at a time.
#pragma once

#include "kernel/motion/shutter.h"
#include "kernel/shading/surface.h"

namespace tessera {

HOST_DEVICE Affine transformAt(const SceneView& scene, uint32_t instance, float time) {
  if (!isTimed(time) || !scene.instances[instance].moves) return scene.instances[instance].meshToWorld;
  const InstanceEffects& effects = scene.effects.instances[instance];
  return KeyPair::at(time, effects.keyCount).between(scene.effects.keys + effects.firstKey);
}

/// Of a hit on a mesh that moves or deforms. UVs, colours and tangents stay those of the middle of the shutter.
HOST_DEVICE_LARGE Surface movingSurfaceAt(const SceneView& scene, const Hit& hit, float time) {
  const Instance& instance = scene.instances[hit.instance];
  const MeshView* from = instance.mesh;
  const MeshView* to = from;
  float weight = 0;
  if (instance.kind == GeometryKind::kDeformingMesh) {
    const KeyPair keys = KeyPair::at(time, from->poses.count);
    from = from->poses.views + keys.first;
    to = from + 1;
    weight = keys.weight;
  }
  const MeshPoint early{from, from->triangles[hit.primitive], hit.u, hit.v};
  const MeshPoint late{to, to->triangles[hit.primitive], hit.u, hit.v};
  const auto corner = [&](uint32_t a, uint32_t b) { return mix(from->positions[a], to->positions[b], weight); };
  const Affine transform = transformAt(scene, hit.instance, time);
  Surface surface = Surface::between(scene, hit, transform, corner(early.corners.a, late.corners.a),
                                     corner(early.corners.b, late.corners.b), corner(early.corners.c, late.corners.c));
  Vec3 smooth{};
  if (from->normals != nullptr && to->normals != nullptr)
    smooth = mix(early.interpolate(from->normals), late.interpolate(to->normals), weight);
  surface.own = {Surface::Own::kNormal, surface.onFront(transform.normal(smooth)), {}};
  return surface;
}

/// Of a hit on any mesh.
HOST_DEVICE Surface surfaceAt(const SceneView& scene, const Hit& hit, float time) {
  const Instance& instance = scene.instances[hit.instance];
  const bool moves = isTimed(time) && (instance.moves || instance.kind == GeometryKind::kDeformingMesh);
  return moves ? movingSurfaceAt(scene, hit, time) : Surface::at(scene, hit);
}

}  // namespace tessera
