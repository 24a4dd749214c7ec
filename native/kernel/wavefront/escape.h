// What becomes of a path that meets no geometry: the environment, the backdrop and the ground.
#pragma once

#include "kernel/wavefront/shading_job.h"

namespace tessera {

struct Escape {
  const ShadingJob& job;
  const Path& path;

  HOST_DEVICE void run(ShadingWriters& out) const {
    // The ground reflects the scene alone.
    if (path.history.offGround != 0) return;
    job.collectLamps(path, kLargestCoordinate);
    const float groundDistance = job.settings.ground.distanceAlong(path.ray);
    const PendingLight light = fromAfar();
    if (job.guides.wants(path.history.bounce, path.history.sample)) noteGuides(light.radiance, groundDistance);
    if (groundDistance > 0.0F) return meetGround(light, groundDistance, out);
    light.putOn(job.film);
  }

  HOST_DEVICE PendingLight fromAfar() const {
    const Backdrop backdrop =
        mayUse(Feature::kBackdrop) && path.history.seesBackdrop != 0 ? job.settings.backdrop : Backdrop::kEnvironment;
    Vec3 throughput = path.weight.throughput;
    if (backdrop == Backdrop::kTransparent) {
      // The grey part of what glass lets through is transparent, and its tint shows the environment.
      const float clear = lesser(least(throughput), 1.0F);
      if (clear == 1.0F || job.samplerOf(path).point(Decision::kRoulette).x < clear)
        return PendingLight::miss(path.ray.pixel);
      throughput = (throughput - splat(clear)) / (1.0F - clear);
    }
    const Vec3 radiance = backdrop == Backdrop::kBlurred
                              ? blurredEnvironment(job.scene.lights.environment, path.ray.direction)
                              : job.rivalOf(path).fromAfar(path.history.bounce == 0);
    return {job.admitted(throughput * radiance, path.history.bounce), path.ray.pixel};
  }

  /// The backdrop stands in for the albedo, so that the filter smooths the ground's shadow and not what lies behind.
  HOST_DEVICE Vec3 albedoOf(Vec3 radiance) const {
    const bool transparent = job.settings.backdrop == Backdrop::kTransparent;
    return transparent ? Vec3{} : radiance / greater(4.0F * job.scene.lights.environment.mean, 1e-30F);
  }

  HOST_DEVICE void noteGuides(Vec3 radiance, float groundDistance) const {
    const Vec3 albedo = albedoOf(radiance);
    job.guides.addAlbedo(path.ray.pixel, albedo, largest(albedo) > 1.0F);
    if (groundDistance == 0.0F || path.history.sample != 0) return;
    job.guides.setSurface(path.ray.pixel, path.ray.origin + path.ray.direction * groundDistance, {0, 1, 0}, {0, 1, 0},
                          Guide::kGround);
  }

  /// `behind` arrives unless the scene blocks the ground's light, or shows in its reflection.
  HOST_DEVICE_LARGE void meetGround(const PendingLight& behind, float distance, ShadingWriters& out) const {
    const Ground& ground = job.settings.ground;
    const Sampler sampler = job.samplerOf(path);
    Vec3 position = path.ray.origin + path.ray.direction * distance;
    position.y = ground.height;
    LightSample probe = Ground::drawLight(job.scene, position, out.time, sampler.bits(Decision::kLight));
    ShadowKind kind = kPassesGlass;
    if (ground.reflection > 0.0F && path.history.bounce == 0) {
      const Vec3 mirrored = ground.drawReflection(path.ray.direction, sampler.point(Decision::kDirection));
      if (job.settings.mostEvents() > 0) out.send(reflection(position, mirrored, distance));
      if (sampler.point(Decision::kRoulette).y < ground.reflection) {
        probe = LightSample::distant(mirrored, splat(1.0F), 1.0F);
        kind = kStoppedByGlass;
      }
    }
    if (probe.direction.y > 0.0F && probe.tMax > 0.0F && largest(behind.radiance) > 0.0F) {
      out.send(ShadowQueue::Item{{position, probe.tMax, probe.reach, kind}, behind});
    } else {
      behind.putOn(job.film);
    }
  }

  HOST_DEVICE Path reflection(Vec3 position, Vec3 direction, float distance) const {
    PathHistory history = path.history;
    history.coneWidth = ShortFloat::of(history.coneWidth.value() + history.coneSpread.value() * distance);
    history.bounce = 1;
    history.seesBackdrop = 0;
    history.offGround = 1;
    return {{position, kLargestFloat, direction, path.ray.pixel},
            {splat(job.settings.ground.reflection), LightSample::kCertain},
            history};
  }
};

}  // namespace tessera
