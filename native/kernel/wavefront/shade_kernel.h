#pragma once

#include "kernel/shading/bsdf.h"
#include "kernel/shading/lights.h"
#include "kernel/wavefront/film.h"
#include "kernel/wavefront/kernel_info.h"
#include "kernel/wavefront/path_state.h"

namespace tessera {

enum class Output : uint8_t { kBeauty, kBaseColor, kTraversalCost };

struct IntegratorSettings {
  uint32_t seed = 0;
  /// The most scattering events on a path.
  uint32_t bounces = 8;
  Output output = Output::kBeauty;
  bool transparentBackground = false;
  /// Roughens what a path meets after a rough bounce: sharp caustics blur, and their fireflies go.
  bool regularise = false;
  /// Hides the facets of a smooth-shaded mesh where light grazes it.
  bool smoothShadowEdges = false;
};

/// Collects the light that each path has met, and queues its shadow ray and its next ray.
struct ShadeKernel {
  static constexpr KernelInfo kInfo{.blockThreads = 128, .residentThreads = 512};
  /// Russian roulette starts after this many bounces, and spares paths whose throughput is over kSafeThroughput.
  static constexpr uint32_t kSafeBounces = 2;
  static constexpr float kSafeThroughput = 0.25F;
  /// How much a ray cone opens, in radians, at a lobe whose alpha is 1.
  static constexpr float kSpreadPerAlpha = 0.1F;
  /// The least roughness after a diffuse bounce, when regularising.
  static constexpr float kRegularRoughness = 0.35F;

  /// Light that meets a triangle at a smaller cosine than this is grazing.
  static constexpr float kGrazingCosine = 0.25F;

  WavefrontControl* control;
  PathQueue paths;
  const Hit* hits;
  PathQueue survivors;
  ShadowQueue shadows;
  SceneView scene;
  FilmView film;
  IntegratorSettings settings;
  TimedItems items;

  struct Writers {
    QueueWriter<PathQueue> survivors;
    QueueWriter<ShadowQueue> shadows;
  };

  /// Where a path scatters.
  struct Vertex {
    /// Clear of the surface, on the side that the path came from.
    Vec3 origin;
    /// The real surface's normal on that side.
    Vec3 plane;
    Frame frame;
    Bsdf bsdf;
    float coneWidth;
  };

  HOST_DEVICE void run(Thread thread) const {
    if (settings.output == Output::kTraversalCost) return;
    Writers out{{survivors, &control->survivors.value}, {shadows, &control->shadowRays.value}};
    items.forEach(thread, control->paths, [&](uint32_t index) {
      control->shadingTally.paths.note();
      countRead(scene.pathsShaded);
      const Hit hit = loadConstant(hits + index);
      const Path path = paths.load(index);
      if (hit.instance == kNone) {
        escape(path);
      } else {
        shade(path, hit, out);
      }
    });
    out.survivors.flush();
    out.shadows.flush();
  }

  HOST_DEVICE void escape(const Path& path) const {
    control->shadingTally.misses.note();
    const bool fromCamera = path.history.bounce == 0;
    if (fromCamera && settings.transparentBackground) return film.addMiss(path.ray.pixel);
    if (settings.output != Output::kBeauty) return;
    const EnvironmentSample sky = evaluateEnvironment(scene.environment, path.ray.direction);
    const float weight = fromCamera ? 1.0F : misWeight(path.weight.pdf, sky.pdf * scene.environmentChance);
    film.add(path.ray.pixel, path.weight.throughput * sky.radiance * weight);
  }

  HOST_DEVICE void shade(const Path& path, const Hit& hit, Writers& out) const {
    const PathHistory& history = path.history;
    const Surface surface = Surface::at(scene, hit);
    control->shadingTally.hits.note();
    countRead(surface.point.mesh->reads);
    const Vec3 wo = -path.ray.direction;
    const float frontCosine = dot(wo, surface.normal);
    const float distance = length(surface.position - path.ray.origin);
    const float coneWidth = history.coneWidth + history.coneSpread * distance;
    const Sampler sampler(settings.seed, path.ray.pixel, history.sample, history.bounce);
    const Vec2 rouletteAndDither = sampler.point(Decision::kRoulette);
    const MaterialReader reader(surface, coneWidth * coneWidth / greater(fabsf(frontCosine), 0.05F),
                                rouletteAndDither.y);
    if (settings.output == Output::kBaseColor) return film.add(path.ray.pixel, reader.baseColor());

    if (largest(surface.material->emission) > 0.0F) collectEmission(path, surface, distance, frontCosine);
    if (history.bounce >= settings.bounces) return;

    control->shadingTally.scatterings.note();
    MaterialValues material = reader.values();
    if (settings.regularise) {
      const float widestRoughness = sqrtf(static_cast<float>(history.widestLobe) / 65535.0F);
      material.roughness = greater(material.roughness, lesser(widestRoughness, kRegularRoughness));
    }
    const float side = copysignf(1.0F, frontCosine);
    const Vec3 plane = surface.normal * side;
    const Frame frame = Frame::around(keepReflectionAbove(reader.shadingNormal() * side, plane, wo));
    Vec3 woLocal = frame.toLocal(wo);
    woLocal.z = greater(woLocal.z, 1e-4F);
    const Vertex vertex{surface.position + plane * surface.clearance, plane, frame,
                        Bsdf(material, woLocal, scene.ggxAlbedo), coneWidth};

    const RandomBits choices = sampler.bits(Decision::kLightAndLobe);
    connectToLight(path, surface, vertex,
                   sampleLight(scene, vertex.origin, choices.x, sampler.point(Decision::kLightPoint)), out);
    scatter(path, vertex, vertex.bsdf.sample(toUnitFloat(choices.y), sampler.point(Decision::kDirection)),
            rouletteAndDither.x, out);
  }

  /// Reads the finest level, as light samples do: MIS needs both to see the same light.
  HOST_DEVICE void collectEmission(const Path& path, const Surface& surface, float distance, float frontCosine) const {
    const float weight =
        path.history.bounce == 0 ? 1.0F : misWeight(path.weight.pdf, emitterPdf(scene, surface, distance, frontCosine));
    film.add(path.ray.pixel,
             path.weight.throughput * MaterialReader(surface, 0.0F, 0.0F).emission(frontCosine) * weight);
  }

  HOST_DEVICE void connectToLight(const Path& path, const Surface& surface, const Vertex& vertex,
                                  const LightSample& light, Writers& out) const {
    if (!(light.pdf > 0.0F)) return;
    const float planeCosine = dot(light.direction, vertex.plane);
    // Facets show only where the camera sees them.
    const bool grazing = settings.smoothShadowEdges && path.history.bounce == 0 && planeCosine < kGrazingCosine;
    if (planeCosine <= 0.0F && !grazing) return;
    const Scattering scattering = vertex.bsdf.evaluate(vertex.frame.toLocal(light.direction));
    // No scattered ray goes under the plane, so there this sample counts in full.
    const float weight = planeCosine > 0.0F ? misWeight(light.pdf, scattering.pdf) : 1.0F;
    const Vec3 radiance = path.weight.throughput * scattering.value * light.radiance * (weight / light.pdf);
    if (!(largest(radiance) > 0.0F)) return;

    Vec3 lift{};
    if (grazing) lift = vertex.plane * (surface.facetDepth() * lesser(1.0F - planeCosine / kGrazingCosine, 1.0F));
    const Vec3 reach = light.tMax == kLargestFloat ? light.reach : light.reach - lift;
    out.shadows.append({{vertex.origin + lift, light.tMax, reach, path.ray.pixel}, radiance});
  }

  HOST_DEVICE static void scatter(const Path& path, const Vertex& vertex, Bsdf::Sample drawn, float roulette,
                                  Writers& out) {
    const Vec3 direction = normalize(vertex.frame.toWorld(drawn.wi));
    const Scattering scattering = vertex.bsdf.evaluate(drawn.wi);
    if (!(scattering.pdf > 0.0F && dot(direction, vertex.plane) > 0.0F)) return;
    const Vec3 throughput = path.weight.throughput * scattering.value / scattering.pdf;
    const PathHistory& history = path.history;
    const float strength = largest(throughput);
    const float survival = history.bounce < kSafeBounces ? 1.0F : lesser(strength / kSafeThroughput, 1.0F);
    if (!(strength > 0.0F && roulette < survival)) return;
    out.survivors.append({{vertex.origin, kLargestFloat, direction, path.ray.pixel},
                          {throughput / survival, scattering.pdf},
                          {vertex.coneWidth, history.coneSpread + kSpreadPerAlpha * drawn.alpha, history.sample,
                           static_cast<uint16_t>(history.bounce + 1),
                           greater(history.widestLobe, static_cast<uint16_t>(drawn.alpha * 65535.0F))}});
  }
};

}  // namespace tessera
