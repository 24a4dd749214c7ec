#pragma once

#include "kernel/strands/strand_surface.h"
#include "kernel/wavefront/shading_job.h"

namespace tessera {

/// Where a path has met anything at all.
struct EffectArrival {
  Arrival arrival;
  GeometryKind kind;
  /// Only on a strand.
  Fibre fibre;

  /// In a medium, it is a speck that faces the path. In fog that has no instance and no material.
  HOST_DEVICE static EffectArrival inMedium(const Path& path, float distance, const Instance* instance,
                                            const Material* material) {
    const Vec3 back = -path.ray.direction;
    const Surface speck{.instance = instance,
                        .material = material,
                        .point = {instance != nullptr ? instance->mesh : nullptr, {}, 0.0F, 0.0F},
                        .position = scaleAdd(path.ray.direction, distance, path.ray.origin),
                        .edge1 = {},
                        .edge2 = {},
                        .normal = back,
                        .area = 1.0F,
                        .clearance = 0.0F,
                        .own = {Surface::Own::kAll, back, splat(1.0F)}};
    return {Arrival::after(distance, speck, path), GeometryKind::kVolume, {}};
  }

  HOST_DEVICE static EffectArrival of(const SceneView& scene, const Path& path, const Hit& hit, float time) {
    const Instance& instance = scene.instances[hit.instance];
    if (isA<GeometryKind::kVolume>(instance.kind))
      return inMedium(path, hit.u, &instance, &onlyMaterialOf(scene, instance));
    if (isA<GeometryKind::kStrands>(instance.kind)) {
      const StrandHit strand = StrandHit::of(scene, hit, time);
      return {Arrival::on(strand.surface, path), instance.kind, strand.fibre};
    }
    return {
        isCloud(instance) ? Arrival::onCloud(scene, path, hit, time) : Arrival::on(surfaceAt(scene, hit, time), path),
        instance.kind,
        {}};
  }
};

}  // namespace tessera
