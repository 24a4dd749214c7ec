// Tests every ray against every strand, moving triangle and cell, with no tree and the arithmetic of the device under
// test.
#pragma once

#include "kernel/traversal/effect_traversal.h"

namespace tessera {

struct EffectBruteForce {
  struct Question {
    Ray ray;
    float time;
    /// The one instance that it sees, or kNone.
    uint32_t onlyInstance;
    bool seesGlow;
  };

  SceneView scene;
  /// For each instance: its points, triangles or cells.
  const uint32_t* shapeCounts;
  uint32_t instanceCount;
  const Question* questions;
  uint32_t rayCount;
  Hit* hits;

  static const void* cudaEntry();

  HOST_DEVICE void trace(uint32_t index) const {
    const Question question = questions[index];
    Hit best{0, 0, kNone, kNone};
    float tMax = question.ray.tMax;
    for (uint32_t instance = 0; instance < instanceCount; ++instance) {
      if (question.onlyInstance != kNone && question.onlyInstance != instance) continue;
      for (uint32_t shape = 0; shape < shapeCounts[instance]; ++shape) {
        const ShapeHit hit = meet(question, instance, shape);
        if (!(hit.t > 0 && (hit.t < tMax || (hit.t == tMax && best.instance == kNone)))) continue;
        best = {hit.u, hit.v, shape, instance};
        tMax = hit.t;
      }
    }
    hits[index] = best;
  }

 private:
  HOST_DEVICE ShapeHit meet(const Question& question, uint32_t instance, uint32_t shape) const {
    const InstanceEffects& effects = scene.effects.instances[instance];
    const Affine& inwards = reinterpret_cast<const InstanceLink*>(scene.top.nodes + effects.linkNode)->worldToMesh;
    Ray ray{inwards.point(question.ray.origin), 0, inwards.vector(question.ray.direction), 0};
    if (effects.keyCount > 0)
      ray = inSpaceOf(KeyPair::at(question.time, effects.keyCount).between(scene.effects.keys + effects.firstKey),
                      question.ray);
    const MeshView& mesh = *scene.instances[instance].mesh;
    if (effects.kind == GeometryKind::kStrands) {
      if (StrandSegment::endsStrand(mesh.strands.points[shape])) return {};
      return StrandSegment::at(mesh.strands, shape).meet(ray.origin, ray.direction, shape);
    }
    if (effects.kind != GeometryKind::kVolume)
      return meetTriangle(mesh, effects.kind == GeometryKind::kDeformingMesh, shape, ray, question.time);

    const MaterialEffects& material = scene.effects.materials[effects.material];
    const float voxels = length(question.ray.direction) * cbrtf(fabsf(inwards.determinant()));
    const VolumeRay inVoxels{
        ray.origin, ray.direction, hashOf(question.ray, hash(instance)), voxels * material.density,
        question.seesGlow && material.glow > 0 ? voxels * kSpecksPerSide / mesh.volume.longestSide : 0};
    ShapeHit hit{};
    TrackingProgress progress{};
    while (!CellTracker(mesh.volume, shape).track(inVoxels, kLargestFloat, progress, [&](Collision met) {
      hit = {met.t, met.t, met.heat, shape};
    })) {
    }
    return hit;
  }

  /// From the poses' own files, and not from the tree's copies.
  HOST_DEVICE static ShapeHit meetTriangle(const MeshView& mesh, bool deforms, uint32_t triangle, const Ray& ray,
                                           float time) {
    const auto corner = [&](uint32_t Corners::*which) {
      const auto in = [&](const MeshView& pose) { return pose.positions[pose.triangles[triangle].*which]; };
      if (!deforms) return in(mesh);
      const KeyPair keys = KeyPair::at(time, mesh.poses.count);
      return mix(in(mesh.poses.views[keys.first]), in(mesh.poses.views[keys.first + 1]), keys.weight);
    };
    const Triangle posed = Triangle::of(corner(&Corners::a), corner(&Corners::b), corner(&Corners::c), triangle, 0);
    const auto probe = Triangle::Probe::of(ray.origin, ray.direction);
    const Triangle::Seen seen = Triangle::seen(posed.rows[probe.axisX()].corners, posed.rows[probe.axisY()].corners,
                                               posed.rows[probe.axisZ], probe);
    return seen.isCrossed() ? seen.hit(probe) : ShapeHit{};
  }
};

}  // namespace tessera
