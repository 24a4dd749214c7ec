// What the shading kernels share: their queues, and the ways in which light reaches the film.
#pragma once

#include "kernel/shading/glass_shadows.h"
#include "kernel/shading/media.h"
#include "kernel/wavefront/guides.h"
#include "kernel/wavefront/integrator_settings.h"
#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

struct ShadingWriters {
  QueueWriter<PathQueue> survivors;
  QueueWriter<ShadowQueue> shadows;
  /// Of the path in hand.
  float time = kTimeless;

  HOST_DEVICE void send(const Path& path) { survivors.append(path); }
  HOST_DEVICE void send(ShadowQueue::Item shadow) {
    shadow.ray.pixel |= bitsOfTime(time);
    shadows.append(shadow);
  }
};

/// Where a path has met a surface.
struct Arrival {
  Surface surface;
  Vec3 wo;
  /// Between `wo` and the front's normal.
  float frontCosine;
  float distance;
  float coneWidth;

  HOST_DEVICE static Arrival on(const Surface& surface, const Path& path) {
    countRead(surface.point.mesh->reads);
    return after(length(surface.position - path.ray.origin), surface, path);
  }

  HOST_DEVICE static Arrival after(float distance, const Surface& surface, const Path& path) {
    return {surface, -path.ray.direction, -dot(path.ray.direction, surface.normal), distance,
            path.history.coneWidth.value() + path.history.coneSpread.value() * distance};
  }

  HOST_DEVICE static Arrival onMesh(const SceneView& scene, const Path& path, const Hit& hit) {
    return on(Surface::at(scene, hit), path);
  }

  /// Discs have no inside, so a path enters a solid cloud unless it is in it already.
  HOST_DEVICE_LARGE static Arrival onCloud(const SceneView& scene, const Path& path, const Hit& hit, float time) {
    const uint32_t medium = onlyMaterialOf(scene, scene.instances[hit.instance]).layers.medium;
    const bool leaving = medium != 0 && MediumStack{path.history.media}.top() == medium;
    const CloudHit cloud(scene, hit, time);
    Arrival arrival = on(cloud.surface(leaving ? path.ray.direction : -path.ray.direction), path);
    cloud.blend(arrival.surface, arrival.coneWidth);
    return arrival;
  }

  HOST_DEVICE static Arrival of(const SceneView& scene, const Path& path, const Hit& hit) {
    return isCloud(scene.instances[hit.instance]) ? onCloud(scene, path, hit, kTimeless) : onMesh(scene, path, hit);
  }

  /// Turns a direction on the front side to the path's side.
  HOST_DEVICE Vec3 facing(Vec3 front) const { return front * copysignf(1.0F, frontCosine); }

  HOST_DEVICE MaterialReader reader(float dither) const {
    return {surface, squared(coneWidth) / greater(fabsf(frontCosine), 0.05F), dither};
  }

  /// Clear of the surface, on the side given.
  HOST_DEVICE Vec3 origin(Side side) const {
    return surface.position + facing(surface.normal) * (side == Side::kFar ? -surface.clearance : surface.clearance);
  }
};

struct ShadingJob {
  WavefrontControl* control;
  PathQueue paths;
  const Hit* hits;
  PathQueue survivors;
  ShadowQueue shadows;
  SceneView scene;
  FilmView film;
  GuideWriter guides;
  IntegratorSettings settings;
  TimedItems items;

  /// Calls `visit(path, hit, writers)` for this thread's share of the round's paths.
  template <typename Visit>
  HOST_DEVICE void forEachPath(Thread thread, Visit visit) const {
    ShadingWriters out{{survivors, &control->survivors.value}, {shadows, &control->shadowRays.value}};
    items.forEach(thread, control->paths, [&](uint32_t index) INLINED {
      control->shadingTally.paths.note();
      countRead(scene.pathsShaded);
      prefetchAfter(index);
      const Hit hit = loadConstant(hits + index);
      (hit.instance == kNone ? control->shadingTally.misses : control->shadingTally.hits).note();
      visit(paths.load(index), hit, out);
    });
    out.survivors.flush();
    out.shadows.flush();
  }

  /// A GPU hides the wait for memory behind other warps. A CPU asks ahead: first for a triangle, then for its corners.
  HOST_DEVICE void prefetchAfter([[maybe_unused]] uint32_t index) const {
#ifndef __CUDA_ARCH__
    const auto ahead = [&](uint32_t places, auto visit) {
      const Hit& hit = hits[lesser(index + places, control->paths - 1)];
      if (hit.instance != kNone && hasTriangles(scene.instances[hit.instance].kind))
        visit(*scene.instances[hit.instance].mesh, hit.primitive);
    };
    ahead(4, [](const MeshView& mesh, uint32_t primitive) {
      prefetch(mesh.triangles + primitive);
      prefetch(mesh.materialSlots + primitive);
    });
    ahead(2, [](const MeshView& mesh, uint32_t primitive) {
      const Corners corners = mesh.triangles[primitive];
      for (const uint32_t corner : {corners.a, corners.b, corners.c}) {
        prefetch(mesh.positions + corner);
        if (mesh.normals != nullptr) prefetch(mesh.normals + corner);
        if (mesh.uvs[0] != nullptr) prefetch(mesh.uvs[0] + corner);
      }
    });
#endif
  }

  HOST_DEVICE Sampler samplerOf(const Path& path) const {
    return {settings.seed, film.order.positionAt(path.ray.pixel), path.history.sample, path.history.bounce};
  }

  HOST_DEVICE float timeOf(const Path& path) const {
    if (!mayUse(Feature::kMotion) || !scene.effects.timed) return kTimeless;
    return scene.effects.sharp ? kMidShutter : timeOfPath(samplerOf(path));
  }

  /// What the film takes of light that has been scattered so many times.
  HOST_DEVICE Vec3 admitted(Vec3 radiance, uint32_t events) const {
    if (events < settings.fewestEvents()) return {};
    const float peak = largest(radiance);
    return events >= 2 && peak > settings.fireflyClamp ? radiance * (settings.fireflyClamp / peak) : radiance;
  }

  /// Of light that the path's own ray has met.
  HOST_DEVICE void collect(const Path& path, Vec3 radiance) const {
    film.add(path.ray.pixel, admitted(path.weight.throughput * radiance, path.history.bounce));
  }

  HOST_DEVICE Rival rivalOf(const Path& path) const {
    const Vec3 origin = path.ray.origin - path.ray.direction * path.history.passed.value();
    return {scene.lights, {origin, unpackDirection(path.history.normal)}, path.ray.direction, path.weight.pdf};
  }

  /// The light of the lamps that its ray passes before this distance.
  HOST_DEVICE void collectLamps(const Path& path, float distance) const {
    if (!mayUseLamps() || !scene.lights.tree.canBeMet || path.history.bounce == 0 || path.history.offGround != 0)
      return;
    const float passed = path.history.passed.value();
    collect(path, rivalOf(path).fromLamps(passed, passed + distance));
  }
};

}  // namespace tessera
