#pragma once

#include "kernel/shading/effect_material.h"
#include "kernel/wavefront/effect_arrival.h"

namespace tessera {

/// Puts what a path has met on the film, in place of its light.
template <bool WithEffects>
struct DataKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 128, .residentThreads = WithEffects ? 384 : 512};
  /// A guide goes on through mirrors and glass that are smoother than this, up to so many of them.
  static constexpr float kMirrorRoughness = 0.12F;
  static constexpr uint32_t kMostMirrors = 6;

  ShadingJob job;

  HOST_DEVICE void run(Thread thread) const {
    if (job.settings.output == Output::kTraversalCost) return;
    job.forEachPath(thread, [&](const Path& path, const Hit& hit, ShadingWriters& out) {
      job.film.addSigned(path.ray.pixel, hit.instance == kNone ? ofMiss(path) : ofHit(path, hit, out));
    });
  }

  /// The sky in a mirror is its own albedo, so that a denoiser keeps its detail. The backdrop has none: it would pass
  /// for a surface without noise, and the noise of the objects before it for their texture.
  HOST_DEVICE Vec3 ofMiss(const Path& path) const {
    const bool isBackdrop = path.history.bounce == 0;
    if (isBackdrop && job.settings.backdrop == Backdrop::kTransparent) job.film.addMiss(path.ray.pixel);
    if (isBackdrop || job.settings.output != Output::kAlbedoGuide) return {};
    const EnvironmentView& sky = job.scene.lights.environment;
    const Vec3 radiance = meetEnvironment(sky, path.ray.direction).radiance;
    return path.weight.throughput * radiance / greater(largest(radiance) + sky.mean, 1e-30F);
  }

  HOST_DEVICE Vec3 ofHit(const Path& path, const Hit& hit, ShadingWriters& out) const {
    const Arrival arrival = WithEffects ? EffectArrival::of(job.scene, path, hit, job.timeOf(path)).arrival
                                        : Arrival::of(job.scene, path, hit);
    const Surface& surface = arrival.surface;
    const MaterialReader reader = arrival.reader(job.samplerOf(path).point(Decision::kRoulette).y);
    const Output output = job.settings.output;
    if (output == Output::kBaseColor) return colorOf(surface, reader.baseColor());
    if (output == Output::kDepth) return splat(job.guides.camera.depthOf(surface.position));
    if (output == Output::kObjectId) return splat(static_cast<float>(hit.instance + 1));
    if (output == Output::kMaterialId) return splat(static_cast<float>(surface.material - job.scene.materials + 1));
    if (output == Output::kUv) {
      const Vec2 uv = surface.point.footprint(0, 0.0F).uv;
      return {uv.x, uv.y, 0.0F};
    }
    const MaterialValues material = reader.values();
    if (output == Output::kRoughness) return splat(material.roughness);
    if (output == Output::kMetalness) return splat(material.metallic);
    const Vec3 normal = arrival.facing(reader.bumpedNormal());
    if (output == Output::kNormal) return normal;

    const bool isMirror =
        material.roughness < kMirrorRoughness && greater(material.metallic, reader.transmission()) > 0.5F;
    if (isMirror && !surface.material->layers.unlit && surface.instance->kind <= GeometryKind::kCloud &&
        path.history.bounce < lesser(kMostMirrors, job.settings.bounces)) {
      out.send(onward(path, arrival, material, normal));
      return {};
    }
    return output == Output::kNormalGuide ? normal : path.weight.throughput * colorOf(surface, material.baseColor);
  }

  HOST_DEVICE Vec3 colorOf(const Surface& surface, Vec3 baseColor) const {
    return WithEffects ? apparentColor(effectsOf(job.scene, surface.material), surface.instance->kind, baseColor)
                       : baseColor;
  }

  /// The way that most of the light goes.
  HOST_DEVICE static Path onward(Path path, const Arrival& arrival, const MaterialValues& material, Vec3 normal) {
    const Vec3 plane = arrival.facing(arrival.surface.normal);
    normal = keepReflectionAbove(normal, plane, arrival.wo);
    const Material& record = *arrival.surface.material;
    const float ior = record.layers.solid ? record.medium().ior : 1.0F;
    const float eta = arrival.frontCosine > 0.0F ? ior : 1.0F / ior;
    const bool reflects = material.metallic > 0.5F || dielectricReflectance(dot(arrival.wo, normal), eta) > 0.5F;
    path.ray.direction = normalize(reflects ? reflect(arrival.wo, normal) : refract(arrival.wo, normal, eta));
    path.ray.origin = arrival.origin(dot(path.ray.direction, plane) > 0.0F ? Side::kNear : Side::kFar);
    path.weight.throughput = path.weight.throughput * material.baseColor;
    path.history.coneWidth = ShortFloat::of(arrival.coneWidth);
    path.history.bounce = path.history.bounce + 1;
    return path;
  }
};

using ShadeDataKernel = DataKernel<false>;
using ShadeEffectDataKernel = DataKernel<true>;

}  // namespace tessera
